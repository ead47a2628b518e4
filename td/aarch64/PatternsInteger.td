// Constants, addresses, arithmetic and logic.

def : Pat<(i32 imm:$value), (MOVi32imm $value)>;
def : Pat<(i64 imm:$value), (MOVi64imm $value)>;
def : Pat<(i64 globaladdr:$symbol), (MOVaddr $symbol)>;
def : Pat<(i64 frameindex:$slot), (FRAMEaddr $slot, 0)>;
def : Pat<(add frameindex:$slot, addsub_imm:$offset), (FRAMEaddr $slot, $offset)>;

// An operation whose second source may be shifted on its way in.
multiclass ShiftedSource<SDPatternOperator operation, string stem, Width w, list<SDNode> shifts = [shl, srl, sra]> {
  defvar instruction = Sized<stem, w, "rs">.I;
  def : Pat<(operation w.gpr:$a, w.gpr:$b), (instruction $a, $b, 0)>;
  foreach kind = !range(shifts) in {
    defvar shift = shifts[kind];
    def : Pat<(operation w.gpr:$a, (shift w.gpr:$b, ShiftAmount<w>:$amount)),
              (instruction $a, $b, (Compute<"Imm | " # !shl(kind, 6)> $amount))>;
  }
}

class WithComplement<SDNode operation, PatFrag complement = not>
    : PatFrag<(ops node:$a, node:$b), (operation node:$a, (complement node:$b))>;

multiclass AddOrSubtract<SDNode operation, string stem, string opposite> {
  foreach w = Widths in {
    defm : ShiftedSource<operation, stem, w>;
    foreach c = AddedConstants in {
      defvar instruction = Sized<!if(c.negated, opposite, stem), w, "ri">.I;
      defvar encode = c.encode;
      // Zero is its own negation, and the plain form has it already.
      def : GuardedPat<(operation w.gpr:$a, c.constant:$value), !if(!or(c.negated, c.shift), "value != 0", ""),
                       (instruction $a, (encode $value), c.shift)>;
    }
  }

  defvar extended = !cast<Instruction>(stem # "Xrx");
  foreach extension = [zext, sext] in {
    defvar kind = !shl(!if(!eq(extension, zext), 2, 6), 3);  // uxtw or sxtw
    def : Pat<(operation GPR64:$a, (extension GPR32:$b)), (extended $a, $b, kind)>;
    def : Pat<(operation GPR64:$a, (shl (extension GPR32:$b), extend_amount:$amount)),
              (extended $a, $b, (Compute<"Imm | " # kind> $amount))>;
  }

  defvar narrow = !cast<Instruction>(stem # "Wrx");
  foreach size = [0, 1] in {  // a byte or a halfword
    defvar bits_ = !shl(8, size);
    def : Pat<(operation GPR32:$a, (and GPR32:$b, !sub(!shl(1, bits_), 1))), (narrow $a, $b, !shl(size, 3))>;
    def : Pat<(operation GPR32:$a, (sext_inreg GPR32:$b, bits_)), (narrow $a, $b, !shl(!add(4, size), 3))>;
  }
}

defm : AddOrSubtract<add, "ADD", "SUB">;
defm : AddOrSubtract<sub, "SUB", "ADD">;

multiclass BitwiseRules<SDNode operation, string stem, string complementStem> {
  foreach w = Widths in {
    defm : ShiftedSource<operation, stem, w, [shl, srl, sra, rotr]>;
    defm : ShiftedSource<WithComplement<operation>, complementStem, w>;
    defvar instruction = Sized<stem, w, "ri">.I;
    def : Pat<(operation w.gpr:$a, !cast<Operand>("logical_imm" # w.size):$mask),
              (instruction $a, (Compute<"Imm & mask(" # w.size # ")"> $mask))>;
  }
}

defm : BitwiseRules<and, "AND", "BIC">;
defm : BitwiseRules<or, "ORR", "ORN">;
defm : BitwiseRules<xor, "EOR", "EON">;

foreach w = Widths in {
  defvar R = w.gpr;
  defvar ORN = Sized<"ORN", w, "rs">.I;
  defvar MADD = Sized<"MADD", w, "rrr">.I;
  defvar MSUB = Sized<"MSUB", w, "rrr">.I;
  defvar UDIV = Sized<"UDIV", w, "r">.I;
  defvar SDIV = Sized<"SDIV", w, "r">.I;
  defvar CLZ = Sized<"CLZ", w, "r">.I;
  defvar RBIT = Sized<"RBIT", w, "r">.I;
  defvar REV = Sized<"REV", w, "r">.I;

  def : Pat<(not R:$a), (ORN w.zero, $a, 0)>;
  def : Pat<(mul R:$a, R:$b), (MADD $a, $b, w.zero)>;
  def : Pat<(add R:$c, (mul R:$a, R:$b)), (MADD $a, $b, $c)>;
  def : Pat<(sub R:$c, (mul R:$a, R:$b)), (MSUB $a, $b, $c)>;
  def : Pat<(udiv R:$a, R:$b), (UDIV $a, $b)>;
  def : Pat<(sdiv R:$a, R:$b), (SDIV $a, $b)>;
  def : Pat<(urem R:$a, R:$b), (MSUB (UDIV $a, $b), $b, $a)>;
  def : Pat<(srem R:$a, R:$b), (MSUB (SDIV $a, $b), $b, $a)>;
  def : Pat<(ctlz R:$a), (CLZ $a)>;
  def : Pat<(cttz R:$a), (CLZ (RBIT $a))>;
  def : Pat<(bitreverse R:$a), (RBIT $a)>;
  def : Pat<(bswap R:$a), (REV $a)>;

  // A negative dividend is first raised by one less than the divisor, so that the shift rounds towards zero.
  defvar ADD = Sized<"ADD", w, "rs">.I;
  defvar SBFM = Sized<"SBFM", w, "ri">.I;
  defvar top = !sub(w.size, 1);
  def : Pat<(sdiv R:$a, PowerOfTwo<w>:$divisor),
            (SBFM (ADD $a, (SBFM $a, top, top), (Compute<"64 | (" # w.size # " - ctz(Imm))"> $divisor)),
                  (Compute<"ctz(Imm)"> $divisor), top)>;

  defvar OneMore = ImmLeaf<R.RegTypes[0], "popcount(Imm - 1) == 1 && Imm > 2 && clz(Imm) > " # !sub(64, w.size)>;
  def : Pat<(mul R:$a, OneMore:$factor), (ADD $a, $a, (Compute<"ctz(Imm - 1)"> $factor))>;
}

// A product of two values that are known to fit in 32 bits. `factors` are those values as W registers.
multiclass LongMultiply<dag product, dag factors, string sign> {
  defvar madd = !cast<Instruction>(sign # "MADDLrrr");
  defvar msub = !cast<Instruction>(sign # "MSUBLrrr");
  def : Pat<(i64 product), !setdagop(!con(factors, (ins XZR)), madd)>;
  def : Pat<(add GPR64:$c, product), !setdagop(!con(factors, (ins $c)), madd)>;
  def : Pat<(sub GPR64:$c, product), !setdagop(!con(factors, (ins $c)), msub)>;
}
def LowHalf : OutPatFrag<(ops node:$value), (i32 (COPY $value))>;
def AsW : OutPatFrag<(ops node:$value), (MOVi32imm (Compute<"Imm & mask(32)"> $value))>;
def unsigned32 : ImmLeaf<i64, "Imm <= mask(32)">;
def signed32 : ImmLeaf<i64, "Imm + 0x80000000 <= mask(32)">;
defvar LowWord = 0xffffffff;
defm : LongMultiply<(mul (zext GPR32:$a), (zext GPR32:$b)), (ins $a, $b), "U">;
defm : LongMultiply<(mul (sext GPR32:$a), (sext GPR32:$b)), (ins $a, $b), "S">;
defm : LongMultiply<(mul (zext GPR32:$a), unsigned32:$b), (ins $a, (AsW $b)), "U">;
defm : LongMultiply<(mul (sext GPR32:$a), signed32:$b), (ins $a, (AsW $b)), "S">;
defm : LongMultiply<(mul (and GPR64:$a, LowWord), (and GPR64:$b, LowWord)), (ins (LowHalf $a), (LowHalf $b)), "U">;
defm : LongMultiply<(mul (and GPR64:$a, LowWord), (srl GPR64:$b, 32)),
                    (ins (LowHalf $a), (LowHalf (UBFMXri $b, 32, 63))), "U">;
def : Pat<(mulhu GPR64:$a, GPR64:$b), (UMULHrr $a, $b)>;
def : Pat<(mulhs GPR64:$a, GPR64:$b), (SMULHrr $a, $b)>;

foreach checksum = [crc32, crc32c] in foreach size = 0...3 in {
  defvar instruction = !cast<Instruction>(!if(!eq(checksum, crc32), "CRC32", "CRC32C") # !substr("BHWX", size, 1) # "rr");
  def : Pat<(checksum GPR32:$sum, !if(!eq(size, 3), GPR64, GPR32):$data, !shl(1, size)), (instruction $sum, $data)>;
}

// An instruction that writes a W register clears the upper half of its X register.
def : Pat<(i32 (trunc GPR64:$a)), (COPY $a)>;
def : Pat<(i64 (anyext GPR32:$a)), (COPY $a)>;
def : Pat<(i64 (zext GPR32:$a)), (COPY (ORRWrs WZR, $a, 0))>;
