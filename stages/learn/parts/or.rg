// out is 1 while a or b is 1, or both.
input a
input b
output out

board
    (a)---+---!>------+
              |       |
          .   +---+   +---(out)
              |   |   |
    (b)---+---+---&>--+
end
