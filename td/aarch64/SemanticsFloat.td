// Floating point, scalar and vector. The primitives give one NaN, which is the architecture's default one; which NaN an
// operand passes on is said here.

def : SemanticFunction<"quieted(x)", "x | 1 << (fraction_bits(width(x)) - 1)">;
def : SemanticFunction<"unless_nan(x, result)", "is_nan(x) ? quieted(x) : result">;
// A signalling NaN comes before a quiet one, and then the first operand before the second.
def : SemanticFunction<"unless_nans(x, y, result)",
                       "signals(x) ? quieted(x) : signals(y) ? quieted(y) : is_nan(x) ? x : is_nan(y) ? y : result">;
def : SemanticFunction<"zero_by_infinity(x, y)", [{
  magnitude(x) == 0 && magnitude(y) == infinity(width(x)) || magnitude(y) == 0 && magnitude(x) == infinity(width(x))
}]>;

def : SemanticFunction<"float_add(x, y)", "unless_nans(x, y, fadd(x, y))">;
def : SemanticFunction<"float_subtract(x, y)", "unless_nans(x, y, fadd(x, negate(y)))">;
def : SemanticFunction<"float_multiply(x, y)", "unless_nans(x, y, fmul(x, y))">;
// The addend is the first operand, but a quiet NaN there does not hide an invalid product.
def : SemanticFunction<"multiply_add(addend, x, y)", [{
  signals(addend) ? quieted(addend) :
  is_nan(addend) && !signals(x) && !signals(y) && !zero_by_infinity(x, y) ? addend :
  unless_nans(x, y, fma(x, y, addend))
}]>;

// Operands that are equal differ at most in the sign of a zero.
def : SemanticFunction<"float_max(x, y)", "unless_nans(x, y, flt(x, y) ? y : flt(y, x) ? x : x & y)">;
def : SemanticFunction<"float_min(x, y)", "unless_nans(x, y, flt(x, y) ? x : flt(y, x) ? y : x | y)">;
def : SemanticFunction<"prefer_number(x, y, otherwise)", [{
  is_nan(x) && !signals(x) && !is_nan(y) ? y : is_nan(y) && !signals(y) && !is_nan(x) ? x : otherwise
}]>;
def : SemanticFunction<"max_number(x, y)", "prefer_number(x, y, float_max(x, y))">;
def : SemanticFunction<"min_number(x, y)", "prefer_number(x, y, float_min(x, y))">;

// Arithmetic.

multiclass PairwiseFloat<string stem, string function> {
  def : Lanewise<[stem # "([SD]rr|$shape)"], function # "($n, $m)">;
  def : Lanewise<[stem # "P$shape"], function # "($n, $m)", EvenLane, OddLane>;
  def : Semantics<[stem # "Pv2i(32|64)p"], "Rd = " # function # "(lane(Rn, 0), lane(Rn, 1));">;
}

multiclass Extremum<string stem, string function> : PairwiseFloat<stem, function> {
  def : Semantics<[stem # "Vv4i32v"],
                  !subst("$f", function, "Rd = $f($f(lane(Rn, 0), lane(Rn, 1)), $f(lane(Rn, 2), lane(Rn, 3)));")>;
}

defm : PairwiseFloat<"FADD", "float_add">;
defm : Extremum<"FMAX", "float_max">;
defm : Extremum<"FMIN", "float_min">;
defm : Extremum<"FMAXNM", "max_number">;
defm : Extremum<"FMINNM", "min_number">;

def : Lanewise<["FSUB([SD]rr|$shape)"], "float_subtract($n, $m)">;
def : Lanewise<["FABD$shape"], "magnitude(float_subtract($n, $m))">;
def : Lanewise<["FDIV([SD]rr|$shape)"], "unless_nans($n, $m, fdiv($n, $m))">;
def : Semantics<["FMUL[SD]rr"], "Rd = float_multiply(Rn, Rm);">;
def : Semantics<["FNMUL[SD]rr"], "Rd = negate(float_multiply(Rn, Rm));">;
defm : WithIndexed<"FMUL", "float_multiply($n, $m)">;
defm : WithIndexed<"FMULX", "zero_by_infinity($n, $m) ? ($n ^ $m) & sign_bit($bits) | sign_bit($bits) >> 1 : " #
                            "float_multiply($n, $m)">;
defm : WithIndexed<"FMLA", "multiply_add($d, $n, $m)">;
defm : WithIndexed<"FMLS", "multiply_add($d, negate($n), $m)">;
def : Semantics<["FMADD[SD]rrr"], "Rd = multiply_add(Ra, Rn, Rm);">;
def : Semantics<["FMSUB[SD]rrr"], "Rd = multiply_add(Ra, negate(Rn), Rm);">;
def : Semantics<["FNMADD[SD]rrr"], "Rd = multiply_add(negate(Ra), negate(Rn), Rm);">;
def : Semantics<["FNMSUB[SD]rrr"], "Rd = multiply_add(negate(Ra), Rn, Rm);">;

def : Semantics<["FMOV([SD]|SW|WS|DX|XD)r"], "Rd = Rn;">;
def : Lanewise<["FABS([SD]r|$shape)"], "magnitude($n)">;
def : Lanewise<["FNEG([SD]r|$shape)"], "negate($n)">;
def : Lanewise<["FSQRT([SD]r|$shape)"], "unless_nan($n, fsqrt($n))">;

// Comparisons.

def : SemanticFunction<"compare_flags(x, y)",
                       "zext(feq(x, y) ? 0b0110 : flt(x, y) ? 0b1000 : flt(y, x) ? 0b0010 : 0b0011, 4)">;
def : SemanticFunction<"at_least(x, y)", "flt(y, x) || feq(x, y)">;

def : Semantics<["FCMPE?[SD]rr"], "NZCV = compare_flags(Rn, Rm);">;
def : Semantics<["FCMPE?[SD]ri"], "NZCV = compare_flags(Rn, zext(0, width(Rn)));">;
def : Semantics<["FCCMPE?[SD]rr"], "NZCV = holds(cond) ? compare_flags(Rn, Rm) : nzcv[3:0];">;

def : LaneTest<["FCMEQ$shape"], "feq($n, $m)">;
def : LaneTest<["FCMGT$shape"], "flt($m, $n)">;
def : LaneTest<["FCMGE$shape"], "at_least($n, $m)">;
def : LaneTest<["FACGT$shape"], "flt(magnitude($m), magnitude($n))">;
def : LaneTest<["FACGE$shape"], "at_least(magnitude($n), magnitude($m))">;
def : LaneTest<["FCMEQv.*rz"], "feq($n, 0)">;
def : LaneTest<["FCMGTv.*rz"], "flt(zext(0, $bits), $n)">;
def : LaneTest<["FCMGEv.*rz"], "at_least($n, zext(0, $bits))">;
def : LaneTest<["FCMLEv.*rz"], "at_least(zext(0, $bits), $n)">;
def : LaneTest<["FCMLTv.*rz"], "flt($n, 0)">;

// Rounding and conversion.

// A NaN keeps its sign, and as much of the top of its fraction as fits.
def : SemanticFunction<"change_precision(x, bits)", [{
  let fraction = zext(x, 64) << (64 - fraction_bits(width(x))) >> (64 - fraction_bits(bits));
  is_nan(x) ? quieted((top(x) ? sign_bit(bits) : 0) | infinity(bits) | low(fraction, bits)) : fconvert(x, bits)
}]>;
def : SemanticFunction<"power_of_two(n, bits)",
                       "low((mask(bits - fraction_bits(bits) - 2) + n) << fraction_bits(bits), bits)">;

def : Semantics<["FCVT[HSD][HSD]r"], "Rd = change_precision(Rn, width(Rd));">;
def : Lanewise<["FCVTL$shape"], "change_precision($n, $bits)", HalfN>;
defm : Narrowed<"FCVTN", "change_precision($n, $bits)">;

multiclass RoundingMode<string letter, string function> {
  defvar forms = "(U[WX][SD]r|$shape)";
  def : Lanewise<["FRINT" # letter # "([SD]r|$shape)"], "unless_nan($n, " # function # "($n))">;
  def : Lanewise<["FCVT" # letter # "S" # forms], "ftosi(" # function # "($n), $bits)">;
  def : Lanewise<["FCVT" # letter # "U" # forms], "ftoui(" # function # "($n), $bits)">;
}

defm : RoundingMode<"N", "round_even">;
defm : RoundingMode<"P", "round_up">;
defm : RoundingMode<"M", "round_down">;
defm : RoundingMode<"Z", "round_to_zero">;
defm : RoundingMode<"A", "round_away">;
def : Lanewise<["FRINT[XI]([SD]r|$shape)"], "unless_nan($n, round_even($n))">;

// Scaling by a power of two is exact here, or overflows where the conversion saturates anyway.
multiclass FixedPointSemantics<string sign, string forms, string places> {
  defvar letter = !tolower(sign);
  def : Lanewise<["FCVTZ" # sign # forms], "fto" # letter # "i(fmul($n, power_of_two(" # places # ", element(Rn))), $bits)">;
  def : Lanewise<[sign # "CVTF" # forms], "fmul(" # letter # "itof($n, $bits), power_of_two(-" # places # ", $bits))">;
}

foreach sign = ["S", "U"] in {
  def : Lanewise<[sign # "CVTF(U[WX][SD]ri|$shape)"], !tolower(sign) # "itof($n, $bits)">;
  defm : FixedPointSemantics<sign, "S[WX][SD]ri", "scale">;
  defm : FixedPointSemantics<sign, "$immediate", "amount">;
}
