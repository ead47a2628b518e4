; args: 0 7
; expect: 49
@cells = internal global [2 x i64] [i64 1, i64 2]
@pointer = global ptr @cells

define i64 @f(i64 %index, i64 %x) {
  %p = load ptr, ptr @pointer
  %offset = shl i64 %index, 40
  %far = getelementptr i8, ptr %p, i64 %offset
  %square = mul i64 %x, %x
  store i64 %square, ptr %p
  %again = load i64, ptr %far
  ret i64 %again
}
