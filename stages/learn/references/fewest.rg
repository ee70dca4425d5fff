stage "../fewest.toml"

board
         (b) (c)
          |   |
    (a)---!>--!>--(out)
end
