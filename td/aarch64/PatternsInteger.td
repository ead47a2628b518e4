// Constants, addresses, arithmetic and logic.

def : Pat<(i32 imm:$value), (MOVi32imm $value)>;
def : Pat<(i64 imm:$value), (MOVi64imm $value)>;
def : Pat<(i64 globaladdr:$symbol), (MOVaddr $symbol)>;
def : Pat<(i64 frameindex:$slot), (FRAMEaddr $slot, 0)>;
def : Pat<(add frameindex:$slot, addsub_imm:$offset), (FRAMEaddr $slot, $offset)>;

// An operation whose second source may be shifted on its way in.
multiclass ShiftedSource<SDPatternOperator operation, string stem, Width w> {
  defvar instruction = Sized<stem, w, "rs">.I;
  defvar shifts = [shl, srl, sra];
  def : Pat<(operation w.gpr:$a, w.gpr:$b), (instruction $a, $b, 0)>;
  foreach kind = !range(shifts) in {
    defvar shift = shifts[kind];
    def : Pat<(operation w.gpr:$a, (shift w.gpr:$b, ShiftAmount<w>:$amount)),
              (instruction $a, $b, (Compute<"Imm | " # !shl(kind, 6)> $amount))>;
  }
}

class WithComplement<SDNode operation> : PatFrag<(ops node:$a, node:$b), (operation node:$a, (not node:$b))>;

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
}

defm : AddOrSubtract<add, "ADD", "SUB">;
defm : AddOrSubtract<sub, "SUB", "ADD">;

multiclass BitwiseRules<SDNode operation, string stem, string complementStem> {
  foreach w = Widths in {
    defm : ShiftedSource<operation, stem, w>;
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
}

multiclass LongMultiply<SDNode extension, Instruction madd, Instruction msub> {
  defvar product = (mul (i64 (extension GPR32:$a)), (extension GPR32:$b));
  def : Pat<product, (madd $a, $b, XZR)>;
  def : Pat<(add GPR64:$c, product), (madd $a, $b, $c)>;
  def : Pat<(sub GPR64:$c, product), (msub $a, $b, $c)>;
}

defm : LongMultiply<zext, UMADDLrrr, UMSUBLrrr>;
defm : LongMultiply<sext, SMADDLrrr, SMSUBLrrr>;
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
