// Advanced SIMD operations on one source register.

class TwoRegister<Shape form, bit u, bits<5> opcode, string mnemonic, Shape result, Shape source, bit keeps = false,
                  string literal = "">
    : SimdOn<form, u, result, keeps, source, mnemonic, (ins), literal> {
  let Inst{24-10} = {0, form.size{1-0}, 0b10000, opcode, 0b10};
}

multiclass Unary<bit u, bits<5> opcode, string mnemonic, list<Shape> shapes, bit keeps = false> {
  foreach s = shapes in def s.name : TwoRegister<s, u, opcode, mnemonic, s, s, keeps>;
}

defm REV64 : Unary<0, 0b00000, "rev64", VectorsBHS>;
defm REV32 : Unary<1, 0b00000, "rev32", VectorsB # [V4H, V8H]>;
defm REV16 : Unary<0, 0b00001, "rev16", VectorsB>;
defm SUQADD : Unary<0, 0b00011, "suqadd", AllShapes, keeps=true>;
defm USQADD : Unary<1, 0b00011, "usqadd", AllShapes, keeps=true>;
defm CLS : Unary<0, 0b00100, "cls", VectorsBHS>;
defm CLZ : Unary<1, 0b00100, "clz", VectorsBHS>;
defm CNT : Unary<0, 0b00101, "cnt", VectorsB>;
defm NOT : Unary<1, 0b00101, "not", VectorsB>;
defm SQABS : Unary<0, 0b00111, "sqabs", AllShapes>;
defm SQNEG : Unary<1, 0b00111, "sqneg", AllShapes>;
defm ABS : Unary<0, 0b01011, "abs", VectorsAndD>;
defm NEG : Unary<1, 0b01011, "neg", VectorsAndD>;
defm URECPE : Unary<0, 0b11100, "urecpe", VectorsS>;
defm URSQRTE : Unary<1, 0b11100, "ursqrte", VectorsS>;

foreach s = VectorsB in {
  def RBIT # s.name : TwoRegister<s, 1, 0b00101, "rbit", s, s> { let Inst{22} = 1; }
  def : SimdAlias<"mvn\t$Rd" # s.arrangement # ", $Rn" # s.arrangement,
                  (!cast<Instruction>("NOT" # s.name) $Rd, $Rn), 1>;
}

multiclass CompareZero<bit u, bits<5> opcode, string mnemonic> {
  foreach s = VectorsAndD in def s.name # rz : TwoRegister<s, u, opcode, mnemonic, s, s, literal=", #0">;
}

defm CMGT : CompareZero<0, 0b01000, "cmgt">;
defm CMGE : CompareZero<1, 0b01000, "cmge">;
defm CMEQ : CompareZero<0, 0b01001, "cmeq">;
defm CMLE : CompareZero<1, 0b01001, "cmle">;
defm CMLT : CompareZero<0, 0b01010, "cmlt">;

// The sums of neighbouring elements fill a register of the same size.
multiclass PairwiseLong<bit u, bits<5> opcode, string mnemonic, bit keeps = false> {
  defvar shortSums = [V4H, V2S, V1D];
  foreach s = VectorsBHS in {
    defvar sums = !if(s.q, s.wide, shortSums[!cast<int>(s.size)]);
    def s.name # "_" # sums.name : TwoRegister<s, u, opcode, mnemonic, sums, s, keeps>;
  }
}

defm SADDLP : PairwiseLong<0, 0b00010, "saddlp">;
defm UADDLP : PairwiseLong<1, 0b00010, "uaddlp">;
defm SADALP : PairwiseLong<0, 0b00110, "sadalp", keeps=true>;
defm UADALP : PairwiseLong<1, 0b00110, "uadalp", keeps=true>;

class Narrowing<Shape s, bit u, bits<5> opcode, string mnemonic>
    : TwoRegister<s, u, opcode, mnemonic # s.half, s, s.wide, s.is_upper>;

multiclass Narrow<bit u, bits<5> opcode, string mnemonic, list<Shape> shapes> {
  foreach s = shapes in def s.name : Narrowing<s, u, opcode, mnemonic>;
}

defm XTN : Narrow<0, 0b10010, "xtn", VectorsBHS>;
defm SQXTUN : Narrow<1, 0b10010, "sqxtun", ShapesBHS>;
defm SQXTN : Narrow<0, 0b10100, "sqxtn", ShapesBHS>;
defm UQXTN : Narrow<1, 0b10100, "uqxtn", ShapesBHS>;

foreach s = VectorsBHS in
  def SHLL # s.name : TwoRegister<s, 1, 0b10011, "shll" # s.half, s.wide, s, literal=", #" # s.element_bits>;

// Floating point needs one bit of the size field, and the opcode's first bit takes the other.

class FloatTwoRegister<Shape form, bit u, bits<6> opcode, string mnemonic, Shape result, Shape source,
                       string literal = "">
    : TwoRegister<form, u, opcode{4-0}, mnemonic, result, source, false, literal> {
  let Inst{23} = opcode{5};
  let mayRaiseFPException = true;
}

multiclass FloatUnary<bit u, bits<6> opcode, string mnemonic, list<Shape> shapes> {
  foreach s = shapes in def !if(s.scalar, s.name, s.float_name) : FloatTwoRegister<s, u, opcode, mnemonic, s, s>;
}

let mayRaiseFPException = false in {
  defm FABS : FloatUnary<0, 0b101111, "fabs", VectorsSD>;
  defm FNEG : FloatUnary<1, 0b101111, "fneg", VectorsSD>;
}
defm FRINTN : FloatUnary<0, 0b011000, "frintn", VectorsSD>;
defm FRINTA : FloatUnary<1, 0b011000, "frinta", VectorsSD>;
defm FRINTM : FloatUnary<0, 0b011001, "frintm", VectorsSD>;
defm FRINTX : FloatUnary<1, 0b011001, "frintx", VectorsSD>;
defm FCVTNS : FloatUnary<0, 0b011010, "fcvtns", ShapesSD>;
defm FCVTNU : FloatUnary<1, 0b011010, "fcvtnu", ShapesSD>;
defm FCVTMS : FloatUnary<0, 0b011011, "fcvtms", ShapesSD>;
defm FCVTMU : FloatUnary<1, 0b011011, "fcvtmu", ShapesSD>;
defm FCVTAS : FloatUnary<0, 0b011100, "fcvtas", ShapesSD>;
defm FCVTAU : FloatUnary<1, 0b011100, "fcvtau", ShapesSD>;
defm SCVTF : FloatUnary<0, 0b011101, "scvtf", ShapesSD>;
defm UCVTF : FloatUnary<1, 0b011101, "ucvtf", ShapesSD>;
defm FRINTP : FloatUnary<0, 0b111000, "frintp", VectorsSD>;
defm FRINTZ : FloatUnary<0, 0b111001, "frintz", VectorsSD>;
defm FRINTI : FloatUnary<1, 0b111001, "frinti", VectorsSD>;
defm FCVTPS : FloatUnary<0, 0b111010, "fcvtps", ShapesSD>;
defm FCVTPU : FloatUnary<1, 0b111010, "fcvtpu", ShapesSD>;
defm FCVTZS : FloatUnary<0, 0b111011, "fcvtzs", ShapesSD>;
defm FCVTZU : FloatUnary<1, 0b111011, "fcvtzu", ShapesSD>;
defm FRECPE : FloatUnary<0, 0b111101, "frecpe", ShapesSD>;
defm FRSQRTE : FloatUnary<1, 0b111101, "frsqrte", ShapesSD>;
defm FRECPX : FloatUnary<0, 0b111111, "frecpx", ScalarsSD>;
defm FSQRT : FloatUnary<1, 0b111111, "fsqrt", VectorsSD>;

multiclass FloatCompareZero<bit u, bits<6> opcode, string mnemonic> {
  foreach s = ShapesSD in def s.name # rz : FloatTwoRegister<s, u, opcode, mnemonic, s, s, ", #0.0">;
}

defm FCMGT : FloatCompareZero<0, 0b101100, "fcmgt">;
defm FCMGE : FloatCompareZero<1, 0b101100, "fcmge">;
defm FCMEQ : FloatCompareZero<0, 0b101101, "fcmeq">;
defm FCMLE : FloatCompareZero<1, 0b101101, "fcmle">;
defm FCMLT : FloatCompareZero<0, 0b101110, "fcmlt">;

// In a change of precision, the size field is set when the wider is double.
let mayRaiseFPException = true in {
  foreach s = VectorsHS in {
    def FCVTN # s.name : Narrowing<s, 0, 0b10110, "fcvtn"> { let Inst{23-22} = !sub(s.size, 1); }
    def FCVTL # s.name : TwoRegister<s, 0, 0b10111, "fcvtl" # s.half, s.wide, s> { let Inst{23-22} = !sub(s.size, 1); }
  }
  foreach s = [V2S, V4S, ScalarS] in
    def FCVTXN # !if(s.scalar, s.wide.name, s.float_name) : Narrowing<s, 1, 0b10110, "fcvtxn"> {
      let Inst{23-22} = 0b01;
    }
}

// Reductions of a whole vector to one element.

class Reduction<Shape form, bit u, bits<5> opcode, string mnemonic, Shape result, Shape source>
    : TwoRegister<form, u, opcode, mnemonic, result, source> {
  let Inst{20} = 1;
}

multiclass Across<bit u, bits<5> opcode, string mnemonic, bit isLong = false> {
  foreach s = !listremove(VectorsBHS, [V2S]) in
    def s.name # v : Reduction<s, u, opcode, mnemonic, Scalars[!add(s.size, isLong)], s>;
}

defm SADDLV : Across<0, 0b00011, "saddlv", isLong=true>;
defm UADDLV : Across<1, 0b00011, "uaddlv", isLong=true>;
defm SMAXV : Across<0, 0b01010, "smaxv">;
defm UMAXV : Across<1, 0b01010, "umaxv">;
defm SMINV : Across<0, 0b11010, "sminv">;
defm UMINV : Across<1, 0b11010, "uminv">;
defm ADDV : Across<0, 0b11011, "addv">;

class FloatReduction<Shape form, bits<6> opcode, string mnemonic, Shape source>
    : Reduction<form, 1, opcode{4-0}, mnemonic, Scalars[!cast<int>(source.size)], source> {
  let Inst{23} = opcode{5};
  let mayRaiseFPException = true;
}

def FMAXNMVv4i32v : FloatReduction<V4S, 0b001100, "fmaxnmv", V4S>;
def FMAXVv4i32v : FloatReduction<V4S, 0b001111, "fmaxv", V4S>;
def FMINNMVv4i32v : FloatReduction<V4S, 0b101100, "fminnmv", V4S>;
def FMINVv4i32v : FloatReduction<V4S, 0b101111, "fminv", V4S>;

// The scalar form of a reduction takes a pair.
multiclass FloatPair<bits<6> opcode, string mnemonic> {
  def v2i32p : FloatReduction<ScalarS, opcode, mnemonic, V2S>;
  def v2i64p : FloatReduction<ScalarD, opcode, mnemonic, V2D>;
}

def ADDPv2i64p : Reduction<ScalarD, 0, 0b11011, "addp", ScalarD, V2D>;
defm FMAXNMP : FloatPair<0b001100, "fmaxnmp">;
defm FADDP : FloatPair<0b001101, "faddp">;
defm FMAXP : FloatPair<0b001111, "fmaxp">;
defm FMINNMP : FloatPair<0b101100, "fminnmp">;
defm FMINP : FloatPair<0b101111, "fminp">;
