// Counts through the first TAKEN of every STRETCH vectors, and prints each output.
module harness;
    `include "settle.vh"
    reg [20:0] vector;
    wire [7:0] out;
    integer first;

    board_alu8 board (
        tick, 1'b0, vector[7:0], vector[15:8], vector[16], vector[17], vector[18], vector[19],
        vector[20], out, shorted, settled
    );

    initial for (first = 0; first < 1 << 21; first = first + `STRETCH)
        for (vector = first; vector < first + `TAKEN; vector = vector + 1) begin
            settle;
            $display("%0d", out);
        end
endmodule
