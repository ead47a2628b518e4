; lockstep-case 1 execution
; args:
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i4 @f() {
  %v0 = call { <4 x i64>, <4 x i1> } @llvm.smul.with.overflow.v4i64(<4 x i64> <i64 -520420840, i64 -520420840, i64 -520420840, i64 -520420840>, <4 x i64> <i64 65535, i64 65535, i64 65535, i64 65535>)
  %v1 = extractvalue { <4 x i64>, <4 x i1> } %v0, 1
  %v2 = bitcast <4 x i1> %v1 to i4
  ret i4 %v2
}

declare { <4 x i64>, <4 x i1> } @llvm.smul.with.overflow.v4i64(<4 x i64>, <4 x i64>)
