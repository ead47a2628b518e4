; MIR carries its IR's text, in which these checks would find themselves.
; RUN: grep -v '^;' %s > %t.ll
; RUN: lockstep llc -global-isel -stop-after=irtranslator %t.ll -o - | FileCheck %s --check-prefix=TRANSLATED
; RUN: lockstep llc -global-isel -stop-after=legalizer %t.ll -o - | FileCheck %s --check-prefix=LEGAL --implicit-check-not='(i24)'
; RUN: lockstep llc -global-isel -stop-after=regbankselect %t.ll -o - | FileCheck %s --check-prefix=BANKS
; RUN: lockstep llc -global-isel -stop-after=instruction-select %t.ll -o - | FileCheck %s --check-prefix=SELECTED --implicit-check-not=G_

; TRANSLATED: (i24) = G_LOAD
; TRANSLATED: (i24) = G_UDIV

; LEGAL-COUNT-2: (i32) = G_ZEXTLOAD
; LEGAL: G_AND
; LEGAL: (i32) = G_UDIV
; LEGAL: G_FCONSTANT

; A floating-point constant that is only stored never visits the floating-point bank.
; BANKS: GPR(i64) = G_CONSTANT 4607182418800017408

; SELECTED: LDRHHui
; SELECTED: LDRBBui
; SELECTED: UDIVWr
; SELECTED: STRXui
define i24 @f(ptr %address, i24 %divisor) {
  %dividend = load i24, ptr %address
  %quotient = udiv i24 %dividend, %divisor
  store double 1.0, ptr %address
  ret i24 %quotient
}
