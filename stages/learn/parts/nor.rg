// out is 1 while a and b are both 0.
input a
input b
output out

board
    (a)---+---+   .   .
              |
          1---!>--!>--+---(out)
                  |
    (b)---+-------+   .
end
