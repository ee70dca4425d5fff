stage "../nothing-is-zero.toml"

board
             (a) (b)
              |   |
          1---&>--&>--+
          |           |
          +-----------!>--(out)
end
