stage "../small-odd.toml"

board
             (a)
              H
          .  [0   1   2   3   4   5   6   7]
              |                           |
          1---&>--------------------------!>--(out)
end
