; lockstep-case 1 execution
; args: 1
; expect: 4294967295
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i32 %a0) {
  %v0 = sdiv exact i32 %a0, -1
  ret i32 %v0
}
