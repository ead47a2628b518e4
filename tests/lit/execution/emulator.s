// The emulator is a strict caller and a hostile library. Each function breaks one promise, or leans on one that was
// never made.

// RUN: llvm-mc -triple=aarch64 -filetype=obj %s -o %t.o
// RUN: grep -o '^function [a-z_]*' %s | sed 's/function \(.*\)/define i64 @\1(i64 %%x) { ret i64 %%x }/' > %t.ll
// RUN: for name in $(grep -o '@[a-z_]*' %t.ll); do \
// RUN:   lockstep run %t.ll --object %t.o --engine unicorn --function $name --args 7 --max-steps 1000 || true; \
// RUN: done | FileCheck %s

.macro function name
  .globl \name
  .type \name, %function
  .size \name, 64
  .p2align 6
\name:
.endm

// CHECK: keeps_its_promises(7) = 7
function keeps_its_promises
  stp x19, x30, [sp, #-16]!
  mov x19, x0
  mov v8.d[1], xzr
  fmov d0, #1.0
  bl floor
  mov x0, x19
  ldp x19, x30, [sp], #16
  ret

// CHECK: clobbers_general(7): x23 is not preserved
function clobbers_general
  mov w23, w23
  ret

// CHECK: clobbers_vector(7): d15 is not preserved
function clobbers_vector
  fmov d15, x0
  ret

// CHECK: leaks_stack(7): SP is off by -16 on return
function leaks_stack
  sub sp, sp, #16
  ret

// CHECK: misaligns_briefly(7): SP is not a multiple of 16 at misaligns_briefly+0x4
function misaligns_briefly
  str x0, [sp, #-8]!
  ldr x0, [sp], #8
  ret

// CHECK: writes_callers_frame(7): wrote to the caller's frame at SP+8
function writes_callers_frame
  str x0, [sp, #8]
  ret

// CHECK: overruns_variable(7): wrote outside every variable
function overruns_variable
  adrp x1, variable
  str x0, [x1, :lo12:variable + 8]
  ret

// CHECK: writes_constant(7): bad write to {{.*}} at writes_constant+0x4
function writes_constant
  adrp x1, constant
  str x0, [x1, :lo12:constant]
  ret

// CHECK: truncates_pointer(7): bad read of {{.*}} at truncates_pointer+0x4
function truncates_pointer
  mov w1, wsp
  ldr x0, [x1]
  ret

// CHECK: trusts_scratch_register(7) = {{[0-9]{6,}$}}
function trusts_scratch_register
  stp x29, x30, [sp, #-16]!
  mov x9, x0
  bl floor
  mov x0, x9
  ldp x29, x30, [sp], #16
  ret

// CHECK: trusts_upper_half(7) = {{[0-9]{6,}$}}
function trusts_upper_half
  stp x29, x30, [sp, #-16]!
  mov v8.d[1], x0
  bl floor
  mov x0, v8.d[1]
  ldp x29, x30, [sp], #16
  ret

// CHECK: trusts_red_zone(7) = {{[0-9]{6,}$}}
function trusts_red_zone
  stp x29, x30, [sp, #-16]!
  stur x0, [sp, #-8]
  bl floor
  ldur x0, [sp, #-8]
  ldp x29, x30, [sp], #16
  ret

// CHECK: copies_from_nowhere(7): bad {{read|write}} of 7 bytes at 0x7 in memcpy
function copies_from_nowhere
  mov x1, x0
  mov x2, x0
  b memcpy

// CHECK: calls_stranger(7): called 'stranger', which is not defined
function calls_stranger
  b stranger

// CHECK: jumps_to_null(7): bad jump to 0x0
function jumps_to_null
  mov x1, #0
  br x1

// CHECK: spins(7): still running at spins+0x0
function spins
  b .

// CHECK: is_undefined(7): undefined instruction at is_undefined+0x4
function is_undefined
  nop
  udf #0

// CHECK: traps(7): breakpoint at traps+0x0
function traps
  brk #1

.data
.p2align 3
variable: .xword 0

.section .rodata
.p2align 3
constant: .xword 0
