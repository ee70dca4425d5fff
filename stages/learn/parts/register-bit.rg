// q takes the value of d as clk rises, if load is 1.
// Laid out by: relayc shrink --keep-pins register-bit.rg --seed 1 --effort 3
input d
input load
input clk
output q

board
     (d)---&>--+--<!---+-------+---(q)
           |   |   |   |       |
  (load)---+---x---+   +---!>--+
               |           |   |
           .   !v--+-------+---&^
               |   |       |   |
           .   +---x---+--<&---+
                   |   |       |
   (clk)---+-------+   +-------+
end
