; A name may stand for a type that is not a structure.
; RUN: lockstep opt -S %s | FileCheck %s

%row = type [2 x %word]
%word = type i32
%lanes = type <2 x i8>
%packed = type <{ i8, %row }>

; CHECK: %packed = type <{ i8, [2 x i32] }>
; CHECK: @row = global [2 x i32] [i32 1, i32 2]
; CHECK: @lanes = external global <2 x i8>
@row = global %row [%word 1, i32 2]
@lanes = external global %lanes
@packed = external global %packed
