; lockstep-case 1 execution
; args: 0 6038094601265902747
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"

@g0 = dso_local global [2 x i64] zeroinitializer, align 16

define i32 @f(i88 %a0) {
  store i88 %a0, ptr @g0, align 16
  store i88 %a0, ptr @g0, align 16
  %v0 = load volatile i32, ptr getelementptr (i8, ptr @g0, i64 11), align 1
  ret i32 %v0
}
