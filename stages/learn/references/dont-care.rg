stage "../dont-care.toml"

board
             (c)     (b)     (a)
              |       |       |
          1---&>--+---&>--+--<&---1
          |       |       |
          +---&>--+   .   +   .   .
              |           |
             (d)        (out)
end
