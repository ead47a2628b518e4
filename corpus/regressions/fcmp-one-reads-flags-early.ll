; args: 1
; expect: 0
; args: 0
; expect: 1
; The pattern for `one` has three instructions, and none of the two that read the flags may come before the comparison.
define i1 @f(i64 %x) {
  %first = icmp ne i64 %x, 0
  %second = fcmp one double 0.0, 0.5
  %out = xor i1 %first, %second
  ret i1 %out
}
