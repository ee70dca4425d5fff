// out is a, one tick late.
input a
output out

board
          +-------+
          |       |
    (a)---+   1---&>--(out)

          .   .   .
end
