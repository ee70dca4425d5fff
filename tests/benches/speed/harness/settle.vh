// The rest of a step whose inputs are set, under Icarus Verilog.
reg tick = 0;
wire shorted, settled;

task settle;
    begin
        #1 while (!settled) begin
            tick = 1;
            #1 tick = 0;
            if (shorted) $display("short");
            #1;
        end
    end
endtask
