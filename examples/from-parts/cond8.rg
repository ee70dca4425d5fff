// A 1 gets through seven `!` only while lanes 6 to 0 are all 0. That selects eq
// or gt, and then the sign selects that or lt.
//
// Laid out by: relayc build --keep-parts cond8.net --seed 1 --effort 10
stage cond8
part SEL = "./selector.rg"
part SEL_2 = "./selector.rg" mirror rotate 270

board
  (out)---+--[out b]--+---(lt)
             [SEL_2]
          .  [a   s]  .
              |   |
         [7]--x---+   1
         [ ]  |       |
         [6]--x-------!v
         [ ]  |       |
         [5]--x-------!v
         [ ]  |       |
         [4]--x-------!v
         [ ]  |       |
         [3]--x-------!v
         [ ]  |       |
         [2]--x-------!v
         [ ]  |       |
         [1]--x-------!v
         [ ]  |       |
    (x)==[0]--x-------!v
              |       |
          .  [out a]--x---(gt)
             [ SEL ]  |
          .  [b   s]--+
              |
             (eq)
end
