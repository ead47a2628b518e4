define i32 @f(i32 %a, <4 x i8> %v) {
  %r = call i8 @llvm.vector.reduce.add.v4i8(<4 x i8> %v)
  %w = zext i8 %r to i32
  %q = sdiv i32 %a, 7
  %s = shl i32 %q, %w
  ret i32 %s
}
