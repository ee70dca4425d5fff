stage "../buzzer.toml"

board
           (a)
            |
        1---&>--+---+---(q)
                |   |
        .   1---&>--+
end
