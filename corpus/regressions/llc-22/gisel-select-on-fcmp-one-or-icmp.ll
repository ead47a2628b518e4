; lockstep-case 1 execution
; args: 1 0 0
; expect: 1
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = icmp eq i32 %a0, %a1
  %v1 = fcmp one float 0.000000e+00, 0xC009500000000000
  %v2 = or i1 %v0, %v1
  %v3 = select i1 %v2, i32 %a0, i32 %a2
  ret i32 %v3
}
