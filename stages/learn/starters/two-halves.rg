stage "../two-halves.toml"
part H = "../parts/half-adder.rg"
part S = "../parts/half-subtractor.rg"

board
   (a)--[             ]  .   .   .   .   .   .   .   .
        [             ]
        [             ]---------[             ]  .   .
        [      ?      ]         [             ]
   (b)--[             ]  .   .  [             ]------+---(s)
        [             ]         [      ?      ]
        [             ]--+   +--[             ]  .   .
                         |   |  [             ]
         .   .   .   .   |   |  [             ]--+   .
                         |   |                   |
         .   .   .   .   +---x-------+   .   1---?---+
                             |       |               |
         .   .   .   .   .   +   1---?---------------+---(co)
                             |
                            (ci)
end
