stage "../crossed-wires.toml"

board
       (b) (r)
        |   |
  (a)---?---?---(p)
        |   |
       (q) (s)
end
