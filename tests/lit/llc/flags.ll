; RUN: lockstep llc -O0 -stats %s -o %t.s 2>&1 | FileCheck %s --check-prefix=GLOBAL --implicit-check-not=scheduler
; RUN: lockstep llc -O0 -global-isel=0 -time-passes %s -o %t.s 2>&1 | FileCheck %s --check-prefix=DAG
; RUN: lockstep llc -print-after-all %s -o %t.s 2>&1 | FileCheck %s --check-prefix=DAG
; GLOBAL: irtranslator
; GLOBAL: 0 regalloc - spills
; DAG-NOT: irtranslator
; DAG: aarch64-isel
; DAG: branch-relaxation

; RUN: lockstep llc -asm-verbose -mtriple=aarch64-linux-gnu < %s | FileCheck %s --check-prefix=COMMENTS
; RUN: lockstep llc -asm-verbose -global-isel < %s | FileCheck %s --check-prefix=COMMENTS
; RUN: lockstep llc -stop-after=regalloc < %s | lockstep llc -x mir -asm-verbose | FileCheck %s --check-prefix=COMMENTS
define i32 @f(ptr %p) {
  ; COMMENTS:      line [[#@LINE+4]]: %value = load i32, ptr %p, align 4, !range !0
  ; COMMENTS-NEXT: !0 = !{i32 0, i32 9}
  ; COMMENTS-NEXT: rule aarch64/{{.*}}.td:{{[0-9]+}}
  ; COMMENTS-NEXT: ldr w0, [x0]
  %value = load i32, ptr %p, !range !0
  ; COMMENTS:      line [[#@LINE+2]]: %result = call i32 @g(i32 noundef %value)
  ; COMMENTS-NEXT: bl g
  %result = call i32 @g(i32 noundef %value)
  ret i32 %result
}
declare i32 @g(i32)
!0 = !{i32 0, i32 9}

; The output is named after the input.
; RUN: rm -rf %t && mkdir %t && cp %s %t/a.ll
; RUN: lockstep llc %t/a.ll && lockstep llc -filetype=obj %t/a.ll && lockstep llc -stop-after=regalloc %t/a.ll
; RUN: test -s %t/a.s && test -s %t/a.o && test -s %t/a.mir

; RUN: %exits 1 lockstep llc -mtriple=x86_64-linux-gnu %s -o %t/no 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: error: the triple 'x86_64-linux-gnu' is not supported
; RUN: %exits 1 lockstep llc -mcpu=z80 %s -o %t/no 2>&1 | FileCheck %s --check-prefix=CPU
; CPU: error: {{.*}}z80
; RUN: %exits 1 lockstep llc -stop-after=greedy %s -o %t/no 2>&1 | FileCheck %s --check-prefix=PASS
; PASS: error: unknown pass 'greedy'; the passes are irtranslator, legalizer
; RUN: %exits 1 lockstep llc -stop-after=legalizer %s -o %t/no 2>&1 | FileCheck %s --check-prefix=STOP
; STOP: error: cannot stop at 'legalizer', which would not run; check -global-isel
; RUN: %exits 1 lockstep llc -start-after=legalizer %t/a.mir -o %t/no 2>&1 | FileCheck %s --check-prefix=START
; START: error: cannot start at 'legalizer' with MIR from after 'regalloc'
; RUN: test ! -e %t/no
