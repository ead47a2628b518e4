; lockstep-case 1 execution
; args: 0
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i64 %a0) {
  %v0 = sext i64 %a0 to i65
  %v1 = trunc i65 %v0 to i32
  %v2 = bitcast i32 %v1 to float
  %v3 = fadd float %v2, 0.000000e+00
  %v4 = bitcast float %v3 to i32
  ret i32 %v4
}
