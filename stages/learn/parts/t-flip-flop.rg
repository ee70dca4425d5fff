// q flips as clk rises, if t is 1.
// Laid out by: relayc shrink --keep-pins t-flip-flop.rg --seed 1 --effort 3
input t
input clk
output q

board
    (t)---+---+   .   .   .
          |   |
          !v--x---+--<!---+---(q)
          |   |   |   |   |
          +--<!---+---x---+
          |           |   |
  (clk)---x---+-------+---&^
          |   |       |   |
          +---!>--+---x---+
                  |   |   |
          .   .   +--<&---+
end
