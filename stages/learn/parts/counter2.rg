// As clk rises, q takes the number d if load is 1, and otherwise counts on.
// Laid out by: relayc shrink --keep-pins counter2.rg --seed 1 --effort 3
input d1
input d0
input load
input clk
output q1
output q0

board
    (d1)---+---&>--+---!>--+-------+
               |   |   |   |       |
    (d0)---+   |   |   |   +--<&---+
           |   |   |   |       |   |
           &v--+---!^  +-------+---&v
           |   |   |   |           |
  (load)---x---+   +---x---+--<!---+
           |   |       |   |   |   |
           +--<!---+   |   !^--x---+---(q1)
           |       |   |   |   |   |
           !v--+   !^--x---+---+---x---(q0)
           |   |   |   |   |       |
           |   |   1   |   |   +---+
           |   |       |   |   |   |
   (clk)---x---+---+---+---x---!v  |
           |       |       |   |   |
           +---+   |   +---+   +---+
           |   |   |   |   |
           |   &^--+---x---!^  .   .
           |   |   |   |   |
           +---+---&>--+---+   .   .
end
