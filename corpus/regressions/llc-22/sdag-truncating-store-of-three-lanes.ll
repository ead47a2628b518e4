; lockstep-case 1 execution
; args:
; expect: 1
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"

@lanes0 = global [19 x i8] zeroinitializer, align 16

define i8 @f() {
  %v0 = bitcast i192 18446744073709551616 to <3 x i64>
  %v1 = trunc <3 x i64> %v0 to <3 x i8>
  store <3 x i8> %v1, ptr @lanes0, align 16
  %v2 = load i8, ptr getelementptr (i8, ptr @lanes0, i64 1), align 1
  ret i8 %v2
}
