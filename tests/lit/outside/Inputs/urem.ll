; args: 1003 7
define i64 @f(i64 %x, i64 %y) {
  %sum = add i64 %x, 5
  %rest = urem i64 %sum, %y
  %mixed = xor i64 %rest, %x
  ret i64 %mixed
}
