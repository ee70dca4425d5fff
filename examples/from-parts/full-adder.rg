// Two XORs give the sum. Where a and b differ the carry passes on, and where
// they agree it is a.
//
// Laid out by: relayc build --keep-parts full-adder.net --seed 1 --effort 10
stage full-adder
part XOR = "./xor.rg" rotate 270
part SEL = "./selector.rg" mirror rotate 180

board
                    (ci)
                     |
        [        b]--+   .   .  [        b]--+---(b)
        [         ]  |          [         ]
        [   XOR  a]--x-------+  [   XOR  a]--+
        [         ]  |       |  [         ]  |
   (s)--[out      ] [b   s]--+--[out      ]  |
                    [ SEL ]                  |
         .   .   .  [out a]------------------+---(a)
                     |
                    (co)
end
