stage "../first-relay.toml"

board
             (a)
              |
          1---?---(out)
end
