// DEFINE: %{check} = lockstep check --out %t.out --binary

// Data among the code is passed over, in an object and in a program, of either byte order.
// RUN: llvm-mc -triple=aarch64 -mattr=+lse -filetype=obj %s -o %t.o && %{check} %t.o | FileCheck %s
// RUN: aarch64-linux-gnu-ld %t.o -o %t.exe && %{check} %t.exe | FileCheck %s
// RUN: llvm-mc -triple=aarch64_be -mattr=+lse -filetype=obj %s -o %t.be.o && %{check} %t.be.o | FileCheck %s
// CHECK: roundtrip 4 3 0 0 1 0
// CHECK: encoding 4 4 0 0 0 0
// CHECK: Words: 3 canonical, 1 later extension{{$}}

// RUN: llvm-objcopy --strip-sections %t.exe %t.bare && %{check} %t.bare | grep PASS

// RUN: %{check} /usr/aarch64-linux-gnu/lib/libc.so.6 --oracles capstone,llvm | FileCheck %s --check-prefix=LIBC
// LIBC: Words: {{2[0-9][0-9],[0-9]+}} canonical, {{[0-9,]+}} later extension{{$}}

// RUN: %exits 2 %{check} %s 2>&1 | grep 'binary.s: error: this is not an ELF file'
// RUN: head -c 100 %t.o > %t.cut && %exits 2 %{check} %t.cut 2>&1 | grep 'cut short'
// RUN: echo nop | llvm-mc -triple=x86_64 -filetype=obj -o %t.x86.o
// RUN: %exits 2 %{check} %t.x86.o 2>&1 | grep 'is for machine 62'

  .globl _start
_start:
  add w8, w1, #42
  .word 0xffffffff
  .byte 1, 2, 3, 4
  ldadd x0, x1, [x2]
  ret

  .section .text.other, "ax"
  nop

  .data
  .inst 0xd503201f
