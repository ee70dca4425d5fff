stage "../other-relay.toml"

board
             (a)
              |
          1---?---(out)
end
