// Runs p.hex for CYCLES cycles, and prints the program counter and the memory.
module harness;
    `include "settle.vh"
    reg [7:0] rom [0:255], memory [0:255], i = 0, m = 0;
    reg clk = 0;
    wire [7:0] pc, addr, data;
    wire w;
    integer at;

    board_cpu8 board (tick, 1'b0, i, m, clk, pc, addr, w, data, shorted, settled);

    initial begin
        $readmemh("p.hex", rom);
        for (at = 0; at < 256; at = at + 1) memory[at] = 0;
        #1 repeat (`CYCLES) begin
            i = rom[pc];
            m = memory[addr];
            settle;
            if (w) memory[addr] = data;
            clk = 1;
            settle;
            clk = 0;
            settle;
        end
        $display("%0d", pc);
        for (at = 0; at < 256; at = at + 1) $display("%0d", memory[at]);
    end
endmodule
