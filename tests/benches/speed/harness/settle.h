// The rest of a step whose inputs are set, under Verilator.
#include <cstdlib>

#include "Board.h"

inline void settle(Board& board) {
    for (;;) {
        board.tick = 0;
        board.eval();
        if (board.settled) return;
        board.tick = 1;
        board.eval();
        if (board.shorted) std::abort();
    }
}
