// A register that stores on every beat: in, or else its own value plus one.
//
// Laid out by: relayc build --keep-parts counter8.net --seed 1 --effort 10
stage counter8
part REGISTER = "./register8.rg" mirror
part PLUS_ONE = "./inc8.rg" mirror rotate 90
part CHOICE = "./selector8.rg" mirror rotate 180

board
             (in)
              H
         [    b                                                                ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                CHOICE                               ]
   (st)--[s                                                                    ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                     ]  .
         [                                                                     ]
         [                                                                    a]==#
         [                                                                     ]  H
         [                                                                     ]  H
         [                                                                     ]  H
         [                                                                     ]  H
         [                                                                     ]  H
         [                       out                                           ]  H
                                  H                                               H
          .   .   .   .   .   .   #===========================================#   H
                                                                              H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                         PLUS_ONE                        ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                         ]  H   H
                 [                                                         ]  H   H
          .   .  [                                                      out]==x===#
                 [                                                         ]  H
          #======[a                                                        ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H      [                                                         ]  H
          H   .  [                                                         ]  H   .
          H                                                                   H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
          H  [                                                             ]  H   .
          H  [                                                             ]  H
  (out)===#==[q                                                            ]  H   .
             [                                                             ]  H
          .  [                                                             ]  H   .
             [                                                             ]  H
          .  [                                                             ]  H   .
             [                                                             ]  H
          .  [                                                             ]  H   .
             [                                                             ]  H
          .  [                                                             ]  H   .
             [                                                             ]  H
          .  [                                                             ]  H   .
             [                                                             ]  H
          .  [                                                            d]==#   .
             [                           REGISTER                          ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
  (clk)---+--[clk                                                          ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          .  [                                                             ]  .   .
             [                                                             ]
          1--[st                                                           ]  .   .
end
