stage "../stuck-lane.toml"

board
             (a)
              H
          .  [0   1   2   3   4   5   6   7]
              |   |   |   |   |   |   |
          .   !v  !v  !v  !v  !^  !v  !v  .
              |   |   |   |   |   |   |
         [0   1   2   3   4   5   6   7]  .
          H
        (out)
end
