; lockstep-case 1 execution
; args: 4607182418800017408
; expect: 9223372036854775808
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i64 @f(i64 %a0) {
  %v0 = bitcast i64 %a0 to double
  %v1 = call double @llvm.fmuladd.f64(double -1.000000e+00, double 1.000000e+00, double %v0)
  %v2 = fneg double %v1
  %v3 = bitcast double %v2 to i64
  ret i64 %v3
}

declare double @llvm.fmuladd.f64(double, double, double)
