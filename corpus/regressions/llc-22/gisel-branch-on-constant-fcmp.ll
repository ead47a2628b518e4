; lockstep-case 1 execution
; args: 1 1
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i32 %a0, i1 %a1) {
b0:
  %v0 = fcmp false float 0.000000e+00, 0.000000e+00
  %v1 = and i1 %a1, %v0
  br i1 %v1, label %b2, label %b1

b1:
  ret i32 0

b2:
  ret i32 %a0
}
