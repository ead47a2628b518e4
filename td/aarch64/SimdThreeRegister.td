// Advanced SIMD operations on two whole source registers.

class ThreeRegister<Shape form, bit u, Shape result, bit keeps, Shape first, Shape second, string mnemonic>
    : SimdOn<form, u, result, keeps, first, mnemonic, (ins second.reg:$Rm), ", $Rm" # second.arrangement> {
  bits<5> Rm;
  let Inst{24-16} = {0, form.size{1-0}, 1, Rm};
}

// All three of one shape.

class ThreeSame<Shape s, bit u, bits<5> opcode, string mnemonic, bit keeps>
    : ThreeRegister<s, u, s, keeps, s, s, mnemonic> {
  let Inst{15-10} = {opcode, 1};
}

// `converse` is the mnemonic of a comparison with its sources exchanged.
class ConverseAlias<string converse, Shape s, string instruction>
    : SimdAlias<converse # "\t" # !interleave(!foreach(r, ["$Rd", "$Rm", "$Rn"], r # s.arrangement), ", "),
                (!cast<Instruction>(instruction) $Rd, $Rn, $Rm)>;

multiclass Same<bit u, bits<5> opcode, string mnemonic, list<Shape> shapes, bit keeps = false, string converse = ""> {
  foreach s = shapes in {
    def s.name : ThreeSame<s, u, opcode, mnemonic, keeps>;
    if !not(!empty(converse)) then def : ConverseAlias<converse, s, NAME # s.name>;
  }
}

defm SHADD : Same<0, 0b00000, "shadd", VectorsBHS>;
defm UHADD : Same<1, 0b00000, "uhadd", VectorsBHS>;
defm SQADD : Same<0, 0b00001, "sqadd", AllShapes>;
defm UQADD : Same<1, 0b00001, "uqadd", AllShapes>;
defm SRHADD : Same<0, 0b00010, "srhadd", VectorsBHS>;
defm URHADD : Same<1, 0b00010, "urhadd", VectorsBHS>;
defm SHSUB : Same<0, 0b00100, "shsub", VectorsBHS>;
defm UHSUB : Same<1, 0b00100, "uhsub", VectorsBHS>;
defm SQSUB : Same<0, 0b00101, "sqsub", AllShapes>;
defm UQSUB : Same<1, 0b00101, "uqsub", AllShapes>;
defm CMGT : Same<0, 0b00110, "cmgt", VectorsAndD, converse="cmlt">;
defm CMHI : Same<1, 0b00110, "cmhi", VectorsAndD, converse="cmlo">;
defm CMGE : Same<0, 0b00111, "cmge", VectorsAndD, converse="cmle">;
defm CMHS : Same<1, 0b00111, "cmhs", VectorsAndD, converse="cmls">;
defm SSHL : Same<0, 0b01000, "sshl", VectorsAndD>;
defm USHL : Same<1, 0b01000, "ushl", VectorsAndD>;
defm SQSHL : Same<0, 0b01001, "sqshl", AllShapes>;
defm UQSHL : Same<1, 0b01001, "uqshl", AllShapes>;
defm SRSHL : Same<0, 0b01010, "srshl", VectorsAndD>;
defm URSHL : Same<1, 0b01010, "urshl", VectorsAndD>;
defm SQRSHL : Same<0, 0b01011, "sqrshl", AllShapes>;
defm UQRSHL : Same<1, 0b01011, "uqrshl", AllShapes>;
defm SMAX : Same<0, 0b01100, "smax", VectorsBHS>;
defm UMAX : Same<1, 0b01100, "umax", VectorsBHS>;
defm SMIN : Same<0, 0b01101, "smin", VectorsBHS>;
defm UMIN : Same<1, 0b01101, "umin", VectorsBHS>;
defm SABD : Same<0, 0b01110, "sabd", VectorsBHS>;
defm UABD : Same<1, 0b01110, "uabd", VectorsBHS>;
defm SABA : Same<0, 0b01111, "saba", VectorsBHS, keeps=true>;
defm UABA : Same<1, 0b01111, "uaba", VectorsBHS, keeps=true>;
defm ADD : Same<0, 0b10000, "add", VectorsAndD>;
defm SUB : Same<1, 0b10000, "sub", VectorsAndD>;
defm CMTST : Same<0, 0b10001, "cmtst", VectorsAndD>;
defm CMEQ : Same<1, 0b10001, "cmeq", VectorsAndD>;
defm MLA : Same<0, 0b10010, "mla", VectorsBHS, keeps=true>;
defm MLS : Same<1, 0b10010, "mls", VectorsBHS, keeps=true>;
defm MUL : Same<0, 0b10011, "mul", VectorsBHS>;
defm PMUL : Same<1, 0b10011, "pmul", VectorsB>;
defm SMAXP : Same<0, 0b10100, "smaxp", VectorsBHS>;
defm UMAXP : Same<1, 0b10100, "umaxp", VectorsBHS>;
defm SMINP : Same<0, 0b10101, "sminp", VectorsBHS>;
defm UMINP : Same<1, 0b10101, "uminp", VectorsBHS>;
defm SQDMULH : Same<0, 0b10110, "sqdmulh", ShapesHS>;
defm SQRDMULH : Same<1, 0b10110, "sqrdmulh", ShapesHS>;
defm ADDP : Same<0, 0b10111, "addp", Vectors>;

// These have no element size, so its field chooses the operation.
multiclass Bitwise<bit u, bits<2> opcode, string mnemonic, bit keeps = false> {
  foreach s = VectorsB in def s.name : ThreeSame<s, u, 0b00011, mnemonic, keeps> { let Inst{23-22} = opcode; }
}

defm AND : Bitwise<0, 0b00, "and">;
defm BIC : Bitwise<0, 0b01, "bic">;
defm ORR : Bitwise<0, 0b10, "orr">;
defm ORN : Bitwise<0, 0b11, "orn">;
defm EOR : Bitwise<1, 0b00, "eor">;
defm BSL : Bitwise<1, 0b01, "bsl", keeps=true>;
defm BIT : Bitwise<1, 0b10, "bit", keeps=true>;
defm BIF : Bitwise<1, 0b11, "bif", keeps=true>;

foreach s = Vectors # [V1D] in
  def : SimdAlias<"mov\t$Rd" # s.arrangement # ", $Rn" # s.arrangement,
                  (!cast<Instruction>(!if(s.q, "ORRv16i8", "ORRv8i8")) $Rd, $Rn, $Rn), !eq(s.size, 0)>;

// Floating point needs one bit of the size field, and the opcode's first bit takes the other.
multiclass FloatSame<bit u, bits<4> opcode, string mnemonic, list<Shape> shapes, bit keeps = false,
                     string converse = ""> {
  foreach s = shapes in {
    defvar name = NAME # !if(s.scalar, !cast<string>(s.element_bits), s.float_name);
    def name : ThreeSame<s, u, {0b11, opcode{2-0}}, mnemonic, keeps> {
      let Inst{23} = opcode{3};
      let mayRaiseFPException = true;
    }
    if !not(!empty(converse)) then def : ConverseAlias<converse, s, name>;
  }
}

defm FMAXNM : FloatSame<0, 0b0000, "fmaxnm", VectorsSD>;
defm FMAXNMP : FloatSame<1, 0b0000, "fmaxnmp", VectorsSD>;
defm FMLA : FloatSame<0, 0b0001, "fmla", VectorsSD, keeps=true>;
defm FADD : FloatSame<0, 0b0010, "fadd", VectorsSD>;
defm FADDP : FloatSame<1, 0b0010, "faddp", VectorsSD>;
defm FMULX : FloatSame<0, 0b0011, "fmulx", ShapesSD>;
defm FMUL : FloatSame<1, 0b0011, "fmul", VectorsSD>;
defm FCMEQ : FloatSame<0, 0b0100, "fcmeq", ShapesSD>;
defm FCMGE : FloatSame<1, 0b0100, "fcmge", ShapesSD, converse="fcmle">;
defm FACGE : FloatSame<1, 0b0101, "facge", ShapesSD, converse="facle">;
defm FMAX : FloatSame<0, 0b0110, "fmax", VectorsSD>;
defm FMAXP : FloatSame<1, 0b0110, "fmaxp", VectorsSD>;
defm FRECPS : FloatSame<0, 0b0111, "frecps", ShapesSD>;
defm FDIV : FloatSame<1, 0b0111, "fdiv", VectorsSD>;
defm FMINNM : FloatSame<0, 0b1000, "fminnm", VectorsSD>;
defm FMINNMP : FloatSame<1, 0b1000, "fminnmp", VectorsSD>;
defm FMLS : FloatSame<0, 0b1001, "fmls", VectorsSD, keeps=true>;
defm FSUB : FloatSame<0, 0b1010, "fsub", VectorsSD>;
defm FABD : FloatSame<1, 0b1010, "fabd", ShapesSD>;
defm FCMGT : FloatSame<1, 0b1100, "fcmgt", ShapesSD, converse="fcmlt">;
defm FACGT : FloatSame<1, 0b1101, "facgt", ShapesSD, converse="faclt">;
defm FMIN : FloatSame<0, 0b1110, "fmin", VectorsSD>;
defm FMINP : FloatSame<1, 0b1110, "fminp", VectorsSD>;
defm FRSQRTS : FloatSame<0, 0b1111, "frsqrts", ShapesSD>;

// Operands of two element sizes. `s` is the narrower shape.

class ThreeDifferent<Shape s, bit u, bits<4> opcode, string mnemonic, Shape result, Shape first, Shape second,
                     bit keeps = false>
    : ThreeRegister<s, u, result, keeps, first, second, mnemonic # s.half> {
  let Inst{15-10} = {opcode, 0b00};
}

multiclass Long<bit u, bits<4> opcode, string mnemonic, list<Shape> shapes, bit keeps = false> {
  foreach s = shapes in
    def !if(s.scalar, "i" # s.element_bits, s.name # "_" # s.wide.name)
        : ThreeDifferent<s, u, opcode, mnemonic, s.wide, s, s, keeps>;
}

multiclass Wide<bit u, bits<4> opcode, string mnemonic> {
  foreach s = VectorsBHS in def s.name # "_" # s.wide.name : ThreeDifferent<s, u, opcode, mnemonic, s.wide, s.wide, s>;
}

multiclass HighNarrow<bit u, bits<4> opcode, string mnemonic> {
  foreach s = VectorsBHS in
    def s.wide.name # "_" # s.name : ThreeDifferent<s, u, opcode, mnemonic, s, s.wide, s.wide, s.is_upper>;
}

defm SADDL : Long<0, 0b0000, "saddl", VectorsBHS>;
defm UADDL : Long<1, 0b0000, "uaddl", VectorsBHS>;
defm SSUBL : Long<0, 0b0010, "ssubl", VectorsBHS>;
defm USUBL : Long<1, 0b0010, "usubl", VectorsBHS>;
defm SABAL : Long<0, 0b0101, "sabal", VectorsBHS, keeps=true>;
defm UABAL : Long<1, 0b0101, "uabal", VectorsBHS, keeps=true>;
defm SABDL : Long<0, 0b0111, "sabdl", VectorsBHS>;
defm UABDL : Long<1, 0b0111, "uabdl", VectorsBHS>;
defm SMLAL : Long<0, 0b1000, "smlal", VectorsBHS, keeps=true>;
defm UMLAL : Long<1, 0b1000, "umlal", VectorsBHS, keeps=true>;
defm SQDMLAL : Long<0, 0b1001, "sqdmlal", ShapesHS, keeps=true>;
defm SMLSL : Long<0, 0b1010, "smlsl", VectorsBHS, keeps=true>;
defm UMLSL : Long<1, 0b1010, "umlsl", VectorsBHS, keeps=true>;
defm SQDMLSL : Long<0, 0b1011, "sqdmlsl", ShapesHS, keeps=true>;
defm SMULL : Long<0, 0b1100, "smull", VectorsBHS>;
defm UMULL : Long<1, 0b1100, "umull", VectorsBHS>;
defm SQDMULL : Long<0, 0b1101, "sqdmull", ShapesHS>;

defm SADDW : Wide<0, 0b0001, "saddw">;
defm UADDW : Wide<1, 0b0001, "uaddw">;
defm SSUBW : Wide<0, 0b0011, "ssubw">;
defm USUBW : Wide<1, 0b0011, "usubw">;

defm ADDHN : HighNarrow<0, 0b0100, "addhn">;
defm RADDHN : HighNarrow<1, 0b0100, "raddhn">;
defm SUBHN : HighNarrow<0, 0b0110, "subhn">;
defm RSUBHN : HighNarrow<1, 0b0110, "rsubhn">;

foreach s = VectorsB # [V1D, V2D] in let Predicates = [!if(!eq(s.size, 0), HasNEON, HasAES)] in
  def PMULL # s.name : ThreeDifferent<s, 0, 0b1110, "pmull", s.wide, s, s>;

// Rearrangements.

multiclass Permute<bits<3> opcode, string mnemonic> {
  foreach s = Vectors in def s.name : ThreeRegister<s, 0, s, false, s, s, mnemonic> {
    let Inst{21} = 0;
    let Inst{15-10} = {0, opcode, 0b10};
  }
}

defm UZP1 : Permute<0b001, "uzp1">;
defm TRN1 : Permute<0b010, "trn1">;
defm ZIP1 : Permute<0b011, "zip1">;
defm UZP2 : Permute<0b101, "uzp2">;
defm TRN2 : Permute<0b110, "trn2">;
defm ZIP2 : Permute<0b111, "zip2">;

def extract_position64 : UImm<4> { let Max = 7; }

foreach s = VectorsB in
  def EXT # s.name : SimdOn<s, 1, s, false, s, "ext", (ins s.reg:$Rm, !if(s.q, imm0_15, extract_position64):$position),
                            ", $Rm" # s.arrangement # ", $position"> {
    bits<5> Rm;
    bits<4> position;
    let Inst{24-10} = {0b0000, Rm, 0, position, 0};
  }

// Where an index is past the table, the result is zero, or is kept.
multiclass TableLookup<bit keeps, string mnemonic> {
  foreach s = VectorsB in foreach extra = 0...3 in {
    defvar table = RegisterList<!add(extra, 1), true>;
    def s.name # table.word : Simd<s, 0, s.reg, keeps, (ins table.reg:$Rn, s.reg:$Rm), mnemonic,
                                   "$Rd" # s.arrangement # ", $Rn.16b, $Rm" # s.arrangement> {
      bits<5> Rn;
      bits<5> Rm;
      let Inst{24-15} = {0b0000, Rm, 0};
      let Inst{14-13} = extra;
      let Inst{12-5} = {keeps, 0b00, Rn};
    }
  }
}

defm TBL : TableLookup<false, "tbl">;
defm TBX : TableLookup<true, "tbx">;
