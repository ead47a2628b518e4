// GNU as and llvm-mc give different code for the page of a named number, so it is not taken in silence.
// RUN: lockstep mc %s -o %t.s 2>&1 | FileCheck %s --implicit-check-not=warning

.equ UART, 0x9000000
adrp x0, UART
// CHECK: .s:[[@LINE-1]]:10: warning: a number here is a distance
adrp x0, #4096
adrp x0, outside
b UART - 0x8fffff0
