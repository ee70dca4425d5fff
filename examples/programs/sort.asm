// Writes eight numbers into bytes 0 to 7, and bubble-sorts them. Each is below 128, so that the
// sign of a difference says which is the larger.
const last = 7
const place = 16        // holds the address of the pair being compared
const swapped = 17
const spare = 18

    A = 42
    D = A
    A = 0
    M = D
    A = 7
    D = A
    A = 1
    M = D
    A = 99
    D = A
    A = 2
    M = D
    A = 0
    D = A
    A = 3
    M = D
    A = 127
    D = A
    A = 4
    M = D
    A = 7
    D = A
    A = 5
    M = D
    A = 64
    D = A
    A = 6
    M = D
    A = 13
    D = A
    A = 7
    M = D

pass:
    D = 0
    A = swapped
    M = D
    A = place
    M = D

compare:
    A = place
    A = M
    D = M
    A = A + 1
    A = M
    D = D - A
    jump onward if D <= 0

    A = swapped         // D is not 0
    M = D
    A = place
    A = M
    D = M
    A = spare
    M = D
    A = place
    A = M
    A = A + 1
    D = M
    A = A - 1
    M = D
    A = spare
    D = M
    A = place
    A = M
    A = A + 1
    M = D

onward:
    A = place
    D = M
    D = D + 1
    M = D
    A = last
    D = D - A
    jump compare if D < 0
    A = swapped
    D = M
    jump pass if D != 0
    halt
