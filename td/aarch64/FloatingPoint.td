// Scalar floating point.

class Precision<string letter, int size_, bits<2> type_> {
  // The H, S or D in a record's name.
  string suffix = letter;
  int size = size_;
  bits<2> type = type_;
  RegisterClass fpr = !cast<RegisterClass>("FPR" # size_);
}

def HalfPrecision : Precision<"H", 16, 0b11>;
def SinglePrecision : Precision<"S", 32, 0b00>;
def DoublePrecision : Precision<"D", 64, 0b01>;
// Armv8.0 converts to and from half precision, but does not compute in it.
defvar Precisions = [SinglePrecision, DoublePrecision];

// A sign, three bits of exponent around that of 1.0, and four bits of fraction.
class FloatImm<int size, int fractionBits> : FunctionCodec<8, ""> {
  let Value = "let byte = zext(field, 64); let low = " # !sub(fractionBits, 4) # "; let size = " # size # [{;
    ((byte & 0x80) << (size - 8)) | ((1 << (size - 2)) - ((byte & 0x40) << low)) | ((byte & 0x3f) << low)
  }];
  let ValueBits = size;
  let Format = "#%.8f";
  let Expected = "a floating-point constant n/16 * 2^r or its negative, with n in [16, 31] and r in [-3, 4]";
}
def fpimm32 : FloatImm<32, 23>;
def fpimm64 : FloatImm<64, 52>;

// A count of bits from 1 to `most`, stored as its distance below the first number that the field cannot hold.
class CountDown<int fieldBits, int most>
    : FunctionCodec<fieldBits, !cast<string>(!shl(1, fieldBits)) # " - zext(field, 64)"> {
  let Valid = Value # " <= " # most;
  let Expected = "an integer in [1, " # most # "]";
}
def fixed_point32 : CountDown<6, 32>;
def fixed_point64 : CountDown<6, 64>;

class Float<Precision p, SchedWrite write, dag outputs, dag inputs, string mnemonic, string operands>
    : A64<outputs, inputs, mnemonic, operands>, Sched<[write]>, Requires<[HasFPARMv8]> {
  let Inst{31-21} = {0b00011110, p.type{1-0}, 1};
  let mayRaiseFPException = true;
}

class FloatOneSource<Precision p, bits<6> opcode, SchedWrite write, string mnemonic, Precision result = p>
    : Float<p, write, (outs result.fpr:$Rd), (ins p.fpr:$Rn), mnemonic, "$Rd, $Rn"> {
  bits<5> Rd;
  bits<5> Rn;
  let Inst{20-0} = {opcode, 0b10000, Rn, Rd};
}

foreach p = Precisions in {
  let mayRaiseFPException = false in {
    let isMoveReg = true in def FMOV # p.suffix # r : FloatOneSource<p, 0b000000, WriteF, "fmov">;
    def FABS # p.suffix # r : FloatOneSource<p, 0b000001, WriteF, "fabs">;
    def FNEG # p.suffix # r : FloatOneSource<p, 0b000010, WriteF, "fneg">;
  }
  def FSQRT # p.suffix # r : FloatOneSource<p, 0b000011, WriteFDiv, "fsqrt">;
  def FRINTN # p.suffix # r : FloatOneSource<p, 0b001000, WriteF, "frintn">;
  def FRINTP # p.suffix # r : FloatOneSource<p, 0b001001, WriteF, "frintp">;
  def FRINTM # p.suffix # r : FloatOneSource<p, 0b001010, WriteF, "frintm">;
  def FRINTZ # p.suffix # r : FloatOneSource<p, 0b001011, WriteF, "frintz">;
  def FRINTA # p.suffix # r : FloatOneSource<p, 0b001100, WriteF, "frinta">;
  def FRINTX # p.suffix # r : FloatOneSource<p, 0b001110, WriteF, "frintx">;
  def FRINTI # p.suffix # r : FloatOneSource<p, 0b001111, WriteF, "frinti">;
}

foreach to = [HalfPrecision] # Precisions in foreach from = [HalfPrecision] # Precisions in if !ne(to, from) then
  def FCVT # to.suffix # from.suffix # r : FloatOneSource<from, {0b0001, to.type{1-0}}, WriteFCvt, "fcvt", to>;

class FloatTwoSource<Precision p, bits<4> opcode, SchedWrite write, string mnemonic>
    : Float<p, write, (outs p.fpr:$Rd), (ins p.fpr:$Rn, p.fpr:$Rm), mnemonic, "$Rd, $Rn, $Rm"> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  let Inst{20-0} = {Rm, opcode, 0b10, Rn, Rd};
}

class FloatMultiplyAdd<Precision p, bit negatesAddend, bit subtracts, string mnemonic>
    : Float<p, WriteFMul, (outs p.fpr:$Rd), (ins p.fpr:$Rn, p.fpr:$Rm, p.fpr:$Ra), mnemonic, "$Rd, $Rn, $Rm, $Ra"> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  bits<5> Ra;
  let Inst{24} = 1;
  let Inst{21-0} = {negatesAddend, Rm, subtracts, Ra, Rn, Rd};
}

class FloatMoveImmediate<Precision p>
    : Float<p, WriteFImm, (outs p.fpr:$Rd), (ins !cast<Operand>("fpimm" # p.size):$imm), "fmov", "$Rd, $imm"> {
  bits<5> Rd;
  bits<8> imm;
  let Inst{20-0} = {imm, 0b10000000, Rd};
  let mayRaiseFPException = false;
  let isMoveImm = true;
  let isReMaterializable = true;
  let isAsCheapAsAMove = true;
}

class FloatSelect<Precision p>
    : Float<p, WriteF, (outs p.fpr:$Rd), (ins p.fpr:$Rn, p.fpr:$Rm, ccode:$cond), "fcsel", "$Rd, $Rn, $Rm, $cond"> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  bits<4> cond;
  let Inst{20-0} = {Rm, cond, 0b11, Rn, Rd};
  let mayRaiseFPException = false;
  let Uses = [NZCV];
}

foreach p = Precisions in {
  def FMUL # p.suffix # rr : FloatTwoSource<p, 0b0000, WriteFMul, "fmul">;
  def FDIV # p.suffix # rr : FloatTwoSource<p, 0b0001, WriteFDiv, "fdiv">;
  def FADD # p.suffix # rr : FloatTwoSource<p, 0b0010, WriteF, "fadd">;
  def FSUB # p.suffix # rr : FloatTwoSource<p, 0b0011, WriteF, "fsub">;
  def FMAX # p.suffix # rr : FloatTwoSource<p, 0b0100, WriteF, "fmax">;
  def FMIN # p.suffix # rr : FloatTwoSource<p, 0b0101, WriteF, "fmin">;
  def FMAXNM # p.suffix # rr : FloatTwoSource<p, 0b0110, WriteF, "fmaxnm">;
  def FMINNM # p.suffix # rr : FloatTwoSource<p, 0b0111, WriteF, "fminnm">;
  def FNMUL # p.suffix # rr : FloatTwoSource<p, 0b1000, WriteFMul, "fnmul">;

  def FMADD # p.suffix # rrr : FloatMultiplyAdd<p, 0, 0, "fmadd">;
  def FMSUB # p.suffix # rrr : FloatMultiplyAdd<p, 0, 1, "fmsub">;
  def FNMADD # p.suffix # rrr : FloatMultiplyAdd<p, 1, 0, "fnmadd">;
  def FNMSUB # p.suffix # rrr : FloatMultiplyAdd<p, 1, 1, "fnmsub">;

  def FMOV # p.suffix # i : FloatMoveImmediate<p>;
  def FCSEL # p.suffix # rrr : FloatSelect<p>;
}

// Comparisons. Those that signal raise an exception for a quiet NaN too.

class FloatComparison<Precision p, dag inputs, string mnemonic, string operands>
    : Float<p, WriteFCmp, (outs), !con((ins p.fpr:$Rn), inputs), mnemonic, "$Rn, " # operands> {
  bits<5> Rn;
  let Inst{9-5} = Rn;
  let Defs = [NZCV];
}

multiclass FloatCompare<bit signals, string mnemonic> {
  foreach p = Precisions in let isCompare = true in {
    def p.suffix # rr : FloatComparison<p, (ins p.fpr:$Rm), mnemonic, "$Rm"> {
      bits<5> Rm;
      let Inst{20-10} = {Rm, 0b001000};
      let Inst{4-0} = {signals, 0b0000};
    }
    def p.suffix # ri : FloatComparison<p, (ins), mnemonic, "#0.0"> {
      let Inst{20-10} = 0b00000001000;
      let Inst{4-0} = {signals, 0b1000};
      let IgnoredBits{20-16} = 0b11111;
    }
  }
}

class FloatConditionalCompare<Precision p, bit signals, string mnemonic>
    : FloatComparison<p, (ins p.fpr:$Rm, imm0_15:$nzcv, ccode:$cond), mnemonic, "$Rm, $nzcv, $cond"> {
  bits<5> Rm;
  bits<4> nzcv;
  bits<4> cond;
  let Inst{20-10} = {Rm, cond, 0b01};
  let Inst{4-0} = {signals, nzcv};
  let Uses = [NZCV];
}

defm FCMP : FloatCompare<0, "fcmp">;
defm FCMPE : FloatCompare<1, "fcmpe">;
foreach p = Precisions in {
  def FCCMP # p.suffix # rr : FloatConditionalCompare<p, 0, "fccmp">;
  def FCCMPE # p.suffix # rr : FloatConditionalCompare<p, 1, "fccmpe">;
}

// Between the general and the floating-point registers. `opcode` is the rounding mode, then the operation.

class CrossBank<Width w, Precision p, bits<5> opcode, SchedWrite write, dag outputs, dag inputs, string mnemonic,
               string operands = "$Rd, $Rn">
    : Float<p, write, outputs, inputs, mnemonic, operands> {
  bits<5> Rd;
  bits<5> Rn;
  let Inst{31} = w.sf;
  let Inst{20-0} = {opcode, 0b000000, Rn, Rd};
}

class FixedPointConversion<Width w, Precision p, bits<5> opcode, RegisterClass result, RegisterClass source,
                         string mnemonic>
    : CrossBank<w, p, opcode, WriteFCvt, (outs result:$Rd),
               (ins source:$Rn, !cast<Operand>("fixed_point" # w.size):$scale), mnemonic, "$Rd, $Rn, $scale"> {
  bits<6> scale;
  let Inst{21} = 0;
  let Inst{15-10} = scale;
}

// In the names, U is an integer and S a fixed-point number.
multiclass ToInteger<bits<5> opcode, string mnemonic, bit hasFixedPoint = false> {
  foreach w = Widths in foreach p = Precisions in {
    def U # w.suffix # p.suffix # r : CrossBank<w, p, opcode, WriteFCvt, (outs w.gpr:$Rd), (ins p.fpr:$Rn), mnemonic>;
    if hasFixedPoint then def S # w.suffix # p.suffix # ri : FixedPointConversion<w, p, opcode, w.gpr, p.fpr, mnemonic>;
  }
}

multiclass FromInteger<bits<5> opcode, string mnemonic> {
  foreach w = Widths in foreach p = Precisions in {
    def U # w.suffix # p.suffix # ri : CrossBank<w, p, opcode, WriteFCvt, (outs p.fpr:$Rd), (ins w.gpr:$Rn), mnemonic>;
    def S # w.suffix # p.suffix # ri : FixedPointConversion<w, p, opcode, p.fpr, w.gpr, mnemonic>;
  }
}

defm FCVTNS : ToInteger<0b00000, "fcvtns">;
defm FCVTNU : ToInteger<0b00001, "fcvtnu">;
defm SCVTF : FromInteger<0b00010, "scvtf">;
defm UCVTF : FromInteger<0b00011, "ucvtf">;
defm FCVTAS : ToInteger<0b00100, "fcvtas">;
defm FCVTAU : ToInteger<0b00101, "fcvtau">;
defm FCVTPS : ToInteger<0b01000, "fcvtps">;
defm FCVTPU : ToInteger<0b01001, "fcvtpu">;
defm FCVTMS : ToInteger<0b10000, "fcvtms">;
defm FCVTMU : ToInteger<0b10001, "fcvtmu">;
defm FCVTZS : ToInteger<0b11000, "fcvtzs", true>;
defm FCVTZU : ToInteger<0b11001, "fcvtzu", true>;

// The names give the source first.
let mayRaiseFPException = false in foreach w = Widths in {
  defvar p = !if(w.sf, DoublePrecision, SinglePrecision);
  defvar toFloat = "FMOV" # w.suffix # p.suffix # "r";
  def FMOV # p.suffix # w.suffix # r : CrossBank<w, p, 0b00110, WriteFCopy, (outs w.gpr:$Rd), (ins p.fpr:$Rn), "fmov">;
  def toFloat : CrossBank<w, p, 0b00111, WriteFCopy, (outs p.fpr:$Rd), (ins w.gpr:$Rn), "fmov">;
}
let Predicates = [HasFPARMv8] in {
  def : ParseAlias<"fmov\t$Rd, #0.0", (FMOVWSr $Rd, WZR)>;
  def : ParseAlias<"fmov\t$Rd, #0.0", (FMOVXDr $Rd, XZR)>;
}

def QuadPrecision : Precision<"Q", 128, 0b10>;
def upper_lane : UImm<0> {
  let Bias = 1;
  let Format = "%d";
}

let mayRaiseFPException = false in {
  def FMOVDXHighr : CrossBank<Width64, QuadPrecision, 0b01110, WriteFCopy, (outs GPR64:$Rd),
                             (ins V128:$Rn, upper_lane:$lane), "fmov", "$Rd, $Rn.d[$lane]">;
  let Constraints = "$src = $Rd" in
  def FMOVXDHighr : CrossBank<Width64, QuadPrecision, 0b01111, WriteFCopy, (outs V128:$Rd),
                             (ins V128:$src, GPR64:$Rn, upper_lane:$lane), "fmov", "$Rd.d[$lane], $Rn">;
}
