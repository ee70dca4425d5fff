// q takes the value of d as clk rises.
// Laid out by: relayc shrink --keep-pins d-flip-flop.rg --seed 1 --effort 3
input d
input clk
output q

board
    (d)---!>--+---+
          |   |   |
          +---&v  |
          |   |   |
          |   +---+
          |       |
  (clk)---+---+---&v
              |   |
          +--<!---+
          |       |
          +-------+---(q)
end
