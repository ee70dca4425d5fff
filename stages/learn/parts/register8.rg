// Eight latches share one pulse. `ready` is st while clk is 0, and outlasts the
// rise of clk by a tick, so `load` is 1 for just that tick. Each lane then takes
// d, and for the rest of the time feeds itself through a `!`.
//
// Laid out by: relayc build register8.net --seed 1 --effort 30
// Made smaller by: relayc shrink register8.rg --seed 1 --effort 30
stage register8

board
                                                     (q)
                                                      H
          .   +-------+  [7   6   5   4   3   2   1   0]  +-------+
              |       |   |   |   |   |   |   |   |   |   |       |
          .   +--<!---+---x---x---x---+   |   |   +---x---+---!>--+
                  |   |   |   |   |       |   |       |   |   |
          .   +---x---x---+   |   +---+   +---x---+   +---x---x---+
              |   |   |   |   |   |   |   |   |   |   |   |   |   |
          .   !^--+---x---x---x---!^  |   |   |   !v--x---x---+---!^
              |   |   |   |   |   |   |   |   |   |   |   |   |   |
          .   +---x---x---+   |   +---+   +---x---+   +---x---x---+
                  |   |   |   |   |       |   |       |   |   |
          .   .   +---x---x---x---x---+   |   +--<!---x---x---x---+
                  |   |   |   |   |   |   |   |   |   |   |   |   |
          +---+---x---x---x---+   |   |   |   +---x---x---x---x---+
          |   |   |   |   |   |   |   |   |   |   |   |   |   |
          !^--x---+---&^  |   |   &^--+---&^  &^--+---&^  &^--+   .
          |   |   |   |   |   |   |   |   |   |   |   |   |   |
          +---+   +---x---&^  &^--x---+---x---x---+---x---x---+   .
                      |   |   |   |       |   |       |   |   |
          .   .   .   +---x---x---x---+   |   |   +---x---+   &^-<!---(st)
                          |   |   |   |   |   |   |   |       |   |
          .   .   .   .  [7   6   5   4   3   2   1   0]  .   +---+---(clk)
                                                      H
                                                     (d)
end
