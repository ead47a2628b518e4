; An output of empty inline assembly holds the input that is in the same named register, or tied to it by number.
; RUN: lockstep llc -filetype=obj %s -o %t.o
; RUN: lockstep run %s --engine unicorn --object %t.o

; args: 50 8 1
; expect: 42

define i64 @f(i64 %a, i64 %b, i64 %c) {
  %pair = call { i64, i64 } asm sideeffect "", "={x19},=&{x20},{x3},1,{x19}"(i64 %c, i64 %b, i64 %a)
  %left = extractvalue { i64, i64 } %pair, 0
  %right = extractvalue { i64, i64 } %pair, 1
  %difference = sub i64 %left, %right
  ret i64 %difference
}
