stage "../first-board.toml"

board
         (b) (c)
          |   |
    (a)---&>--&>--(out)
end
