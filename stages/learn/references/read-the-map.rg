stage "../read-the-map.toml"

board
             (a) (b)
              |   |
          1---&>--!>--+
                      |
          .   .   .   +---(out)
                      |
          1---!>--&>--+
              |   |
             (c) (d)
end
