// out is 1 unless a and b are both 1.
input a
input b
output out

board
    (a)---+---+   1   .
              |   |
          +---&>--!v  +---(out)
          |       |   |
    (b)---+   .   +---+
end
