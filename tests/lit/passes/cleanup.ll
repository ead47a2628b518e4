; RUN: lockstep opt -S -verify-each -passes=dce %s | FileCheck %s --check-prefix=DCE
; RUN: lockstep opt -S -verify-each -passes=unreachableblockelim %s | FileCheck %s --check-prefix=BLOCKS
; RUN: lockstep opt -S -verify-each -passes='function(instsimplify,simplifycfg)' %s | FileCheck %s --check-prefix=FOLD

@label = global ptr blockaddress(@blocks, %addressed)

; DCE-LABEL: @dead(
; DCE: loop:
; DCE-NEXT: load volatile
; DCE-NEXT: load atomic
; DCE-NEXT: call i32 @dead(
; DCE-NEXT: br i1
define i32 @dead(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %cycle = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = call i32 @llvm.ctpop.i32(i32 %cycle)
  %plain = load i32, ptr %p
  %volatile = load volatile i32, ptr %p
  %atomic = load atomic i32, ptr %p acquire, align 4
  %called = call i32 @dead(ptr %p, i1 false)
  br i1 %c, label %loop, label %exit
exit:
  ret i32 0
}

; BLOCKS-LABEL: define i32 @blocks(
; BLOCKS-NOT: never
; BLOCKS: addressed:
; BLOCKS-NEXT: unreachable
; BLOCKS: phi i32 [ 1, %entry ]{{$}}
define i32 @blocks() {
entry:
  br label %join
never:
  br i1 undef, label %never, label %join
addressed:
  br label %join
join:
  %v = phi i32 [ 1, %entry ], [ 2, %never ], [ 3, %addressed ]
  ret i32 %v
}

; FOLD-LABEL: @folds(
; FOLD-NEXT: entry:
; FOLD-NEXT: %trap = sdiv i32 -2147483648, -1
; FOLD-NEXT: %nan = fdiv double 0.000000e+00, 0.000000e+00
; FOLD-NEXT: ret i32 %x
; FOLD-NEXT: }
define i32 @folds(i32 %x) {
entry:
  %trap = sdiv i32 -2147483648, -1
  %nan = fdiv double 0.0, 0.0
  %six = mul i32 2, 3
  switch i32 %six, label %other [ i32 5, label %other
                                  i32 6, label %chosen ]
chosen:
  %same = add i32 0, %x
  br label %join
other:
  br label %join
join:
  %v = phi i32 [ %same, %chosen ], [ 0, %other ]
  ret i32 %v
}
