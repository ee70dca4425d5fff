stage "../line-robot.toml"

board
                  .   .   .   1
                              |
         (left)---+---+---+   &v--(middle)
                      |   |   |
   (left_wheel)---+---x--<!---+
                  |   |       |
                  &^--x---+---!v
                  |   |   |   |
                  1---&>--x---+---(right_wheel)
                          |
                       (right)
end
