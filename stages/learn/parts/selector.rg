// out follows a while s is 0, and b while s is 1.
// Laid out by: relayc shrink --keep-pins selector.rg --seed 1 --effort 3
input a
input b
input s
output out

board
    (a)---!>--+---(out)
          |   |
          +---&^
          |   |
    (b)---x---+
          |
    (s)---+   .
end
