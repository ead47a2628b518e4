define i64 @sum(ptr %p) {
  %a = load i64, ptr %p
  %a3 = mul i64 %a, %a
  %q = getelementptr i64, ptr %p, i64 5
  %b = load i64, ptr %q
  %b3 = mul i64 %b, %b
  %r = getelementptr i64, ptr %p, i64 9
  %c = load i64, ptr %r
  %x = xor i64 %a3, %b3
  %y = xor i64 %x, %c
  ret i64 %y
}
