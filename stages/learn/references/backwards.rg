stage "../backwards.toml"

board
             (a) (b) (c)
              |   |   |
          1---&>--&>--!>--(out)
end
