// A description on LLVM's own classes: hardware modes, an intrinsic, a complex pattern and C++ predicates.

// RUN: rm -rf %t && lockstep match --td %s -I %llvm_include --out %t | FileCheck %s
// RUN: lockstep match --dump flat --td %s -I %llvm_include | FileCheck %s --check-prefix=TABLE
// RUN: lockstep lint %s -I %llvm_include --only skipped-pattern --errors-only

include "llvm/Target/Target.td"

def ToyInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInfo; }
def IsWide : Predicate<"wide()">;
def Wide : HwMode<[IsWide]>;
def Native : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def R0 : Register<"r0">;
def Word : RegisterClass<"Toy", [Native], 32, (add R0)>;
class Operation<dag inputs, dag source> : Instruction {
  let OutOperandList = (outs Word:$d);
  let InOperandList = inputs;
  let Pattern = [(set Word:$d, source)];
}

def small : Operand<Native>, ImmLeaf<Native, [{ return isInt<8>(Imm); }]>;
def address : ComplexPattern<iPTR, 1, "selectAddress">;
def twist : SDNode<"ToyISD::TWIST", SDTIntUnaryOp>;

// TABLE-DAG: CheckOpaque Wide
// TABLE-DAG: CheckType i64
// TABLE-DAG: CheckOpaque n1.in0 small
// TABLE-DAG: CheckOpcode G_INTRINSIC,
def ADDI : Operation<(ins Word:$a, small:$b), (add Word:$a, small:$b)>;
def REVERSE : Operation<(ins Word:$a), (int_bitreverse Word:$a)>;
// Only the wide mode has this type, which is no error in the other.
def : Pat<(i64 (bswap Word:$a)), (REVERSE Word:$a)>;

// CHECK: llvm-classes.td:[[@LINE+1]]: left out: {{.*}}twist has no generic opcode
def TWIST : Operation<(ins Word:$a), (twist Word:$a)>;
// CHECK: llvm-classes.td:[[@LINE+1]]: left out: {{.*}}address has no GIComplexPatternEquiv
def LOAD : Operation<(ins Word:$a), (load (address Word:$a))>;
// CHECK: 5 rules; 2 patterns left out
// CHECK: checks on inputs made from the rules
// CHECK: PASS
