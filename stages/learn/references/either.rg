stage "../either.toml"

board
             (a)
              |
          1---&>--+
                  |
          .   .   +---(out)
                  |
          1---&>--+
              |
             (b)
end
