// s is a xor b, and c is a and b.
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
        +---&>------+---(c)
end
