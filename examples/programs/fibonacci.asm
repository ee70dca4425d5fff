// Writes the Fibonacci numbers that fit in a byte, from 0 to 233, into bytes 0 to 13.
const count = 14
const place = 255       // holds the address of the next number

    D = 1
    A = 1
    M = D
    D = D + 1

next:                   // D is that address
    A = place
    M = D
    A = D - 1
    D = M               // the number before
    A = place
    A = M
    A = A - 1
    A = A - 1
    A = M               // and the one before that
    D = D + A
    A = place
    A = M
    M = D

    D = A + 1
    A = count
    D = D - A
    jump done if D == 0
    A = count
    D = D + A
    jump next
done:
    halt
