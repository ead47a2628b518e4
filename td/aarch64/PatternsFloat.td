// Floating point. fp128 arithmetic is in the library, so its rules only move bits.

defvar FloatUnaryNodes = [fneg, fabs, fsqrt, ffloor, fceil, ftrunc, fround, froundeven, frint, fnearbyint];
defvar FloatUnaryStems = ["FNEG", "FABS", "FSQRT", "FRINTM", "FRINTP", "FRINTZ", "FRINTA", "FRINTN", "FRINTX", "FRINTI"];
defvar FloatBinaryNodes = [fadd, fsub, fmul, fdiv, fminnum, fmaxnum, fminimum, fmaximum];
defvar FloatBinaryStems = ["FADD", "FSUB", "FMUL", "FDIV", "FMINNM", "FMAXNM", "FMIN", "FMAX"];

multiclass FloatRules<ValueType T, string letter, Width w> {
  defvar toFloat = !cast<Instruction>("FMOV" # w.suffix # letter # "r");
  defvar toBits = !cast<Instruction>("FMOV" # letter # w.suffix # "r");
  defvar MOVimm = !cast<Instruction>("MOVi" # w.size # "imm");
  defvar FMOVi = !cast<Instruction>("FMOV" # letter # "i");
  defvar Bits = w.gpr.RegTypes[0];

  // One instruction makes a constant whose fraction has four bits and whose exponent is from -3 to 4.
  defvar fraction = !if(w.sf, 52, 23);
  defvar Short = FPImmLeaf<T, "(Imm & mask(" # !sub(fraction, 4) # ")) == 0 && ((Imm & mask(" # !sub(w.size, 1) # ")) >> "
                              # fraction # ") - " # !if(w.sf, 1020, 124) # " < 8">;
  def : Pat<(T Short:$value), (FMOVi $value)>;
  def : Pat<(T fpimm:$value), (toFloat (MOVimm $value))>;
  def : Pat<(T (bitconvert w.gpr:$a)), (toFloat $a)>;
  def : Pat<(Bits (bitconvert T:$a)), (toBits $a)>;

  foreach i = !range(FloatUnaryNodes) in
    def : Pat<!setdagop((ins T:$a), FloatUnaryNodes[i]),
              !setdagop((ins $a), !cast<Instruction>(FloatUnaryStems[i] # letter # "r"))>;
  foreach i = !range(FloatBinaryNodes) in
    def : Pat<!setdagop((ins T:$a, T:$b), FloatBinaryNodes[i]),
              !setdagop((ins $a, $b), !cast<Instruction>(FloatBinaryStems[i] # letter # "rr"))>;

  defvar FMADD = !cast<Instruction>("FMADD" # letter # "rrr");
  defvar FMSUB = !cast<Instruction>("FMSUB" # letter # "rrr");
  defvar FNMSUB = !cast<Instruction>("FNMSUB" # letter # "rrr");
  def : Pat<(fma T:$a, T:$b, T:$c), (FMADD $a, $b, $c)>;
  def : Pat<(fma (fneg T:$a), T:$b, T:$c), (FMSUB $a, $b, $c)>;
  def : Pat<(fma T:$a, T:$b, (fneg T:$c)), (FNMSUB $a, $b, $c)>;

  defvar BFM = Sized<"BFM", w, "ri">.I;
  def : Pat<(fcopysign T:$size, T:$sign), (toFloat (BFM (toBits $sign), (toBits $size), 0, !sub(w.size, 2)))>;

  foreach integer = Widths in foreach sign = ["S", "U"] in {
    defvar Integer = integer.gpr.RegTypes[0];
    defvar toInteger = !if(!eq(sign, "S"), fp_to_sint, fp_to_uint);
    defvar fromInteger = !if(!eq(sign, "S"), sint_to_fp, uint_to_fp);
    defvar FCVTZ = !cast<Instruction>("FCVTZ" # sign # "U" # integer.suffix # letter # "r");
    defvar CVTF = !cast<Instruction>(sign # "CVTFU" # integer.suffix # letter # "ri");
    def : Pat<(Integer (toInteger T:$a)), (FCVTZ $a)>;
    def : Pat<(T (fromInteger integer.gpr:$a)), (CVTF $a)>;
  }

  defvar FCMPrr = !cast<Instruction>("FCMP" # letter # "rr");
  defvar FCMPri = !cast<Instruction>("FCMP" # letter # "ri");
  defm : FlagRules<(fcmp T:$a, T:$b, single_float_test:$predicate), (FCMPrr $a, $b), FloatCodes>;
  defm : FlagRules<(fcmp T:$a, FPImmLeaf<T, "Imm == 0">, single_float_test:$predicate), (FCMPri $a), FloatCodes>;
  def : Pat<(fcmp T:$a, T:$b, 0), (MOVi32imm 0)>;
  def : Pat<(fcmp T:$a, T:$b, 15), (MOVi32imm 1)>;
  // For one and ueq, a second compare makes unordered operands look equal.
  defvar FCCMP = !cast<Instruction>("FCCMP" # letter # "rr");
  defvar ZeroFlag = 4;
  foreach predicate = [6, 9] in
    def : Pat<(fcmp T:$a, T:$b, predicate), (sequence (FCMPrr $a, $b), (FCCMP $a, $b, ZeroFlag, CodeVc),
                                                      (CSINCWr WZR, WZR, !if(!eq(predicate, 6), CodeEq, CodeNe)))>;
}

defm : FloatRules<f32, "S", Width32>;
defm : FloatRules<f64, "D", Width64>;
def : Pat<(f64 (fpextend f32:$a)), (FCVTDSr $a)>;
def : Pat<(f32 (fpround f64:$a)), (FCVTSDr $a)>;

def HighHalf : OutPatFrag<(ops node:$value), (UMOVvi64 $value, 1)>;
def WithHighHalf : OutPatFrag<(ops node:$value, node:$high), (f128 (INSvi64gpr $value, 1, $high))>;

def : Pat<(f128 (build_pair GPR64:$low, GPR64:$high)), (WithHighHalf (f128 (COPY (f64 (FMOVXDr $low)))), $high)>;
def : Pat<(extract_element f128:$a, timm:$index), (UMOVvi64 $a, $index)>;
def : Pat<(fneg f128:$a), (WithHighHalf $a, (EORXri (HighHalf $a), 0x8000000000000000))>;
def : Pat<(fabs f128:$a), (WithHighHalf $a, (ANDXri (HighHalf $a), 0x7fffffffffffffff))>;
def : Pat<(fcopysign f128:$size, f128:$sign), (WithHighHalf $size, (BFMXri (HighHalf $sign), (HighHalf $size), 0, 62))>;

// Only Advanced SIMD counts bits, and by the byte. The multiplication sums the bytes into the highest.
def ByteCounts : OutPatFrag<(ops node:$bits), (f64 (CNTv8i8 $bits))>;
def : Pat<(ctpop GPR64:$a),
          (UBFMXri (MADDXrrr (FMOVDXr (ByteCounts (f64 (FMOVXDr $a)))), (MOVi64imm 0x0101010101010101), XZR), 56, 63)>;
def : Pat<(ctpop GPR32:$a),
          (UBFMWri (MADDWrrr (FMOVSWr (f32 (COPY (ByteCounts (f64 (COPY (f32 (FMOVWSr $a)))))))), (MOVi32imm 0x01010101), WZR),
                   24, 31)>;
