// IR made with -fPIC can go into a shared library with no further flag, as it can from llc.
// RUN: clang-22 --target=aarch64-linux-gnu -O2 -fPIC -S -emit-llvm %s -o %t.pic.ll
// RUN: clang-22 --target=aarch64-linux-gnu -O2 -fPIE -S -emit-llvm %s -o %t.pie.ll
// RUN: lockstep llc -march=aarch64 -global-isel -global-isel-abort=1 %t.pic.ll -o - | FileCheck %s --check-prefix=SHARED
// RUN: lockstep llc -relocation-model=static %t.pic.ll -o - | FileCheck %s --check-prefix=PROGRAM
// RUN: lockstep llc %t.pie.ll -o - | FileCheck %s --check-prefix=PROGRAM

int shared;
_Thread_local int own;

// SHARED-DAG: :got:shared
// SHARED-DAG: :gottprel:own
// PROGRAM-DAG: :lo12:shared
// PROGRAM-DAG: :tprel_hi12:own{{$}}
int sum(void) { return shared + own; }
