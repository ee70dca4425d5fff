stage "../stair-light.toml"

board
               (top)
                 |
             +---+   .   +-------+---(middle)
             |   |       |       |
             !v--x---+---x--<!---+
             |   |   |   |   |
   (light)---+--<!---+--<!---+   .
                             |
                          (bottom)
end
