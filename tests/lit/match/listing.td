// RUN: lockstep match --dump flat --td %s -I %root/td | FileCheck %s --check-prefix=FLAT
// RUN: lockstep match --dump nested --td %s -I %root/td | FileCheck %s --check-prefix=NESTED
// RUN: lockstep match --dump nested --dag --td %s -I %root/td | FileCheck %s --check-prefix=DAG

include "core/Target.td"

def R0 : Register<"r0">;
def Word : RegisterClass<"Toy", [i32], 32, (add R0)>;
def Words : RegisterBank<"Words", [Word]>;
def nibble : UImm<4>;
class Operation<dag inputs, dag source> : Instruction {
  let OutOperandList = (outs Word:$d);
  let InOperandList = inputs;
  let Pattern = [(set Word:$d, source)];
  let isPseudo = true;
}

def SUB : Operation<(ins Word:$a, Word:$b), (sub Word:$a, Word:$b)>;
def SUBI : Operation<(ins Word:$a, nibble:$b), (sub Word:$a, nibble:$b)>;
def NOT : Operation<(ins Word:$a), (not Word:$a)>;

// The literal outweighs the codec, and that the register; the commuted form comes after the written one.
// FLAT:      0 CheckOpcode G_XOR, else [[SECOND:[0-9]+]]
// FLAT-NEXT:   CheckNumOperands 3
// FLAT-NEXT:   CheckType i32
// FLAT-NEXT:   CheckBank Words
// FLAT-NEXT:   CheckBank n0.in0 Words
// FLAT-NEXT:   RecordNode n1 <- n0.in1
// FLAT-NEXT:   CheckOpcode n1 G_CONSTANT
// FLAT-NEXT:   CheckLiteral n1.in0 -1
// FLAT-NEXT:   Capture 0 <- n0.in0
// FLAT-NEXT:   Build NOT # NOT ({{.*}}listing.td:20)
// FLAT-NEXT: [[SECOND]] CheckOpcode G_XOR
// FLAT:        Capture 0 <- n0.in1
// FLAT:        CheckEncodable n1.in0 nibble
// FLAT:        Build SUBI
// FLAT:        Build SUB #
// FLAT-NEXT:   Reject

// NESTED:      0 SwitchOpcode
// NESTED-NEXT:   Case G_SUB -> 3
// NESTED-NEXT:   Case G_XOR
// NESTED:        Capture 0 <- n0.in0
// NESTED-NOT:    Capture 0
// NESTED:        Build SUBI
// NESTED-NOT:    {{CheckType|Capture 0}}
// NESTED:        Build SUB #

// DAG:      0 SwitchOpcode
// DAG-NOT:    CheckBank
// DAG:        MoveChild 1
// DAG-NEXT:   CheckOpcode G_CONSTANT
// DAG-NEXT:   CheckEncodable n0.in0 nibble
