stage "../differ.toml"

board
    (a)---+---!>------+
          |   |       |
          +---x---+   +---(out)
              |   |   |
    (b)---+---+---!>--+
end
