stage "../two-groups.toml"

board
             (a) (b)
              |   |
          1---&>--&>--+---(out)
                      |
          .   1---&>--+
                  |
                 (c)
end
