// Adds the numbers a and b and the bit ci: s is the sum, and co the carry.
// Laid out by: relayc shrink --keep-pins add2.rg --seed 1 --effort 3
input a1
input a0
input b1
input b0
input ci
output co
output s1
output s0

board
  (a1)---+---------------+---+   .   .
                         |   |
         +-----------+---x---!v  .   .
         |           |   |   |
         |   .   .   !v--+---x---!>--+---(co)
         |           |       |   |   |
         |   .   .   +-------+---+---&^
         |                   |   |   |
  (a0)---x---+---!>------+---x---!v  |
         |   |   |       |   |   |   |
  (b1)---+   |   +---+   +---!>--+---x---(s1)
             |   |   |   |           |
  (b0)---+---x---!^  |   +-----------+
         |   |   |   |   |
         !v--+---+   +---&^  .   .   .
         |           |   |
         +-------+---+   |   .   .   .
                 |   |   |
         .   .   |   !v--+   .   .   .
                 |   |   |
         .   +---!>--+---x-----------+---(s0)
             |           |
  (ci)---+---+-----------+   .   .   .
end
