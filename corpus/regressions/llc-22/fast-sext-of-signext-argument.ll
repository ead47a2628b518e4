; lockstep-case 1 execution
; args: 2147483648
; expect: 18446744071562067968
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i64 @f(i32 signext %a0) {
  %v0 = sext i32 %a0 to i64
  ret i64 %v0
}
