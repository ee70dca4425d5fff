stage "../neither.toml"

board
             (a) (b)
              |   |
          1---?---?---(out)
end
