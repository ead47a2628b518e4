// Operations on one, two and three registers, and those that depend on a condition.

class OneSource<Width w, bits<6> opcode, string mnemonic>
    : A64<(outs w.gpr:$Rd), (ins w.gpr:$Rn), mnemonic, "$Rd, $Rn">, Sched<[WriteI, ReadI]> {
  bits<5> Rd;
  bits<5> Rn;
  let Inst = {w.sf, 0b101101011000000, opcode, Rn, Rd};
}

foreach w = Widths in {
  def RBIT # w.suffix # r : OneSource<w, 0b000000, "rbit">;
  def REV16 # w.suffix # r : OneSource<w, 0b000001, "rev16">;
  def REV # w.suffix # r : OneSource<w, {0b00001, w.sf}, "rev">;
  def CLZ # w.suffix # r : OneSource<w, 0b000100, "clz">;
  def CLS # w.suffix # r : OneSource<w, 0b000101, "cls">;
}
def REV32Xr : OneSource<Width64, 0b000010, "rev32">;
def : ParseAlias<"rev64\t$Rd, $Rn", (REVXr $Rd, $Rn)>;

// `w` is the width of the second source.
class TwoSource<Width w, bits<6> opcode, string mnemonic, RegisterClass result = w.gpr>
    : A64<(outs result:$Rd), (ins result:$Rn, w.gpr:$Rm), mnemonic, "$Rd, $Rn, $Rm"> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  let Inst = {w.sf, 0b0011010110, Rm, opcode, Rn, Rd};
}

multiclass VariableShift<bits<2> kind, string mnemonic> {
  foreach w = Widths in {
    def w.suffix # r : TwoSource<w, {0b0010, kind}, mnemonic>, Sched<[WriteIS, ReadI]>;
    def : ParseAlias<mnemonic # "v\t$Rd, $Rn, $Rm", (!cast<Instruction>(NAME # w.suffix # "r") $Rd, $Rn, $Rm)>;
  }
}

defm LSLV : VariableShift<0b00, "lsl">;
defm LSRV : VariableShift<0b01, "lsr">;
defm ASRV : VariableShift<0b10, "asr">;
defm RORV : VariableShift<0b11, "ror">;

foreach w = Widths in let SchedRW = [!if(w.sf, WriteID64, WriteID32), ReadID, ReadID] in {
  def UDIV # w.suffix # r : TwoSource<w, 0b000010, "udiv">;
  def SDIV # w.suffix # r : TwoSource<w, 0b000011, "sdiv">;
}

class ChecksumOf<bit castagnoli, bits<2> size, string mnemonic>
    : TwoSource<!if(!eq(size, 3), Width64, Width32), {0b010, castagnoli, size}, mnemonic, GPR32>,
      Sched<[WriteISReg, ReadI, ReadISReg]>, Requires<[HasCRC]>;

multiclass Checksum<bit castagnoli, string mnemonic> {
  foreach size = 0...3 in {
    defvar letter = !substr("BHWX", size, 1);
    def letter # rr : ChecksumOf<castagnoli, size, mnemonic # !tolower(letter)>;
  }
}

defm CRC32 : Checksum<0, "crc32">;
defm CRC32C : Checksum<1, "crc32c">;

class MultiplyAdd<Width w, bits<3> opcode, bit isSub, RegisterClass factor, string mnemonic>
    : A64<(outs w.gpr:$Rd), (ins factor:$Rn, factor:$Rm, w.gpr:$Ra), mnemonic, "$Rd, $Rn, $Rm, $Ra">,
      Sched<[!if(!eq(factor, GPR64), WriteIM64, WriteIM32), ReadIM, ReadIM, ReadIMA]> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  bits<5> Ra;
  let Inst = {w.sf, 0b0011011, opcode, Rm, isSub, Ra, Rn, Rd};
}

// `product` is the mnemonic when the addend is zero.
multiclass Multiply<Width w, bits<3> opcode, bit isSub, RegisterClass factor, string mnemonic, string product> {
  def rrr : MultiplyAdd<w, opcode, isSub, factor, mnemonic>;
  def : InstAlias<product # "\t$Rd, $Rn, $Rm", (!cast<Instruction>(NAME # "rrr") $Rd, $Rn, $Rm, w.zero)>;
}

foreach w = Widths in {
  defm MADD # w.suffix : Multiply<w, 0b000, 0, w.gpr, "madd", "mul">;
  defm MSUB # w.suffix : Multiply<w, 0b000, 1, w.gpr, "msub", "mneg">;
}
defm SMADDL : Multiply<Width64, 0b001, 0, GPR32, "smaddl", "smull">;
defm SMSUBL : Multiply<Width64, 0b001, 1, GPR32, "smsubl", "smnegl">;
defm UMADDL : Multiply<Width64, 0b101, 0, GPR32, "umaddl", "umull">;
defm UMSUBL : Multiply<Width64, 0b101, 1, GPR32, "umsubl", "umnegl">;

class MultiplyHigh<bit isUnsigned, string mnemonic>
    : A64<(outs GPR64:$Rd), (ins GPR64:$Rn, GPR64:$Rm), mnemonic, "$Rd, $Rn, $Rm">, Sched<[WriteIM64, ReadIM, ReadIM]> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  let Inst = {0b10011011, isUnsigned, 0b10, Rm, 0, 0b11111, Rn, Rd};
  let SoftFail{14-10} = 0b11111;
}

def SMULHrr : MultiplyHigh<0, "smulh">;
def UMULHrr : MultiplyHigh<1, "umulh">;

class ConditionalSelect<Width w, bit inverts, bit increments, string mnemonic>
    : A64<(outs w.gpr:$Rd), (ins w.gpr:$Rn, w.gpr:$Rm, ccode:$cond), mnemonic, "$Rd, $Rn, $Rm, $cond">,
      Sched<[WriteI, ReadI, ReadI]> {
  bits<5> Rd;
  bits<5> Rn;
  bits<5> Rm;
  bits<4> cond;
  let Inst = {w.sf, inverts, 0b011010100, Rm, cond, 0, increments, Rn, Rd};
  let Uses = [NZCV];
}

// These name the condition under which the second source is chosen.
class InvertedAlias<string syntax, string instruction, dag sources, int priority = 1>
    : InstAlias<syntax # ", $when",
                !setdagop(!con((ins $Rd), sources, (ins "when ^ 1")), !cast<Instruction>(instruction)), priority> {
  let TextOperands = [TextOperand<"when", invertible_ccode, "cond ^ 1">];
}

class ConditionalCompare<Width w, bit isSub, bit isImmediate, string mnemonic>
    : A64<(outs), (ins w.gpr:$Rn, !if(isImmediate, !cast<DAGOperand>(imm0_31), w.gpr):$Rm, imm0_15:$nzcv, ccode:$cond),
          mnemonic, "$Rn, $Rm, $nzcv, $cond">,
      Sched<[WriteI, ReadI, ReadI]> {
  bits<5> Rn;
  bits<5> Rm;
  bits<4> nzcv;
  bits<4> cond;
  let Inst = {w.sf, isSub, 0b111010010, Rm, cond, isImmediate, 0, Rn, 0, nzcv};
  let Uses = [NZCV];
  let Defs = [NZCV];
}

foreach w = Widths in {
  def CSEL # w.suffix # r : ConditionalSelect<w, 0, 0, "csel">;
  def CSINC # w.suffix # r : ConditionalSelect<w, 0, 1, "csinc">;
  def CSINV # w.suffix # r : ConditionalSelect<w, 1, 0, "csinv">;
  def CSNEG # w.suffix # r : ConditionalSelect<w, 1, 1, "csneg">;

  def : InvertedAlias<"cset\t$Rd", "CSINC" # w.suffix # "r", (ins w.zero, w.zero), 2>;
  def : InvertedAlias<"csetm\t$Rd", "CSINV" # w.suffix # "r", (ins w.zero, w.zero), 2>;
  def : InvertedAlias<"cinc\t$Rd, $Rn", "CSINC" # w.suffix # "r", (ins $Rn, $Rn)>;
  def : InvertedAlias<"cinv\t$Rd, $Rn", "CSINV" # w.suffix # "r", (ins $Rn, $Rn)>;
  def : InvertedAlias<"cneg\t$Rd, $Rn", "CSNEG" # w.suffix # "r", (ins $Rn, $Rn)>;

  def CCMN # w.suffix # r : ConditionalCompare<w, 0, 0, "ccmn">;
  def CCMN # w.suffix # i : ConditionalCompare<w, 0, 1, "ccmn">;
  def CCMP # w.suffix # r : ConditionalCompare<w, 1, 0, "ccmp">;
  def CCMP # w.suffix # i : ConditionalCompare<w, 1, 1, "ccmp">;
}
