// A `&` passes b while a is 1. Otherwise nothing drives out, which reads as 0.
stage and

board
  (out)
    |
    &^--(a)
    |
   (b)
end
