// more is 1 while the number a is greater than b.
// Laid out by: relayc shrink --keep-pins more2.rg --seed 1 --effort 3
input a1
input a0
input b1
input b0
output more

board
    (a1)---+-------+   .
                   |
           1   .   |   1
           |       |   |
    (a0)---&v  .   +---&v
           |       |   |
    (b1)---x---+---x---!v
           |   |   |   |
    (b0)---!v  |   |   !v
           |   |   |   |
           +---x---&>--+
           |   |       |
           +---!>------+---(more)
end
