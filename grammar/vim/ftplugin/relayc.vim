if exists("b:did_ftplugin")
  finish
endif
let b:did_ftplugin = 1

" A picture has no tabs, and its cells are 4 columns apart.
setlocal expandtab shiftwidth=4 softtabstop=4 nowrap commentstring=//\ %s
setlocal makeprg=relayc\ check\ --format\ short\ %:S errorformat=%f:%l:%c:\ %m
let b:undo_ftplugin = "setlocal et< sw< sts< wrap< cms< makeprg< errorformat<"
