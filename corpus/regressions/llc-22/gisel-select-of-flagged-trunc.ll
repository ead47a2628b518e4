; lockstep-case 1 execution
; args: 0 150
; expect: 4294967190
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i1 %a0, i32 %a1) {
  %v0 = trunc nsw i32 %a1 to i8
  %v1 = trunc i32 %a1 to i8
  %v2 = select i1 %a0, i8 %v0, i8 %v1
  %v3 = sext i8 %v2 to i32
  ret i32 %v3
}
