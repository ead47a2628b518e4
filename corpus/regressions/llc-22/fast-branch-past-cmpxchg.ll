; lockstep-case 1 execution
; args: 0 0 1 1 0
; expect: 1
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"

@g0 = global [12 x i64] zeroinitializer, align 16

define i2 @f(i32 %a0, i32 %a1, i32 %a2, i2 %a3, i2 %a4) {
b0:
  %v0 = cmpxchg ptr @g0, i32 %a1, i32 %a2 release monotonic, align 4
  %v1 = extractvalue { i32, i1 } %v0, 1
  %v2 = cmpxchg ptr @g0, i32 %a0, i32 %a0 seq_cst seq_cst, align 8
  br i1 %v1, label %b1, label %b2

b1:
  br label %b2

b2:
  %v3 = phi i2 [ %a4, %b0 ], [ %a3, %b1 ]
  ret i2 %v3
}
