; lockstep-case 1 execution
; args: 1
; expect: 0
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i2 @f(i64 %a0) {
  %v0 = bitcast i64 %a0 to <2 x i32>
  %v1 = call { <2 x i32>, <2 x i1> } @llvm.ssub.with.overflow.v2i32(<2 x i32> zeroinitializer, <2 x i32> %v0)
  %v2 = extractvalue { <2 x i32>, <2 x i1> } %v1, 1
  %v3 = bitcast <2 x i1> %v2 to i2
  ret i2 %v3
}

declare { <2 x i32>, <2 x i1> } @llvm.ssub.with.overflow.v2i32(<2 x i32>, <2 x i32>)
