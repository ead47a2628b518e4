; A function's later indirectbr instructions compare addresses, so every destination needs an address of its own: one
; that the first does not name, one that is unreachable, and one that only leads to the next.
; RUN: lockstep run %s -O0
; RUN: lockstep run %s -O0 --global-isel=0
; RUN: lockstep run %s -O2
; RUN: lockstep run %s -O2 --global-isel

; args: 1 1
; expect: 10
; args: 1 2
; expect: 10
; args: 0 1
; expect: 10
; args: 0 2
; expect: 20
; args: 0 3
; expect: 3
; args: 0 4
; expect: 4

@table = constant [5 x ptr] [ptr blockaddress(@f, %never), ptr blockaddress(@f, %empty), ptr blockaddress(@f, %join),
                             ptr blockaddress(@f, %three), ptr blockaddress(@f, %four)]

define i32 @f(i1 %is_first, i64 %index) {
  %slot = getelementptr ptr, ptr @table, i64 %index
  %target = load ptr, ptr %slot
  br i1 %is_first, label %first, label %second
first:
  indirectbr ptr %target, [label %never, label %empty, label %join]
second:
  indirectbr ptr %target, [label %never, label %empty, label %join, label %three, label %four]
never:
  unreachable
empty:
  br label %join
join:
  %result = phi i32 [10, %first], [10, %empty], [20, %second]
  ret i32 %result
three:
  ret i32 3
four:
  ret i32 4
}
