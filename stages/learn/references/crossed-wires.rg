stage "../crossed-wires.toml"

board
       (b) (r)
        |   |
  (a)---x---+---(p)
        |   |
       (q) (s)
end
