// Lights the one output whose number is n.
// Laid out by: relayc shrink --keep-pins decoder.rg --seed 1 --effort 3
input n1
input n0
output y0
output y1
output y2
output y3

board
         1---!>--+---!>--(y0)
         |   |   |   |
         &v--+   &v--+
         |   |   |   |
  (n1)---x---+   +---x---(y1)
         |           |
  (n0)---x---+-------+
         |   |       |
         +---!>------x---(y2)
         |           |
         +-----------&>--(y3)
end
