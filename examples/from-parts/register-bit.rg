// `ready` outlasts the rise of clk by a tick. For that tick the selector takes
// d, and for the rest of the time its own output.
//
// Laid out by: relayc build --keep-parts register-bit.net --seed 1 --effort 10
stage register-bit
part A = "./and.rg" rotate 90
part SEL = "./selector.rg" rotate 180

board
                         (d)
                          |
  (clk)---+--[A]-----[s   b]
          |   |      [ SEL ]
   (st)---!>--+   +--[a out]
                  |       |
          .   .   +-------+
                  |
                 (q)
end
