stage "../any-of-three.toml"

board
             (a)     (b)
              |       |
          1---&>--+--<&---1
          |       |
          1---&>--+   .   .
              |   |
             (c)(out)
end
