// Two `!` are crossed: each input passes unless the other is 1. Both are closed only
// while both inputs are 0, so they never disagree.
stage xor

board
  (out)
    |
    +--<!---+
    |   |   |
    !^--x---+
    |   |   |
    +---+   !^
        |   |
       (a) (b)
end
