// A `!` passes a, and a `&` passes b. Both coils are s, so just one of the two is
// closed on any tick.
stage selector

board
  (out)
    |
    +--<!---(a)
    |   |
    &^--+---(s)
    |
   (b)
end
