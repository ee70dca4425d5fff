stage "../take-turns.toml"

board
    (a)---!>--+
          |   |
    (s)---+   +---(out)
          |   |
    (b)---&>--+
end
