// Runs p.hex for some cycles, and prints the program counter and the memory.
#include <fstream>
#include <iostream>

#include "settle.h"

int main(int, char** args) {
    unsigned program[256], memory[256] = {};
    std::ifstream file("p.hex");
    for (unsigned& byte : program) file >> std::hex >> byte;

    Board board;
    board.reset = board.in_clk = 0;
    for (int cycles = std::atoi(args[1]); cycles > 0; cycles--) {
        board.in_i = program[board.out_pc];
        board.in_m = memory[board.out_addr];
        settle(board);
        if (board.out_w) memory[board.out_addr] = board.out_data;
        board.in_clk = 1;
        settle(board);
        board.in_clk = 0;
        settle(board);
    }
    std::cout << unsigned(board.out_pc) << '\n';
    for (unsigned byte : memory) std::cout << byte << '\n';
}
