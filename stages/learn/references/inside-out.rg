stage "../inside-out.toml"

board
             (a)     (c)
              |       |
          1---!>--+---!>--(out)
          |       |
          +---&>--+   .
              |
             (b)
end
