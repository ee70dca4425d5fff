// out is 1 while a and b are both 1.
input a
input b
output out

board
    (a)---+---+   .   .
              |
          +---&>------+---(out)
          |
    (b)---+   .   .   .
end
