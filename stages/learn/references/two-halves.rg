stage "../two-halves.toml"
part H = "../parts/half-adder.rg"
part S = "../parts/half-subtractor.rg"

board
   (a)--[a            ]  .   .   .   .   .   .   .   .
        [             ]
        [            s]---------[a            ]  .   .
        [      H      ]         [             ]
   (b)--[b            ]  .   .  [            s]------+---(s)
        [             ]         [      H      ]
        [            c]--+   +--[b            ]  .   .
                         |   |  [             ]
         .   .   .   .   |   |  [            c]--+   .
                         |   |                   |
         .   .   .   .   +---x-------+   .   1---&>--+
                             |       |               |
         .   .   .   .   .   +   1---&>--------------+---(co)
                             |
                            (ci)
end
