// Adds the bits a, b and ci: s is the sum, and co the carry.
// Laid out by: relayc shrink --keep-pins full-adder.rg --seed 1 --effort 3
input a
input b
input ci
output s
output co

board
   (a)---+---+---+---+
             |   |   |
   (b)---+---x---!v  |
         |   |   |   |
         +---!>--+---!v
                 |   |
         +--<!---+   |
         |   |   |   |
         +---x---x---x---(s)
         |   |   |   |
         !^--x---+   |
         |   |   |   |
  (ci)---+---+---&>--+---(co)
end
