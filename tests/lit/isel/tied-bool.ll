; What clang makes of asm("" : "+r"(flag)) for a bool.
; RUN: lockstep run %s --engine unicorn -O0
; RUN: lockstep run %s --engine unicorn -O2

; args: 7
; expect: 1
; args: 6
; expect: 0

define i8 @f(i8 %bits) {
  %flag = trunc i8 %bits to i1
  %byte = call i8 asm "", "=r,0"(i1 %flag)
  ret i8 %byte
}
