define i32 @f(i32 %a, i32 %b, i32 %c) {
  %product = mul i32 %a, %b
  %sum = add i32 %product, %c
  %large = add i32 %b, 5000
  %small = add i32 %a, 42
  %quotient = udiv i32 %large, %small
  %result = udiv i32 %sum, %quotient
  ret i32 %result
}

define i32 @twice(i32 %a, i32 %b) {
  %low = xor i32 %a, %b
  %mixed = sub i32 %low, %b
  %result = udiv i32 %mixed, %low
  ret i32 %result
}
