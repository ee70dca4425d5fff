// out is 1 while a and b are equal.
input a
input b
output out

board
    (a)---+---!>------+-------+
          |   |       |       |
          +---x---+   |   1---!>--(out)
              |   |   |
    (b)-------+---!>--+   .   .
end
