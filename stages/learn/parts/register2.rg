// q takes the number d as clk rises, if load is 1.
// Laid out by: relayc shrink --keep-pins register2.rg --seed 1 --effort 3
input d1
input d0
input load
input clk
output q1
output q0

board
    (d1)---+---&>--+---!>--+---+
               |   |   |   |   |
    (d0)---+   |   |   +---&^  |
           |   |   |   |   |   |
  (load)---x---+---!^  |   +---+
           |   |   |   |       |
   (clk)---x---x---x---+---+---&v
           |   |   |   |   |   |
           |   |   +---!>--x---+
           |   |   |       |   |
           &v--+   +-------x---+---(q1)
           |   |           |
           +--<!-------+---x---+
           |           |   |   |
           !v--+-------x---+---!^
           |   |       |   |   |
           +---x---+   +---x---+---(q0)
           |   |   |       |   |
           +--<&---+-------&>--+
end
