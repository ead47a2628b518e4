ldr x2, [x0], #8
add x3, x2, #1
eor x4, x5, x3
add x4, x5, x4, lsl #2
lsl x6, x4, #3
madd x7, x6, x6, x7
madd x7, x5, x5, x7
udiv x8, x7, x5
extr x8, x8, x5, #7
add x9, x0, w8, sxtw
ldp x10, x11, [x9]
cmp x11, #3
csel x10, x10, x11, lo
scvtf d0, x10
fdiv s1, s2, s3
fmadd d0, d0, d0, d4
str d0, [x0]
