; lockstep-case 1 execution
; args: 4 0
; expect: 2641274132
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i4 %a0, i32 %a1) {
  %v0 = bitcast i4 %a0 to <4 x i1>
  %v1 = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> <i32 498672805, i32 1935536446, i32 -1653693164, i32 2059263941>, <4 x i1> %v0, i32 %a1)
  ret i32 %v1
}

declare i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32>, <4 x i1>, i32)
