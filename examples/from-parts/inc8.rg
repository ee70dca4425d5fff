// Lane 0 always flips, and is the first carry. Half adders pass that on.
//
// Laid out by: relayc build --keep-parts inc8.net --seed 1 --effort 10
stage inc8
part N = "./not.rg" rotate 180
part HA = "./half-adder.rg" mirror rotate 180
part XOR = "./xor.rg" mirror
part HA_2 = "./half-adder.rg" rotate 180
part HA_3 = "./half-adder.rg" rotate 90
part HA_4 = "./half-adder.rg" mirror rotate 270

board
                                    (out)
                                      H
          .   .   .   .   .   .   .  [0   1   2   3   4   5   6   7]  .   .   .   .   .
                                      |   |   |   |   |   |   |   |
          .   .   +-------------------x---x---+   |   |   |   +---x-------------------+
                  |                   |   |       |   |   |       |                   |
          +-------x-------------------x---x-------+   |   +-------x-----------+   .   |
          |       |                   |   |           |           |           |       |
          |   .   |   .  [  N  ]------+   |   +-------+   .   .   |   .   .   |   .   |
          |       |           |           |   |                   |           |       |
          |   .   |   .   .   |  [        s] [s        ] [      out]  .   .   |   .   |
          |       |           |  [         ] [         ] [         ]          |       |
          |   .   |   .   .   |  [         ] [         ] [   XOR   ]  .   .   |   .   |
          |       |           |  [         ] [         ] [         ]          |       |
          |   .  [s        ]  |  [    HA   ] [   HA_2  ] [b   a    ] [        s]  .   |
          |      [         ]  |  [         ] [         ]  |   |      [         ]      |
          |   .  [         ]  +--[b        ] [        b]--x---x---+  [         ]  .   |
          |      [         ]  |  [         ] [         ]  |   |   |  [         ]      |
          |   .  [   HA_2  ]  |  [c   a    ] [    a   c]  |   |   |  [    HA   ]  .   |
          |      [         ]  |   |   |           |   |   |   |   |  [         ]      |
          |   .  [        b]--x---+   |   .   .   |   +---x---x---x--[b        ]  .   |
          |      [         ]  |       |           |       |   |   |  [         ]      |
          |   .  [    a   c]  +---+   |   .   +---x-------x---x---+  [c   a    ]  .   |
          |           |   |       |   |       |   |       |   |       |   |           |
          |   .   .   +---x-------x---x---+   |   |   +---x---x-------x---+   .   .   |
          |               |       |   |   |   |   |   |   |   |       |               |
          |  [            b   c]--x---x---x---+   |   |   +---x--[c   b            ]  |
          |  [                 ]  |   |   |       |   |       |  [                 ]  |
          |  [       HA_3     a]--x---x---x---+   |   |   +---x--[a      HA_4      ]  |
          |  [                 ]  |   |   |   |   |   |   |   |  [                 ]  |
          +--[s                ] [0   1   2   3   4   5   6   7] [                s]--+
                                  H
                                 (a)
end
