stage "../door-alarm.toml"

board
              (armed)
                 |
             .   +---+
                 |   |
             +---+   &v--(window)
             |   |   |
    (door)---&v  &v--+---(siren)
             |   |   |
             +---+---+
end
