; lockstep-case 1 execution
; args: 4294967296
; expect: 10707800557843644416
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-linux-gnu"


define i64 @f(i33 %a0) {
b0:
  br label %b1

b1:
  %v0 = zext i33 %a0 to i64
  %v1 = insertelement <2 x i64> zeroinitializer, i64 %v0, i64 0
  %v2 = shufflevector <2 x i64> %v1, <2 x i64> zeroinitializer, <2 x i32> zeroinitializer
  %v3 = mul <2 x i64> %v2, <i64 5284109682784976864, i64 5284109682784976864>
  %v4 = bitcast <2 x i64> %v3 to i128
  %v5 = lshr i128 %v4, 64
  %v6 = trunc i128 %v5 to i64
  ret i64 %v6

b2:
  unreachable
}
