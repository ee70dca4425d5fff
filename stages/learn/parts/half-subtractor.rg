// s is a xor b, and c is the borrow of b minus a.
input a
input b
output s
output c

board
  (a)---+---!>------+
        |   |       |
        +---x---+   +---(s)
        |   |   |   |
  (b)---x---+---!>--+
        |   |
        +---!>------+---(c)
end
