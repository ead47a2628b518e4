; args: 0 2147483648
; expect: 2147483648
; -(0 * 0 + -0) is -0. llc 22 -O2 selects fnmadd, which computes -(0 * 0) - -0 and gives +0.
define i32 @f(i32 %a, i32 %b) {
  %x = bitcast i32 %a to float
  %y = bitcast i32 %b to float
  %sum = call float @llvm.fma.f32(float %x, float %x, float %y)
  %negated = fneg float %sum
  %out = bitcast float %negated to i32
  ret i32 %out
}

declare float @llvm.fma.f32(float, float, float)
