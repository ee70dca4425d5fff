// Each lane is a selector: an `&` and a `!` with s on both coils, so that just
// one of the two is closed on any tick. The two banks of eight have a split each
// for out, and are joined by the bus, so that no lane has to cross another.
//
// Laid out by: relayc build selector8.net --seed 1 --effort 30
stage selector8

board
                                         (a)
                                          H
          .  [7   6   5   4   3   2   1   0]  .
              |   |   |   |   |   |   |   |
          +---!v  |   |   |   |   |   !v--x---+
          |   |   |   |   |   |   |   |   |   |
          +---x---!v  |   |   |   |   |   !v--+
          |   |   |   |   |   |   |   |   |   |
          +---x---x---!v  |   |   !v--x---x---+
          |   |   |   |   |   |   |   |   |   |
          +---x---x---x---!v  !v--x---x---x---+
          |   |   |   |   |   |   |   |   |   |
          |  [7   6   5   4   3   2   1   0]  |
          |                               H   |
          +-------------------------------x---+
          |                               H   |
          |   .   .   .   .   .   .   .   #===x===(out)
          |                               H   |
          |  [7   6   5   4   3   2   1   0]  |
          |   |   |   |   |   |   |   |   |   |
          +---&^  |   |   |   |   &^--x---x---+
          |   |   |   |   |   |   |   |   |   |
          +---x---x---x---&^  &^--x---x---x---+---(s)
          |   |   |   |   |   |   |   |   |   |
          +---x---x---&^  |   |   |   |   &^--+
          |   |   |   |   |   |   |   |   |   |
          +---x---&^  |   |   |   |   &^--x---+
              |   |   |   |   |   |   |   |
          .  [7   6   5   4   3   2   1   0]  .
                                          H
                                         (b)
end
