// Lane 7 goes down a chain of switches, and each lane claims it or hands it on.
//
// Laid out by: relayc build --keep-parts control8.net --seed 1 --effort 10
stage control8
part SW = "./switch.rg"
part N = "./not.rg" rotate 180
part OR = "./or.rg" rotate 180
part SW_2 = "./switch.rg" rotate 90
part SW_3 = "./switch.rg" mirror rotate 180

board
              (w)                                (ldi)
               |                                   |
           .   +  [  N  ]--------------------------+   .
               |       |                           |
           .  [a   s]--x-----------+  [    b   OR  a    ]
              [  SW ]  |           |       |   |
           .  [in  b]  +--[in  a]--x---+   |   +-------+---(wa)
               |   |   |  [ SW_2]  |   |   |
           +---x---x---x--[b   s]  |   |  [a   s]--+   .
           |   |   |   |       |   |   |  [  SW ]  |
          [in  b]  |   |   +---+   |   |  [in  b]  |   .
          [ SW_3]  |   |   |       |   |   |   |   |
          [a   s]--x---x---x---+   |   +---+   +---x---+---(wd)
           |       |   |   |   |   |               |
           +   .   +  [7   6   5   4   3   2   1   0]  .
           |       |                               H
         (jmp)   (halt)                           (i)
end
