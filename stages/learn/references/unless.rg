stage "../unless.toml"

board
             (a)
              |
          .   !v--(b)
              |
  (out)--<!---+
          |
         (c)
end
