stage "../either.toml"

board
             (a)
              |
          ?---?---+
                  |
          .   .   +---(out)
                  |
          ?---?---+
              |
             (b)
end
