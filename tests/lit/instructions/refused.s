// A refused line is blamed on its faulty operand, with what would be legal.
// RUN: %exits 1 lockstep mc %s 2>&1 | FileCheck %s

add w0, w1, #4097
// CHECK: .s:[[@LINE-1]]:13: error: expected an integer in [-4095, 4095], or a multiple of 4096
add w0, x1, w2
// CHECK: .s:[[@LINE-1]]:9: error: expected a register w0-w30
add wzr, w1, #1
// CHECK: .s:[[@LINE-1]]:5: error: expected a register w0-w30 or wsp
add x0, x1, x2, lsl #64
// CHECK: .s:[[@LINE-1]]:21: error: expected an integer in [0, 63]
add x0, x1
// CHECK: .s:[[@LINE-1]]:11: error: too few operands
neg x0, x1, lsl #1, x2
// CHECK: .s:[[@LINE-1]]:21: error: too many operands
and w0, w1, #0x100000001
// CHECK: .s:[[@LINE-1]]:13: error: expected a 32-bit logical immediate
mov x0, #0x12345
// CHECK: .s:[[@LINE-1]]:9: error: expected a value that one instruction can make
mov w0, #0x100000000
// CHECK: .s:[[@LINE-1]]:9: error: expected an integer of 32 bits
ubfx w0, w1, #30, #3
// CHECK: .s:[[@LINE-1]]:19: error: expected a width in [1, 32 - lsb]
cset w0, al
// CHECK: .s:[[@LINE-1]]:10: error: expected a condition code other than al and nv
ldr x0, [x1, #304]!
// CHECK: .s:[[@LINE-1]]:14: error: expected an integer in [-256, 255]
ldp x0, x1, [x2, #4]
// CHECK: .s:[[@LINE-1]]:18: error: expected a multiple of 8 in [-512, 504]
ldr x0, [x0], #8
// CHECK: .s:[[@LINE-1]]:5: error: unpredictable: the base register is both transferred and written back
stxr w0, x0, [x1]
// CHECK: .s:[[@LINE-1]]:6: error: unpredictable: the status register is also stored
b #2
// CHECK: .s:[[@LINE-1]]:3: error: expected a label or a multiple of 4 in [-134217728, 134217724]
msr midr_el1, x0
// CHECK: .s:[[@LINE-1]]:5: error: expected {{.*}}a writable system register
ext v3.8b, v9.8b, v17.8b, #11
// CHECK: .s:[[@LINE-1]]:27: error: expected an integer in [0, 7]
ext v3.16b, v9.16b, v17.16b, #undefined
// CHECK: .s:[[@LINE-1]]:30: error: expected an integer in [0, 15], and not a symbol
dup b1, v3.b[0x100000000]
// CHECK: .s:[[@LINE-1]]:14: error: expected an integer in [0, 15]
add v0.8b, v1.8b, v2.4h
// CHECK: .s:[[@LINE-1]]:19: error: expected the suffix .8b
ld2 {v0.8b, v2.8b}, [x0]
// CHECK: .s:[[@LINE-1]]:5: error: expected a list of 2 consecutive registers
fmov s0, #0.1
// CHECK: .s:[[@LINE-1]]:10: error: expected a floating-point constant
add x0, x1, #1 / 0
// CHECK: .s:[[@LINE-1]]:16: error: division by zero
add x0, x1, #0x10000000000000000
// CHECK: .s:[[@LINE-1]]:14: error: this number does not fit in 64 bits
add x0, x1, #09
// CHECK: .s:[[@LINE-1]]:14: error: malformed number
add wzr, wzr, #1
// CHECK: .s:[[@LINE-1]]:5: error: expected a register w0-w30 or wsp
ld2 {v15.4h, v16.4h, v17.4h}, [x32]
// CHECK: .s:[[@LINE-1]]:5: error: expected a list of 2 consecutive registers{{$}}
ld1 {v4}, [x0]
// CHECK: .s:[[@LINE-1]]:6: error: expected a vector register v0-v31 with its suffix{{$}}
tbz x9, #64, .
// CHECK: .s:[[@LINE-1]]:9: error: expected an integer in [0, 63]{{$}}
ldr w9, [x5, x5, uxtw]
// CHECK: .s:[[@LINE-1]]:18: error: expected lsl or sxtx{{$}}
add.4s v0, v1, v2
// CHECK: .s:[[@LINE-1]]:1: error: Apple's syntax is not read
ext v3.8b, v9.8b, v17.8b, #later
// CHECK: .s:[[@LINE-1]]:27: error: expected an integer in [0, 7]{{$}}
later = 11
