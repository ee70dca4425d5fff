// out is 1 while a and b differ.
input a
input b
output out

board
    (a)---+---!>------+
          |   |       |
          +---x---+   +---(out)
              |   |   |
    (b)---+---+---!>--+
end
