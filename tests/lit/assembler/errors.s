// One run reports every fault, each at its place, and no value is cut to fit.
// RUN: %python %S/Inputs/marked_errors.py %s
// RUN: rm -f %t.o
// RUN: %exits 1 lockstep mc -filetype=obj %s -o %t.o
// RUN: test ! -e %t.o

twice:
    twice:
//  ^ 'twice' is already defined
    .wrod 1
//  ^ did you mean '.word'?
    .byte 1, 256
//           ^ [-128, 255]
    .hword wide
//         ^ [-32768, 65535]
    .byte outside
//        ^ does not fit in 8 bits
    .word 1 2
//          ^ end of the statement
    .ascii "a\400"
//           ^ \377
    .float 1e99
//         ^ out of range
    .balign 3
//          ^ power of two
    .space -1
//         ^ must not be negative
    .space outside
//         ^ distance between two labels
    .org twice
//       ^ cannot move back
    .inst 0x100000000
//        ^ 4294967295]
    .p2align 2
    ext v3.8b, v9.8b, v17.8b, #11
//                            ^ [0, 7]
    ext v3.16b, v9.16b, v17.16b, outside
//                               ^ [0, 15]
    b 7f
//    ^ no label '7:' follows
    b 8b
//    ^ no label '8:' comes before
    b .Lnowhere
//    ^ never defined
    b twice + 2
//    ^ multiple of 4
    tbz x0, #1, far
//              ^ [-32768, 32764]
    add x0, x0, outside
//              ^ such as ':lo12:'
    add x0, x0, wide
//              ^ [0, 4095]
    ldr x0, [x0, :got_lo21:outside]
//               ^ one that does is 'got_lo12'
    movz w0, :abs_g2:outside
//           ^ does not suit
    movk x0, :tprel_g0:outside
//           ^ does not suit
    sub x0, x0, :lo12:outside
//              ^ does not suit
    movz x0, :abs_g1:outside, lsl #16
//                            ^ gives the shift itself
    movk x0, minus
//           ^ [0, 65535]
    ldr w0, =0x100000000
//          ^ fits in 32 bits
    .zero 32768
far:
    .word outside - elsewhere
//        ^ cannot subtract 'elsewhere'
    .word 1 / (far - far + zero)
//        ^ divides by zero
    circle = circle + 1
//  ^ circular
    .equiv far, 1
//         ^ already defined
    .type far, @funtion
//              ^ expected function
    .section .a, "aq"
//               ^ unknown section flag 'q'
    .section .b, "aM", @progbits
//                              ^ size of an item
    .text 1
//        ^ subsections are not supported
    .popsection
//  ^ no '.pushsection'
    .bss
    .byte 1
//        ^ only zeros
    .text
    .include "absent.s"
//           ^ cannot find
    .cfi_offset 1, 8
//  ^ no '.cfi_startproc'
    .arch armv8-a+nocrc
    crc32b w0, w0, w0
//  ^ crc
    .arch_extension crc
    crc32b w0, w0, w0
    .macro one value:req
    .byte \value
//        ^ [-128, 255]
    .endm
    one 300
    one 1, 2
//         ^ too many arguments
    .endr
//  ^ nothing here
    .else
//  ^ no '.if'
    .error "mine"
//  ^ mine
    wide = 0x10000
    minus = -1
    zero = 0
    .if 1
//  ^ no '.endif'
    .rept 2
//  ^ no '.endr'
