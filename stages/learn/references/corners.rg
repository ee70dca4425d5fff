stage "../corners.toml"

board
             (b) (d)
              |   |
          1---!>--!>--+
                      |
          .   .   .   +---(out)
                      |
          1---&>--&>--+
              |   |
             (a) (c)
end
