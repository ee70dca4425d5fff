// A 1 runs down through eight `!`, with a lane on each coil. Any lane that is 1
// breaks the chain.
stage zero8

board
        .   1
            |
  (a)==[0]--!v
       [ ]  |
       [1]--!v
       [ ]  |
       [2]--!v
       [ ]  |
       [3]--!v
       [ ]  |
       [4]--!v
       [ ]  |
       [5]--!v
       [ ]  |
       [6]--!v
       [ ]  |
       [7]--!v
            |
           (z)
end
