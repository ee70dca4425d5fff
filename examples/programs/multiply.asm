// Multiplies 13 by 11 by shifting and adding, and leaves 143 in byte 2.
const x = 0
const y = 1
const product = 2
const bit = 3

    A = 13
    D = A
    A = x
    M = D
    A = 11
    D = A
    A = y
    M = D
    D = 1
    A = bit
    M = D

next_bit:               // D is the bit of y to look at
    A = y
    A = M
    D = D and A
    jump shift if D == 0
    A = product
    D = M
    A = x
    A = M
    D = D + A
    A = product
    M = D

shift:
    A = x
    D = M
    A = M
    D = D + A
    A = x
    M = D
    A = bit
    D = M
    A = M
    D = D + A
    A = bit
    M = D
    jump next_bit if D != 0
    halt
