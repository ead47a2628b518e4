; lockstep-case 1 execution
; args: 0
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i32 %a0) {
  %v0 = and i32 %a0, 0
  %v1 = uitofp i32 %v0 to fp128
  %v2 = fadd fp128 %v1, 0xL00000000000000003FFC000000000000
  %v3 = bitcast fp128 %v2 to i128
  %v4 = trunc i128 %v3 to i32
  ret i32 %v4
}
