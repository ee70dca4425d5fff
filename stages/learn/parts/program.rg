// The instruction at the address pc: LOAD 3, SUB 1, JUMP 1 or ADD 2.
// Laid out by: relayc shrink --keep-pins program.rg --seed 1 --effort 3
input pc1
input pc0
output op1
output op0
output n1
output n0

board
          1   .   1---!>--(op1)
          |           |
          !v------+---+
          |       |   |
  (pc1)---x---+---x---!v
          |   |   |   |
  (pc0)---x---x---+   |
          |   |   |   |
          |   +---!>--+---(op0)
          |   |       |
          +--<!---1---!>--(n1)
          |
          +-----------+---(n0)
end
