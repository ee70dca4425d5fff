stage "../majority.toml"

board
             (b) (c)
              |   |
          .   +   +   1
              |   |   |
          1   +---x---&v
          |   |   |   |
    (a)---&v  |   +---&v
          |   |   |   |
          +---&>--x---+
          |       |   |
          +-------&>--+---(out)
end
