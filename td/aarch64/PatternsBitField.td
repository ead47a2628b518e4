// Shifts, rotations and bit fields.

class LowMask<Width w> : ImmLeaf<w.gpr.RegTypes[0], "Imm != 0 && (Imm & (Imm + 1)) == 0 && clz(Imm) > " # !sub(64, w.size)>;

def WidenW : OutPatFrag<(ops node:$value), (i64 (COPY $value))>;

// The instruction takes its amount modulo the width, so a mask that does the same is left out.
multiclass ShiftByRegister<SDNode operation, string stem, Width w> {
  defvar instruction = Sized<stem, w, "r">.I;
  def : Pat<(operation w.gpr:$a, w.gpr:$amount), (instruction $a, $amount)>;
  def : Pat<(operation w.gpr:$a, (and w.gpr:$amount, !sub(w.size, 1))), (instruction $a, $amount)>;
}

foreach w = Widths in {
  defvar R = w.gpr;
  defvar Amount = ShiftAmount<w>;
  defvar top = !sub(w.size, 1);
  defvar UBFM = Sized<"UBFM", w, "ri">.I;
  defvar SBFM = Sized<"SBFM", w, "ri">.I;
  defvar EXTR = Sized<"EXTR", w, "rri">.I;
  defvar Negated = Compute<"-Imm & " # top>;
  defvar Modulo = Compute<"Imm & " # top>;

  defm : ShiftByRegister<shl, "LSLV", w>;
  defm : ShiftByRegister<srl, "LSRV", w>;
  defm : ShiftByRegister<sra, "ASRV", w>;
  defm : ShiftByRegister<rotr, "RORV", w>;

  def : Pat<(shl R:$a, Amount:$n), (UBFM $a, (Negated $n), (Compute<"~Imm & " # top> $n))>;
  def : Pat<(srl R:$a, Amount:$n), (UBFM $a, $n, top)>;
  def : Pat<(sra R:$a, Amount:$n), (SBFM $a, $n, top)>;
  def : Pat<(rotr R:$a, imm:$n), (EXTR $a, $a, (Modulo $n))>;
  def : Pat<(fshr R:$high, R:$low, imm:$n), (EXTR $high, $low, (Modulo $n))>;
  def : Pat<(sext_inreg R:$a, timm:$width), (SBFM $a, 0, (Compute<"Imm - 1"> $width))>;

  // Fields that are moved to the bottom, and from it.
  defvar Last = Compute<"lsb + width - 1", ["lsb", "width"]>;
  defvar Ones = Compute<"popcount(Imm)">;
  defvar fits = "lsb + popcount(ones) <= " # w.size;
  def : GuardedPat<(and (srl R:$a, Amount:$lsb), LowMask<w>:$ones), fits, (UBFM $a, $lsb, (Last $lsb, (Ones $ones)))>;
  def : GuardedPat<(shl (and R:$a, LowMask<w>:$ones), Amount:$lsb), fits,
                   (UBFM $a, (Negated $lsb), (Compute<"popcount(Imm) - 1"> $ones))>;
  foreach right = [srl, sra] in
    def : GuardedPat<(sext_inreg (right R:$a, Amount:$lsb), timm:$width), "lsb + width <= " # w.size,
                     (SBFM $a, $lsb, (Last $lsb, $width))>;
  def : Pat<(sra (shl R:$a, Amount:$left), Amount:$right),
            (SBFM $a, (Compute<"(right - left) & " # top, ["left", "right"]> $left, $right),
                  (Compute<"~Imm & " # top> $left))>;

  // Fields that replace others. `kept` masks the bits of the first value that stay.
  defvar BFM = Sized<"BFM", w, "ri">.I;
  def : GuardedPat<(or (and R:$a, imm:$kept), (and R:$b, LowMask<w>:$ones)), "kept == ~ones",
                   (BFM $a, $b, 0, (Compute<"popcount(Imm) - 1"> $ones))>;
  def : GuardedPat<(or (and R:$a, imm:$kept), (and (shl R:$b, Amount:$lsb), imm:$field)),
                   "kept == ~field && field != 0 && ctz(field) == lsb && ((field + (1 << lsb)) & field) == 0",
                   (BFM $a, $b, (Negated $lsb), (Compute<"popcount(Imm & mask(" # w.size # ")) - 1"> $field))>;
}

def : Pat<(i64 (sext GPR32:$a)), (SBFMXri (WidenW $a), 0, 31)>;
def : Pat<(i64 (sext (sext_inreg GPR32:$a, timm:$width))), (SBFMXri (WidenW $a), 0, (Compute<"Imm - 1"> $width))>;
def : Pat<(i64 (shl (sext GPR32:$a), imm0_31:$n)), (SBFMXri (WidenW $a), (Compute<"-Imm & 63"> $n), 31)>;
def : Pat<(i64 (shl (zext GPR32:$a), imm0_31:$n)), (UBFMXri (WidenW $a), (Compute<"-Imm & 63"> $n), 31)>;
