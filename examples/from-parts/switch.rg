// A selector turned around: `in` feeds a `!` and a `&` with s on both coils. The
// output whose relay is open is undriven, and reads as 0.
stage switch

board
   (a)
    |
    !^--+---(s)
    |   |
    +---&v
    |   |
  (in) (b)
end
