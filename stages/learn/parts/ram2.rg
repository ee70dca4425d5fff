// Stores d at the address at as clk rises, if write is 1. q is the bit at that address.
// Laid out by: relayc shrink --keep-pins ram2.rg --seed 1 --effort 3
input d
input at
input write
input clk
output q

board
            +-------!>----------+-------+   .
            |       |           |       |
      (d)---x-------x---+-------&>--+--<!---+
            |       |   |           |       |
     (at)---x---+---+---x---+   +---x-------+
            |   |       |   |   |   |       |
  (write)---+---&>--+---&v  |   +---x--<!---+
                    |   |   |   |   |   |   |
            .   +---!>--+   +---!v  !v--+---&^
                |       |   |   |   |   |   |
            +---+-------x---&>--+---x---x---x---(q)
            |   |       |           |   |   |
    (clk)---x---x---+---!v  .   .   +---x---+
            |   |   |   |           |   |   |
            !^--x---+---x---+-------x---+   |
            |   |   |   |   |       |   |   |
            +---+--<&---+---&>--+   +--<&---+
                        |       |
            .   .   .   +-------+   .   .   .
end
