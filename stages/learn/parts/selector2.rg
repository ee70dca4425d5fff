// y follows the number a while s is 0, and b while s is 1.
// Laid out by: relayc shrink --keep-pins selector2.rg --seed 1 --effort 3
input a1
input a0
input b1
input b0
input s
output y1
output y0

board
  (a1)---+---!>--+---(y1)
             |   |
  (a0)---+   +---&^
         |   |   |
  (b1)---x---x---+
         |   |
  (b0)---x---x---+
         |   |   |
   (s)---x---+---&v
         |   |   |
         +---!>--+---(y0)
end
