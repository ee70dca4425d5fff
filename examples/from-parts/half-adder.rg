// The sum is an XOR, and the carry an AND.
//
// Laid out by: relayc build --keep-parts half-adder.net --seed 1 --effort 10
stage half-adder
part XOR = "./xor.rg" rotate 180
part A = "./and.rg"

board
       (c) (a)
        |   |
       [A]--+   .
        |   |
  (b)---+   |   .
        |   |
       [b   a    ]
       [         ]
       [   XOR   ]
       [         ]
       [      out]
                |
               (s)
end
