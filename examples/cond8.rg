// A 1 gets through seven `!` in a row only while lanes 6 to 0 are all 0. That
// selects eq or gt, and then the sign, lane 7, selects that or lt.
//
// Laid out by: relayc build cond8.net --seed 1 --effort 30
stage cond8

board
          1   +--[7]
          |   |  [ ]
          !v--x--[6]
          |   |  [ ]
          !v--x--[5]
          |   |  [ ]
          !v--x--[4]
          |   |  [ ]
          !v--x--[3]
          |   |  [ ]
          !v--x--[2]
          |   |  [ ]
          !v--x--[1]
          |   |  [ ]
          !v--x--[0]==(x)
          |   |
          +---x---+
          |   |   |
          |   |   &v--(eq)
          |   |   |
   (gt)---!>--x---+
              |   |
          .   +---!v
              |   |
   (lt)---+---&>--+---(out)
end
