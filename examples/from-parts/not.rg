// A `!` passes its `in` while its coil is not 1. Here `in` is a constant 1, and the
// coil is a.
stage not

board
         (a)
          |
  (out)--<!---1
end
