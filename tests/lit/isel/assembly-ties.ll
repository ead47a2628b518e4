; An output of empty inline assembly holds the input that is in the same named register, or that is tied to it by a
; number, which counts indirect outputs too.
; RUN: lockstep run %s -O0
; RUN: lockstep run %s -O2

; args: 50 8 1
; expect: 42

@cell = global i64 0

define i64 @f(i64 %a, i64 %b, i64 %c) {
  %pair = call { i64, i64 } asm sideeffect "", "=*m,={x19},=&{x20},{x3},2,{x19}"(ptr elementtype(i64) @cell, i64 %c, i64 %b, i64 %a)
  %left = extractvalue { i64, i64 } %pair, 0
  %right = extractvalue { i64, i64 } %pair, 1
  %difference = sub i64 %left, %right
  ret i64 %difference
}
