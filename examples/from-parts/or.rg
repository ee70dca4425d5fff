// Each input lets a constant 1 through a `&` of its own. Those give 1 or nothing,
// never 0, so their outputs can be joined with no short.
stage or

board
             (b)
        (out) |
          |   |
  1---&>--+--<&---1
      |
     (a)
end
