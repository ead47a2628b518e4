// Each fault in a description is refused at its own record.
// The line that defines the macro moves every record down by one.
// DEFINE: %{load} = %exits 2 lockstep explain word 0 -I %root/td --td %t.td 2>&1
// DEFINE: %{fault} = NONE
// DEFINE: %{check} = (echo '#define %{fault}'; cat %s) > %t.td && %{load} | FileCheck %s --check-prefix=%{fault}

include "core/Target.td"
foreach i = 0...3 in def R#i : Register<"r"#i> { let HWEncoding = i; }
def Word : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def small : UImm<2>;

class Op<string text, DAGOperand source = small> : Instruction {
  let Size = 1;
  let AsmString = text;
  let OutOperandList = (outs Word:$result);
  let InOperandList = (ins source:$value);
  bits<2> result;
  bits<2> value;
  bits<8> Inst = {0b0001, result, value};
}
def MOVE : Op<"move\t$result, $value">;

// REDEFINE: %{fault} = MISSPELT
// RUN: %{check}
#ifdef MISSPELT
def A : Op<"a\t$reslt, $value">;
// MISSPELT: .td:[[@LINE]]:{{[0-9]+}}: error: the text names $reslt, which is no operand; did you mean $result?
#endif

// REDEFINE: %{fault} = OMITTED
// RUN: %{check}
#ifdef OMITTED
def A : Op<"a\t$result">;
// OMITTED: .td:[[@LINE]]:{{[0-9]+}}: error: the text leaves out $value, so it could not be parsed
#endif

// REDEFINE: %{fault} = UNCLOSED
// RUN: %{check}
#ifdef UNCLOSED
def A : Op<"a\t$result{?, $value">;
// UNCLOSED: .td:[[@LINE]]:{{[0-9]+}}: error: in {{.*}}: a '{' is never closed
#endif

// REDEFINE: %{fault} = OPTIONAL
// RUN: %{check}
#ifdef OPTIONAL
def A : Op<"a\t$value{?, $result}">;
// OPTIONAL: .td:[[@LINE]]:{{[0-9]+}}: error: $result cannot be optional: Word has no legal Default
#endif

// REDEFINE: %{fault} = NARROW
// RUN: %{check}
#ifdef NARROW
def A : Op<"a\t$result, $value", UImm<3>>;
// NARROW: .td:[[@LINE]]:{{[0-9]+}}: error: bit 2 of $value is not in Inst, but its codec UImm has a 3-bit field
#endif

// REDEFINE: %{fault} = TIE
// RUN: %{check}
#ifdef TIE
def A : Op<"a\t$result, $value"> { let Constraints = "$result = $source"; }
// TIE: .td:[[@LINE]]:{{[0-9]+}}: error: A has no operand $source
#endif

// REDEFINE: %{fault} = EXPRESSION
// RUN: %{check}
#ifdef EXPRESSION
def odd : FunctionCodec<2, "field * 2 + feild">;
// EXPRESSION: .td:[[@LINE]]:{{[0-9]+}}: error: in Value: unknown name 'feild'; did you mean 'field'?
#endif

// REDEFINE: %{fault} = EMPTY
// RUN: %{check}
#ifdef EMPTY
def none : FunctionCodec<2, "field"> { let Valid = "field > 3"; }
// EMPTY: .td:[[@LINE]]:{{[0-9]+}}: error: none has no legal value
#endif

// REDEFINE: %{fault} = RANGE
// RUN: %{check}
#ifdef RANGE
def big : UImm<2> { let Max = 4; }
// RANGE: .td:[[@LINE]]:{{[0-9]+}}: error: Max is 4, and must be in [0, 3]
#endif

// REDEFINE: %{fault} = FORMAT
// RUN: %{check}
#ifdef FORMAT
def octal : UImm<2> { let Format = "#%o"; }
// FORMAT: .td:[[@LINE]]:{{[0-9]+}}: error: a Format is an optional
#endif

// REDEFINE: %{fault} = ARITY
// RUN: %{check}
#ifdef ARITY
def : InstAlias<"clear\t$result", (MOVE $result)>;
// ARITY: .td:[[@LINE]]:{{[0-9]+}}: error: MOVE has 2 operands, tied ones included, and the alias gives 1
#endif

// REDEFINE: %{fault} = CONSTANT
// RUN: %{check}
#ifdef CONSTANT
def : InstAlias<"fill\t$result", (MOVE $result, 4)>;
// CONSTANT: .td:[[@LINE]]:{{[0-9]+}}: error: $value cannot be 4: expected an integer in [0, 3]
#endif

// REDEFINE: %{fault} = SEQUENCE
// RUN: %{check}
#ifdef SEQUENCE
def Wide : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 4)>;
// SEQUENCE: .td:[[@LINE]]:{{[0-9]+}}: error: the sequence reaches R4, which is not defined
#endif

// REDEFINE: %{fault} = TOO_SHORT
// RUN: %{check}
#ifdef TOO_SHORT
def A : Instruction { let Size = 1; let OutOperandList = (outs); let InOperandList = (ins); bits<16> Inst = 0x400; }
// TOO_SHORT: .td:[[@LINE]]:{{[0-9]+}}: error: Inst sets bit 10, which a Size of 1 leaves out
#endif
