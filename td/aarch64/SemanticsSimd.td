// Advanced SIMD on integers. A scalar is a vector of one lane.
//
// The classes here take the value of lane i of the result. In it, $n and $m are the lanes of the sources that it comes
// from, $d is the destination's old lane, and $bits is its size.

// In the names of instructions, $shape is one shape, $mixed two, and $immediate and $indexed end the names of shifts
// and of operations with one lane.
class SimdSemantics<list<string> instructions, code program>
    : Semantics<!foreach(name, instructions,
                         !subst("$shape", "(v[0-9]+[if][0-9]+|32|64)",
                         !subst("$mixed", "(v[0-9]+i[0-9]+_v[0-9]+i[0-9]+|i16|i32)",
                         !subst("$immediate", "(v[0-9]+i[0-9]+_shift|[bhsd])",
                         !subst("$indexed", "v[0-9]+i[0-9]+_indexed", name))))), program>;

class LaneText<code value, code n, code m, code bits_> {
  code Text = !subst("$n", n, !subst("$m", m, !subst("$d", "lane(src, i)", !subst("$bits", bits_, value))));
}

class Lanewise<list<string> instructions, code value, code n = "lane(Rn, i)", code m = "lane(Rm, i)">
    : SimdSemantics<instructions, "Rd = each(i, count(Rd), " # LaneText<value, n, m, "element(Rd)">.Text # ");">;

// The instructions that start with S and with U, in which $signed is true and false.
multiclass BothSigns<string rest, code value, code n = "lane(Rn, i)", code m = "lane(Rm, i)"> {
  foreach sign = ["S", "U"] in {
    defvar flag = !if(!eq(sign, "S"), "true", "false");
    def : Lanewise<[sign # rest], !subst("$signed", flag, value), !subst("$signed", flag, n), !subst("$signed", flag, m)>;
  }
}

// The second source is a whole vector, or one lane of it.
multiclass WithIndexed<string stem, code value> {
  def : Lanewise<[stem # "$shape"], value>;
  def : Lanewise<[stem # "$indexed"], value, m = "lane(Rm, lane)">;
}

def : SemanticFunction<"absolute(x)", "top(x) ? -x : x">;
def : SemanticFunction<"larger(x, y, signed)", "less(x, y, signed) ? y : x">;
def : SemanticFunction<"smaller(x, y, signed)", "less(x, y, signed) ? x : y">;
def : SemanticFunction<"distance(x, y, signed)", "less(x, y, signed) ? y - x : x - y">;
def : SemanticFunction<"exact(x, signed)", "widen(x, signed, width(x) + 2)">;
def : SemanticFunction<"limit(is_lower, signed, bits)", "(signed ? sign_bit(bits) : 0) ^ sext(!is_lower, bits)">;
// `x` is signed, and wider than the result.
def : SemanticFunction<"saturate(x, signed, bits)",
                       "widen(low(x, bits), signed, width(x)) == x ? low(x, bits) : limit(top(x), signed, bits)">;
def : SemanticFunction<"saturating_add(x, y, signed)", "saturate(exact(x, signed) + exact(y, signed), signed, width(x))">;
def : SemanticFunction<"saturating_sub(x, y, signed)", "saturate(exact(x, signed) - exact(y, signed), signed, width(x))">;
def : SemanticFunction<"carryless_product(x, y)", "fold(i, width(y), sum = x ^ x, y[i] ? sum ^ x << i : sum)">;

// Three of one shape.

def : Lanewise<["ADD$shape"], "$n + $m">;
def : Lanewise<["SUB$shape"], "$n - $m">;
defm : WithIndexed<"MUL", "$n * $m">;
defm : WithIndexed<"MLA", "$d + $n * $m">;
defm : WithIndexed<"MLS", "$d - $n * $m">;
def : Lanewise<["PMUL$shape"], "carryless_product($n, $m)">;
defm : BothSigns<"HADD$shape", "(exact($n, $signed) + exact($m, $signed))[$bits:1]">;
defm : BothSigns<"RHADD$shape", "(exact($n, $signed) + exact($m, $signed) + 1)[$bits:1]">;
defm : BothSigns<"HSUB$shape", "(exact($n, $signed) - exact($m, $signed))[$bits:1]">;
defm : BothSigns<"QADD$shape", "saturating_add($n, $m, $signed)">;
defm : BothSigns<"QSUB$shape", "saturating_sub($n, $m, $signed)">;
defm : BothSigns<"MAX$shape", "larger($n, $m, $signed)">;
defm : BothSigns<"MIN$shape", "smaller($n, $m, $signed)">;
defm : BothSigns<"ABD$shape", "distance($n, $m, $signed)">;
defm : BothSigns<"ABA$shape", "$d + distance($n, $m, $signed)">;

def : SemanticFunction<"doubled_product(x, y)", "sext(double(x, true) * double(y, true), 2 * width(x) + 2) << 1">;
defm : WithIndexed<"SQDMULH", "saturate(ashr(doubled_product($n, $m), $bits), true, $bits)">;
defm : WithIndexed<"SQRDMULH", "saturate(rounding_right(doubled_product($n, $m), $bits, true), true, $bits)">;

class LaneTest<list<string> instructions, code test> : Lanewise<instructions, "sext(" # test # ", $bits)">;

def : LaneTest<["CMEQ$shape"], "$n == $m">;
def : LaneTest<["CMGT$shape"], "sgt($n, $m)">;
def : LaneTest<["CMGE$shape"], "sge($n, $m)">;
def : LaneTest<["CMHI$shape"], "$n > $m">;
def : LaneTest<["CMHS$shape"], "$n >= $m">;
def : LaneTest<["CMTST$shape"], "$n & $m != 0">;
def : LaneTest<["CMEQv.*rz"], "$n == 0">;
def : LaneTest<["CMGTv.*rz"], "sgt($n, 0)">;
def : LaneTest<["CMGEv.*rz"], "sge($n, 0)">;
def : LaneTest<["CMLEv.*rz"], "sle($n, 0)">;
def : LaneTest<["CMLTv.*rz"], "slt($n, 0)">;

def : Semantics<["ANDv(8|16)i8"], "Rd = Rn & Rm;">;
def : Semantics<["BICv(8|16)i8"], "Rd = Rn & ~Rm;">;
def : Semantics<["ORRv(8|16)i8"], "Rd = Rn | Rm;">;
def : Semantics<["ORNv(8|16)i8"], "Rd = Rn | ~Rm;">;
def : Semantics<["EORv(8|16)i8"], "Rd = Rn ^ Rm;">;
def : Semantics<["NOTv(8|16)i8"], "Rd = ~Rn;">;
def : Semantics<["BSLv(8|16)i8"], "Rd = Rn & src | Rm & ~src;">;
def : Semantics<["BITv(8|16)i8"], "Rd = Rn & Rm | src & ~Rm;">;
def : Semantics<["BIFv(8|16)i8"], "Rd = Rn & ~Rm | src & Rm;">;

// Shifts. A register's count is its low byte, and shifts to the right when it is negative.

def : SemanticFunction<"right(x, by, signed)", "signed ? ashr(x, by) : x >> by">;
def : SemanticFunction<"rounding_right(x, by, signed)", "right(x, by, signed) + (right(x, by - 1, signed) & 1)">;
def : SemanticFunction<"saturating_left(x, by, signed)",
                       "right(x << by, by, signed) == x ? x << by : limit(signed && top(x), signed, width(x))">;

multiclass ShiftsByRegister<string stem, code left, string right>
    : BothSigns<stem # "$shape", "let by = $m[7:0]; top(by) ? " # right # "($n, -by, $signed) : " # left>;

defm : ShiftsByRegister<"SHL", "$n << by", "right">;
defm : ShiftsByRegister<"RSHL", "$n << by", "rounding_right">;
defm : ShiftsByRegister<"QSHL", "saturating_left($n, by, $signed)", "right">;
defm : ShiftsByRegister<"QRSHL", "saturating_left($n, by, $signed)", "rounding_right">;

def : Lanewise<["SHL$immediate"], "$n << amount">;
def : Lanewise<["SLI$immediate"], "$n << amount | $d & ~(~0 << amount)">;
def : Lanewise<["SRI$immediate"], "$n >> amount | $d & ~(~0 >> amount)">;
def : Lanewise<["SQSHLU$immediate"], "top($n) ? 0 : saturating_left($n, amount, false)">;
defm : BothSigns<"QSHL$immediate", "saturating_left($n, amount, $signed)">;
defm : BothSigns<"SHR$immediate", "right($n, amount, $signed)">;
defm : BothSigns<"SRA$immediate", "$d + right($n, amount, $signed)">;
defm : BothSigns<"RSHR$immediate", "rounding_right($n, amount, $signed)">;
defm : BothSigns<"RSRA$immediate", "$d + rounding_right($n, amount, $signed)">;

// One source.

def : Lanewise<["ABS$shape"], "absolute($n)">;
def : Lanewise<["NEG$shape"], "-$n">;
def : Lanewise<["SQABS$shape"], "saturate(absolute(exact($n, true)), true, $bits)">;
def : Lanewise<["SQNEG$shape"], "saturate(-exact($n, true), true, $bits)">;
def : Lanewise<["SUQADD$shape"], "saturate(exact($d, true) + exact($n, false), true, $bits)">;
def : Lanewise<["USQADD$shape"], "saturate(exact($d, false) + exact($n, true), false, $bits)">;
def : Lanewise<["CLZ$shape"], "clz($n)">;
def : Lanewise<["CLS$shape"], "leading_signs($n)">;
def : Lanewise<["CNT$shape"], "popcount($n)">;
def : Lanewise<["RBIT$shape"], "reverse($n)">;
foreach group = [16, 32, 64] in
  def : SimdSemantics<["REV" # group # "$shape"], "Rd = reverse_groups(Rn, element(Rn), " # group # ");">;

// Widening. Where a source has more lanes than the result, its upper half is used.

def : SemanticFunction<"half(vector, lanes, i)", "lane(vector, count(vector) - lanes + i)">;
defvar HalfN = "half(Rn, count(Rd), i)";
defvar HalfM = "half(Rm, count(Rd), i)";
defvar LongN = "double(half(Rn, count(Rd), i), $signed)";
defvar LongM = "double(half(Rm, count(Rd), i), $signed)";

multiclass LongProduct<string stem, code value>
    : BothSigns<stem # "$mixed", value, LongN, LongM>,
      BothSigns<stem # "$indexed", value, LongN, "double(lane(Rm, lane), $signed)">;

multiclass DoublingProduct<string stem, code value> {
  defvar text = "let product = saturate(doubled_product($n, $m), true, $bits); " # value;
  def : Lanewise<[stem # "$mixed"], text, HalfN, HalfM>;
  def : Lanewise<[stem # "$indexed"], text, HalfN, "lane(Rm, lane)">;
}

defm : BothSigns<"ADDL$mixed", "$n + $m", LongN, LongM>;
defm : BothSigns<"SUBL$mixed", "$n - $m", LongN, LongM>;
defm : BothSigns<"ADDW$mixed", "$n + $m", m = LongM>;
defm : BothSigns<"SUBW$mixed", "$n - $m", m = LongM>;
defm : BothSigns<"ABDL$mixed", "absolute($n - $m)", LongN, LongM>;
defm : BothSigns<"ABAL$mixed", "$d + absolute($n - $m)", LongN, LongM>;
defm : BothSigns<"SHLL$immediate", "$n << amount", LongN>;
defm : LongProduct<"MULL", "$n * $m">;
defm : LongProduct<"MLAL", "$d + $n * $m">;
defm : LongProduct<"MLSL", "$d - $n * $m">;
defm : DoublingProduct<"SQDMULL", "product">;
defm : DoublingProduct<"SQDMLAL", "saturating_add($d, product, true)">;
defm : DoublingProduct<"SQDMLSL", "saturating_sub($d, product, true)">;
def : Lanewise<["SHLL$shape"], "double($n, false) << element(Rn)", HalfN>;
def : Lanewise<["PMULL$shape"], "carryless_product(double($n, false), $m)", HalfN, HalfM>;

// Narrowing. A result of 128 bits keeps the lower half of its register.

multiclass Narrowed<string stem, code value> {
  defvar lanes = "each(i, count(Rn), " # LaneText<value, "lane(Rn, i)", "lane(Rm, i)", "element(Rd)">.Text # ")";
  defvar head = stem # "(v[0-9]+i[0-9]+_)?";
  def : Semantics<[head # "(v8i8|v4i16|v2i32|v1i[0-9]+|[bhs])(_shift)?"], "Rd = " # lanes # ";">;
  def : Semantics<[head # "(v16i8|v8i16|v4i32)(_shift)?"], "Rd = concat(" # lanes # ", src[63:0]);">;
}

// `value` is the source's lane, exactly, as $x.
multiclass SaturatingNarrow<string stem, string unsignedStem, code value>
    : Narrowed<"SQ" # stem, "saturate(" # !subst("$x", "exact($n, true)", value) # ", true, $bits)">,
      Narrowed<"UQ" # stem, "saturate(" # !subst("$x", "exact($n, false)", value) # ", false, $bits)">,
      Narrowed<"SQ" # unsignedStem, "saturate(" # !subst("$x", "exact($n, true)", value) # ", false, $bits)">;

defm : Narrowed<"XTN", "low($n, $bits)">;
defm : Narrowed<"SHRN", "low($n >> amount, $bits)">;
defm : Narrowed<"RSHRN", "low(rounding_right($n, amount, false), $bits)">;
defm : Narrowed<"ADDHN", "high_half($n + $m)">;
defm : Narrowed<"SUBHN", "high_half($n - $m)">;
defm : Narrowed<"RADDHN", "high_half($n + $m + (1 << ($bits - 1)))">;
defm : Narrowed<"RSUBHN", "high_half($n - $m + (1 << ($bits - 1)))">;
defm : SaturatingNarrow<"XTN", "XTUN", "$x">;
defm : SaturatingNarrow<"SHRN", "SHRUN", "ashr($x, amount)">;
defm : SaturatingNarrow<"RSHRN", "RSHRUN", "rounding_right($x, amount, true)">;

// Pairs and reductions.

// Lane i of the first vector followed by the second.
def : SemanticFunction<"either(first, second, i)",
                       "i < count(first) ? lane(first, i % count(first)) : lane(second, i % count(first))">;
defvar EvenLane = "either(Rn, Rm, 2 * i)";
defvar OddLane = "either(Rn, Rm, 2 * i + 1)";

def : Lanewise<["ADDP$shape"], "$n + $m", EvenLane, OddLane>;
defm : BothSigns<"MAXP$shape", "larger($n, $m, $signed)", EvenLane, OddLane>;
defm : BothSigns<"MINP$shape", "smaller($n, $m, $signed)", EvenLane, OddLane>;

defvar LongPairSum = "double(lane(Rn, 2 * i), $signed) + double(lane(Rn, 2 * i + 1), $signed)";
defm : BothSigns<"ADDLP$mixed", LongPairSum>;
defm : BothSigns<"ADALP$mixed", LongPairSum # " + $d">;

class Reduces<list<string> instructions, code start, code step>
    : Semantics<instructions, "Rd = fold(i, count(Rn), total = " # start # ", " # step # ");">;

def : Reduces<["ADDVv.*", "ADDPv2i64p"], "0", "total + lane(Rn, i)">;
foreach sign = ["S", "U"] in {
  defvar flag = !if(!eq(sign, "S"), "true", "false");
  def : Reduces<[sign # "ADDLVv.*"], "0", "total + double(lane(Rn, i), " # flag # ")">;
  def : Reduces<[sign # "MAXVv.*"], "lane(Rn, 0)", "larger(total, lane(Rn, i), " # flag # ")">;
  def : Reduces<[sign # "MINVv.*"], "lane(Rn, 0)", "smaller(total, lane(Rn, i), " # flag # ")">;
}

// Rearrangements.

foreach part = [0, 1] in {
  defvar form = !cast<string>(!add(part, 1)) # "$shape";
  def : Lanewise<["UZP" # form], "either(Rn, Rm, 2 * i + " # part # ")">;
  def : Lanewise<["TRN" # form], "either(Rn, Rm, i % 2 * count(Rn) + i / 2 * 2 + " # part # ")">;
  def : Lanewise<["ZIP" # form], "either(Rn, Rm, i % 2 * count(Rn) + i / 2 + " # part # " * count(Rn) / 2)">;
}

def : SimdSemantics<["EXT$shape"], "Rd = Rn >> 8 * position | Rm << (width(Rd) - 8 * position);">;

defvar LooksUp = "fold(r, Rn.length, found = $missing, $m[7:4] == r ? lane(Rn{r}, $m[3:0]) : found)";
def : Lanewise<["TBLv.*"], !subst("$missing", "0", LooksUp)>;
def : Lanewise<["TBXv.*"], !subst("$missing", "$d", LooksUp)>;

def : Lanewise<["DUPv.*lane", "DUPi[0-9]+"], "lane(Rn, lane)">;
def : Lanewise<["DUPv.*gpr"], "low(Rn, $bits)">;
def : Semantics<["SMOVv.*"], "Rd = sext(lane(Rn, lane), width(Rd));">;
def : Semantics<["UMOVv.*", "FMOVDXHighr"], "Rd = zext(lane(Rn, lane), width(Rd));">;
def : Semantics<["INSv.*gpr", "FMOVXDHighr"], "Rd = with_lane(src, lane, low(Rn, element(Rd)));">;
def : Semantics<["INSv.*lane"], "Rd = with_lane(src, lane, lane(Rn, from));">;

// Immediates.

def : Lanewise<["MOVIv[0-9]i(16|32)"], "low(imm << shift, $bits)">;
def : Lanewise<["MVNIv[0-9]i(16|32)"], "~low(imm << shift, $bits)">;
def : Lanewise<["ORRv[0-9]i(16|32)"], "$d | low(imm << shift, $bits)">;
def : Lanewise<["BICv[0-9]i(16|32)"], "$d & ~low(imm << shift, $bits)">;
def : Lanewise<["MOVIv.*_msl"], "low(imm << shift | mask(shift), $bits)">;
def : Lanewise<["MVNIv.*_msl"], "~low(imm << shift | mask(shift), $bits)">;
def : Lanewise<["MOVIv.*_ns", "MOVID", "FMOVv.*_ns", "FMOV[SD]i"], "low(imm, $bits)">;
