stage "../not-both.toml"

board
             (a)
              |
          1---?---+
                  |
          .   .   +---(out)
                  |
          1---?---+
              |
             (b)
end
