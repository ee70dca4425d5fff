stage "../hold-on.toml"

board
           (s)
            |
        1---&>--+---+---(q)
        |       |   |
        +---!>--&>--+
            |
           (r)
end
