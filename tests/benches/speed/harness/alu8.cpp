// Counts through every vector, and writes each output as a byte.
#include <cstdio>

#include "settle.h"

static unsigned char outputs[1 << 21];

int main() {
    Board board;
    board.reset = 0;
    for (unsigned vector = 0; vector < sizeof outputs; vector++) {
        board.in_x = vector & 255;
        board.in_y = vector >> 8 & 255;
        board.in_u = vector >> 16 & 1;
        board.in_op1 = vector >> 17 & 1;
        board.in_op0 = vector >> 18 & 1;
        board.in_zx = vector >> 19 & 1;
        board.in_sw = vector >> 20 & 1;
        settle(board);
        outputs[vector] = board.out_out;
    }
    std::fwrite(outputs, 1, sizeof outputs, stdout);
}
