// Comparisons, and what uses them. The flags are never a value: each rule sets them and reads them at once.

// Indexed by predicate, four bits each: the condition code that holds after a compare.
defvar IntegerCodes = "(0xdbac932810 >> 4 * (Imm - 32) & 15)";
defvar FloatCodes = "(0x01db58067094ac00 >> 4 * Imm & 15)";

defvar PredicateEq = 32;
defvar PredicateNe = 33;
defvar PredicateSgt = 38;
defvar PredicateSlt = 40;
def equality : TImmLeaf<i32, !interleave(!foreach(p, [PredicateEq, PredicateNe], "Imm == " # p), " || ")>;
// All but false (0), one (6), ueq (9) and true (15), for which no one condition code serves.
def single_float_test : TImmLeaf<i32, "(0x8241 >> Imm & 1) == 0">;

// `test` is true when, after `compare`, the condition `holds` does.
multiclass Choices<dag test, dag compare, dag holds> {
  def : Pat<(select test, GPR32:$yes, GPR32:$no), (sequence compare, (CSELWr $yes, $no, holds))>;
  def : Pat<(select test, GPR64:$yes, GPR64:$no), (sequence compare, (CSELXr $yes, $no, holds))>;
  def : Pat<(select test, (f32 FPR32:$yes), FPR32:$no), (sequence compare, (FCSELSrrr $yes, $no, holds))>;
  def : Pat<(select test, (f64 FPR64:$yes), FPR64:$no), (sequence compare, (FCSELDrrr $yes, $no, holds))>;
}

// `test` captures its predicate as $predicate.
multiclass FlagRules<dag test, dag compare, string codes> : Choices<test, compare, (Compute<codes> $predicate)> {
  def : Pat<test, (sequence compare, (CSINCWr WZR, WZR, (Compute<codes # " ^ 1"> $predicate)))>;
  def : Pat<(brcond test, bb:$target), (sequence compare, (Bcc (Compute<codes> $predicate), $target))>;
}

// The choices that also increment, invert or negate one side.
multiclass Adjustments<dag test, dag compare> {
  defvar holds = (Compute<IntegerCodes> $predicate);
  defvar fails = (Compute<IntegerCodes # " ^ 1"> $predicate);
  def : Pat<(add GPR32:$count, test), (sequence compare, (CSINCWr $count, $count, fails))>;
  def : Pat<(sext_inreg test, 1), (sequence compare, (CSINVWr WZR, WZR, fails))>;
  def : Pat<(select test, GPR32:$yes, 1), (sequence compare, (CSINCWr $yes, WZR, holds))>;
  def : Pat<(select test, 1, GPR32:$no), (sequence compare, (CSINCWr $no, WZR, fails))>;
  def : Pat<(select test, GPR32:$yes, -1), (sequence compare, (CSINVWr $yes, WZR, holds))>;
  def : Pat<(select test, -1, GPR32:$no), (sequence compare, (CSINVWr $no, WZR, fails))>;
  def : Pat<(select test, GPR32:$yes, (sub 0, GPR32:$no)), (sequence compare, (CSNEGWr $yes, $no, holds))>;
}

defvar CodeEq = 0;
defvar CodeNe = 1;
defvar CodeLo = 3;
defvar CodePl = 5;
defvar CodeVc = 7;
defvar CodeHi = 8;
defvar CodeLt = 11;
defvar CodeGt = 12;

foreach w = Widths in {
  defvar R = w.gpr;
  defvar SUBSrs = Sized<"SUBS", w, "rs">.I;
  defvar SUBSri = Sized<"SUBS", w, "ri">.I;
  defvar ANDSrs = Sized<"ANDS", w, "rs">.I;
  defvar ANDSri = Sized<"ANDS", w, "ri">.I;
  defvar compare = (set w.zero, (SUBSrs $a, $b, 0));

  defm : FlagRules<(icmp R:$a, R:$b, timm:$predicate), compare, IntegerCodes>;
  defm : Adjustments<(icmp R:$a, R:$b, timm:$predicate), compare>;
  foreach c = AddedConstants in {
    defvar instruction = Sized<!if(c.negated, "ADDS", "SUBS"), w, "ri">.I;
    defvar encode = c.encode;
    // Adding zero sets the carry differently from subtracting it.
    defvar magnitude = !if(c.negated, "-Imm", "Imm");
    defvar constant = ImmLeaf<R.RegTypes[0], "(" # magnitude # " & ~(0xfff << " # c.shift # ")) == 0" #
                                             !if(!or(c.negated, c.shift), " && Imm != 0", "")>;
    defm : FlagRules<(icmp R:$a, constant:$value, timm:$predicate), (set w.zero, (instruction $a, (encode $value), c.shift)),
                      IntegerCodes>;
    if !not(!or(c.negated, c.shift)) then
      defm : Adjustments<(icmp R:$a, constant:$value, timm:$predicate), (set w.zero, (instruction $a, $value, 0))>;
  }
  defm : FlagRules<(icmp (and R:$a, R:$b), 0, equality:$predicate), (set w.zero, (ANDSrs $a, $b, 0)), IntegerCodes>;
  defm : FlagRules<(icmp (and R:$a, !cast<Operand>("logical_imm" # w.size):$mask), 0, equality:$predicate),
                    (set w.zero, (ANDSri $a, (Compute<"Imm & mask(" # w.size # ")"> $mask))), IntegerCodes>;

  defvar CSEL = Sized<"CSEL", w, "r">.I;
  defvar CSNEG = Sized<"CSNEG", w, "r">.I;
  def : Pat<(smin R:$a, R:$b), (sequence compare, (CSEL $a, $b, CodeLt))>;
  def : Pat<(smax R:$a, R:$b), (sequence compare, (CSEL $a, $b, CodeGt))>;
  def : Pat<(umin R:$a, R:$b), (sequence compare, (CSEL $a, $b, CodeLo))>;
  def : Pat<(umax R:$a, R:$b), (sequence compare, (CSEL $a, $b, CodeHi))>;
  def : Pat<(abs R:$a), (sequence (set w.zero, (SUBSri $a, 0, 0)), (CSNEG $a, $a, CodePl))>;
}

// Branches that need no flags. `zero` is the instruction that branches when what it tests is zero.
multiclass BranchOnZero<string zero, string notZero> {
  foreach w = Widths in {
    foreach predicate = [PredicateEq, PredicateNe] in {
      defvar stem = !if(!eq(predicate, PredicateEq), zero, notZero);
      defvar CB = Sized<"CB" # stem, w>.I;
      defvar TB = Sized<"TB" # stem, w>.I;
      defvar OneBit = ImmLeaf<w.gpr.RegTypes[0], !if(w.sf, "popcount(Imm) == 1 && Imm > mask(32)",
                                                           "popcount(Imm & mask(32)) == 1")>;
      def : Pat<(brcond (icmp w.gpr:$a, 0, predicate), bb:$target), (CB $a, $target)>;
      let AddedComplexity = 2 in
      def : Pat<(brcond (icmp (and w.gpr:$a, OneBit:$bit), 0, predicate), bb:$target),
                (TB $a, (Compute<"ctz(Imm)"> $bit), $target)>;
    }
    defvar TBZ = Sized<"TB" # zero, w>.I;
    defvar TBNZ = Sized<"TB" # notZero, w>.I;
    def : Pat<(brcond (icmp w.gpr:$a, 0, PredicateSlt), bb:$target), (TBNZ $a, !sub(w.size, 1), $target)>;
    def : Pat<(brcond (icmp w.gpr:$a, -1, PredicateSgt), bb:$target), (TBZ $a, !sub(w.size, 1), $target)>;
  }
}
defm : BranchOnZero<"Z", "NZ">;

// A condition that is not a comparison is bit 0 of a register.
defm : Choices<(i32 GPR32:$condition), (set WZR, (ANDSWri $condition, 1)), (i32 CodeNe)>;
def : Pat<(brcond GPR32:$condition, bb:$target), (TBNZW $condition, 0, $target)>;

// No instruction chooses between Q registers, so finalize-isel's custom inserter makes this a branch.
def SELECT_BY_BRANCH : Pseudo<(outs FPR128:$Rd), (ins GPR32:$condition, FPR128:$yes, FPR128:$no)>;
def : Pat<(select GPR32:$condition, (f128 FPR128:$yes), FPR128:$no), (SELECT_BY_BRANCH $condition, $yes, $no)>;

def : Pat<(br bb:$target), (B $target)>;
def : Pat<(brind GPR64:$address), (BR $address)>;
def : Pat<(br_jt GPR64:$index, timm:$table), (JUMP_TABLE $index, $table)>;
def : Pat<(trap timm:$code), (BRK $code)>;
