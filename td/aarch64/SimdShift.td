// Advanced SIMD shifts by an immediate, and conversions to and from fixed point.

// The first set bit of a 7-bit field gives the size of an element of `s`, and the bits below it give the amount.
class ShiftImmediate<Shape s, bit u, bits<5> opcode, string mnemonic, string direction, Shape result, Shape source,
                     bit keeps>
    : SimdOn<s, u, result, keeps, source, mnemonic, (ins !cast<Operand>(direction # "_shift" # s.element_bits):$amount),
             ", $amount"> {
  bits<6> amount;
  let Inst{24-23} = 0b10;
  let Inst{22-16} = !cond(!eq(s.size, 0): {0b0001, amount{2-0}},
                          !eq(s.size, 1): {0b001, amount{3-0}},
                          !eq(s.size, 2): {0b01, amount{4-0}},
                          !eq(s.size, 3): {0b1, amount});
  let Inst{15-10} = {opcode, 1};
}

multiclass ShiftBy<string direction, bit u, bits<5> opcode, string mnemonic, list<Shape> shapes, bit keeps = false> {
  foreach s = shapes in
    def !if(s.scalar, s.letter, s.name # "_shift") : ShiftImmediate<s, u, opcode, mnemonic, direction, s, s, keeps>;
}

defm SSHR : ShiftBy<"right", 0, 0b00000, "sshr", VectorsAndD>;
defm USHR : ShiftBy<"right", 1, 0b00000, "ushr", VectorsAndD>;
defm SSRA : ShiftBy<"right", 0, 0b00010, "ssra", VectorsAndD, keeps=true>;
defm USRA : ShiftBy<"right", 1, 0b00010, "usra", VectorsAndD, keeps=true>;
defm SRSHR : ShiftBy<"right", 0, 0b00100, "srshr", VectorsAndD>;
defm URSHR : ShiftBy<"right", 1, 0b00100, "urshr", VectorsAndD>;
defm SRSRA : ShiftBy<"right", 0, 0b00110, "srsra", VectorsAndD, keeps=true>;
defm URSRA : ShiftBy<"right", 1, 0b00110, "ursra", VectorsAndD, keeps=true>;
defm SRI : ShiftBy<"right", 1, 0b01000, "sri", VectorsAndD, keeps=true>;
defm SHL : ShiftBy<"left", 0, 0b01010, "shl", VectorsAndD>;
defm SLI : ShiftBy<"left", 1, 0b01010, "sli", VectorsAndD, keeps=true>;
defm SQSHLU : ShiftBy<"left", 1, 0b01100, "sqshlu", AllShapes>;
defm SQSHL : ShiftBy<"left", 0, 0b01110, "sqshl", AllShapes>;
defm UQSHL : ShiftBy<"left", 1, 0b01110, "uqshl", AllShapes>;

let mayRaiseFPException = true in {
  defm SCVTF : ShiftBy<"right", 0, 0b11100, "scvtf", ShapesSD>;
  defm UCVTF : ShiftBy<"right", 1, 0b11100, "ucvtf", ShapesSD>;
  defm FCVTZS : ShiftBy<"right", 0, 0b11111, "fcvtzs", ShapesSD>;
  defm FCVTZU : ShiftBy<"right", 1, 0b11111, "fcvtzu", ShapesSD>;
}

multiclass ShiftNarrow<bit u, bits<5> opcode, string mnemonic, list<Shape> shapes> {
  foreach s = shapes in
    def !if(s.scalar, s.letter, s.name # "_shift")
        : ShiftImmediate<s, u, opcode, mnemonic # s.half, "right", s, s.wide, s.is_upper>;
}

defm SHRN : ShiftNarrow<0, 0b10000, "shrn", VectorsBHS>;
defm SQSHRUN : ShiftNarrow<1, 0b10000, "sqshrun", ShapesBHS>;
defm RSHRN : ShiftNarrow<0, 0b10001, "rshrn", VectorsBHS>;
defm SQRSHRUN : ShiftNarrow<1, 0b10001, "sqrshrun", ShapesBHS>;
defm SQSHRN : ShiftNarrow<0, 0b10010, "sqshrn", ShapesBHS>;
defm UQSHRN : ShiftNarrow<1, 0b10010, "uqshrn", ShapesBHS>;
defm SQRSHRN : ShiftNarrow<0, 0b10011, "sqrshrn", ShapesBHS>;
defm UQRSHRN : ShiftNarrow<1, 0b10011, "uqrshrn", ShapesBHS>;

// `extension` is the mnemonic of a shift by zero.
multiclass ShiftLong<bit u, string mnemonic, string extension> {
  foreach s = VectorsBHS in {
    defvar name = NAME # s.name # "_shift";
    def name : ShiftImmediate<s, u, 0b10100, mnemonic # s.half, "left", s.wide, s, false>;
    def : SimdAlias<extension # s.half # "\t$Rd" # s.wide.arrangement # ", $Rn" # s.arrangement,
                    (!cast<Instruction>(name) $Rd, $Rn, 0)>;
  }
}

defm SSHLL : ShiftLong<0, "sshll", "sxtl">;
defm USHLL : ShiftLong<1, "ushll", "uxtl">;
