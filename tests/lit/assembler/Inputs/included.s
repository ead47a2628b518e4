// Read by .include and by .incbin.
included: .byte 9
