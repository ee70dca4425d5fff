// out is the opposite of a.
input a
output out

board
          +-------+
          |       |
    (a)---+   1---!>--(out)

          .   .   .
end
