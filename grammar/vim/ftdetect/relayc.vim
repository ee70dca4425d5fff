autocmd BufRead,BufNewFile *.rg setlocal filetype=relayc
