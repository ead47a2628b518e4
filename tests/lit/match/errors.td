// Every faulty pattern is reported at its line, with the remedy, both on loading and by lint.

// RUN: %exits 2 lockstep match --dump flat --td %s -I %root/td 2>&1 | FileCheck %s
// RUN: %exits 1 lockstep lint %s -I %root/td 2>&1 | FileCheck %s

include "aarch64/AArch64.td"

// CHECK: errors.td:[[@LINE+3]]:1: error: empty type set: {{.*}} cannot be both
// CHECK-DAG: Registers.td:{{.*}} note: register class GPR32 wants i32
// CHECK-DAG: Registers.td:{{.*}} note: register class GPR64 wants i64
def : Pat<(udiv GPR32:$a, GPR64:$b), (UDIVWr $a, $b)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: udiv takes 2 operands, not 1
def : Pat<(udiv GPR32:$a), (UDIVWr $a, $a)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: UDIVWr takes 2 operands, not 1
def : Pat<(udiv GPR32:$a, GPR32:$b), (UDIVWr $a)>;

// CHECK: errors.td:[[@LINE+2]]:1: error: the result uses $rigth, which the source does not name
// CHECK: note: did you mean $right?
def : Pat<(udiv GPR32:$left, GPR32:$right), (UDIVWr $left, $rigth)>;

// CHECK: errors.td:[[@LINE+2]]:1: error: operand ${{.*}} of ADDWri cannot be 5000
// CHECK: note: it must be {{.*}}4095
def : Pat<(add GPR32:$a, 5000), (ADDWri $a, 5000, 0)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: $b is not a constant, but the result uses it as an immediate
def : Pat<(add GPR32:$a, GPR32:$b), (ADDWri $a, $b, 0)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: $b is an immediate, where the instruction needs a register
def : Pat<(udiv GPR32:$a, imm:$b), (UDIVWr $a, $b)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: 4294967296 does not fit in 32 bits
def : Pat<(udiv GPR32:$a, 0x100000000), (COPY $a)>;

// CHECK: errors.td:[[@LINE+2]]:1: error: the type of {{.*}} is not known: it could be {{.*}}i32, i64
// CHECK: note: write a cast
def : Pat<(udiv $a, 1), (COPY $a)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: timm:$b stands where its node has a value, not an immediate
def : Pat<(add GPR32:$a, timm:$b), (ADDWri $a, $b, 0)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: XZR is not in GPR32
def : Pat<(udiv GPR32:$a, 0), (UDIVWr $a, XZR)>;

// CHECK: errors.td:[[@LINE+1]]:1: error: CSELWr reads NZCV, but as an operand it is computed before the sequence starts
def : Pat<(smin GPR32:$a, GPR32:$b), (sequence (SUBSWrs $a, $b, 0), (UDIVWr (CSELWr $a, $b, 0), $a))>;

def endless : PatFrag<(ops node:$a), (ctlz (endless node:$a))>;
// CHECK: errors.td:[[@LINE+1]]:1: error: the pattern and its fragments nest more than 128 deep
def : Pat<(endless GPR32:$a), (COPY $a)>;

multiclass Divide<RegisterClass divisor> {
  def : Pat<(udiv GPR32:$a, divisor:$b), (UDIVWr $a, $b)>;
}
// CHECK: errors.td:[[@LINE+2]]:{{[0-9]+}}: error: empty type set
// CHECK: errors.td:[[@LINE-3]]:{{[0-9]+}}: note:
defm Wide : Divide<FPR64>;
