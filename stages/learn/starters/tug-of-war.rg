stage "../tug-of-war.toml"

board
      (a)---+-------+
                    |
  (force)---+---+   +---(out)
                |   |
            1---&>--+
end
