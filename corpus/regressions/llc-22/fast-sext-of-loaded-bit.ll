; lockstep-case 1 execution
; args: 1
; expect: 4294967295
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i1 %a0) {
  %v0 = alloca i1, align 16
  store i1 %a0, ptr %v0, align 1
  %v1 = load i1, ptr %v0, align 1
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}
