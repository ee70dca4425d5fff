" Vim syntax for relayc boards.
if exists("b:current_syntax")
  finish
endif
syntax case ignore
syntax sync fromstart

syntax match relaycKeyword "^\s*\zs\%(format\|stage\|input\|output\|part\|net\|meta\)\>"
syntax keyword relaycKeyword mirror rotate
syntax match relaycNumber "\%(^\|[ \t[]\)\@1<=\d\+\>"
syntax region relaycString start=+"+ end=+"+ oneline
syntax match relaycComment "//.*" contains=@Spell

syntax region relaycPicture matchgroup=relaycKeyword
      \ start="^\s*board\>" end="^\s*end\ze\s*\%(//.*\)\=$"
      \ contains=relaycComment,relaycPin,relaycBox,relaycRelay,relaycOne,relaycBus,relaycEmpty,relaycSlot
syntax case match
syntax match relaycPin "(\w\+)" contained
syntax match relaycBox "\[[^]]*\]" contained
syntax match relaycRelay "[&!][<>^v]\|<[&!]" contained
syntax match relaycOne "1" contained
syntax match relaycBus "[=H#]" contained
syntax match relaycEmpty "\." contained
syntax match relaycSlot "?" contained

highlight default link relaycKeyword Keyword
highlight default link relaycNumber Number
highlight default link relaycString String
highlight default link relaycComment Comment
highlight default link relaycPin Identifier
highlight default link relaycBox Type
highlight default link relaycRelay Statement
highlight default link relaycOne Constant
highlight default link relaycBus Special
highlight default link relaycEmpty NonText
highlight default link relaycSlot Todo

let b:current_syntax = "relayc"
