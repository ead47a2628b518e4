; lockstep-case 1 execution
; args: 2 1 8 3 4 5 4 112
; expect: 2
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i32 @f(i128 %a0, i128 %a1, i128 %a2, i128 %a3) {
b0:
  switch i128 %a1, label %b1 [
    i128 16, label %b4
    i128 20, label %b1
    i128 4, label %b3
    i128 1, label %b1
    i128 2, label %b3
    i128 24, label %b4
    i128 8, label %b3
    i128 3, label %b4
    i128 0, label %b2
    i128 -1, label %b3
  ]

b1:
  br label %b2

b2:
  %v0 = phi i128 [ %a1, %b0 ], [ %a3, %b4 ], [ %a0, %b1 ], [ %a2, %b3 ]
  %v1 = trunc i128 %v0 to i32
  ret i32 %v1

b3:
  br label %b2

b4:
  br label %b2
}
