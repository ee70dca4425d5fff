stage "../unless.toml"

board
             (a)
              |
          .   ?---(b)
              |
  (out)---?---+
          |
         (c)
end
