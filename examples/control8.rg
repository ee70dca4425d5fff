// `other` is 1 for an instruction that starts 11. Bits 5 and 4 then steer it to
// jmp, w or halt, like railway points. All the rest write a register: D if bits
// 7 and 0 are both 1, and otherwise A.
//
// Laid out by: relayc build control8.net --seed 1 --effort 30
stage control8

board
         (ldi)                            (i)
           |                               H
           +  [7   6   5   4   3   2   1   0]
           |   |   |   |   |               |
           !^--+---&v  |   +-------+---+   |
           |   |   |   |           |   |   |
           1   &v--x---x--<!-------x---x---+
           |   |   |   |   |       |   |
           !v--x---+---x---+   +---&v  |   .
           |   |   |   |   |   |   |   |
           !v--+   !v--+---&>--+---x---!>--+---(w)
           |   |   |               |
          (wa)(wd)(jmp)          (halt)
end
