// What the generic operations mean, from LLVM's Language Reference and backend/tables/generic_opcodes.hpp. They are the
// source side of each proof, and use none of a target's functions.
//
// The inputs are a, b, c and d, in order; an immediate has 64 bits, and a block is its distance from PC. A lane of the
// result is also poison where a lane that it is computed from is.

// In `value` and `poison`, $a, $b and $c are lane i of the inputs, and $bits is the size of a lane of the result.
class ByLanes<string operations, code value, code poison = "", code rest = "">
    : Semantics<[operations],
                !subst("$a", "lane(a, i)", !subst("$b", "lane(b, i)", !subst("$c", "lane(c, i)",
                !subst("$bits", "element(result)",
                       "result = each(i, count(result), " # value # ");\n" #
                       !if(!empty(poison), "", "POISON = each(i, count(result), " # poison # ");\n") # rest))))>;

class Means<string operations, code program> : Semantics<[operations], program>;

def : ByLanes<"G_CONSTANT", "low(sext(a, 128), $bits)">;
def : ByLanes<"G_FCONSTANT", "low(zext(a, 128), $bits)">;
def : Means<"G_FRAME_INDEX|G_GLOBAL_VALUE|G_BITCAST", "result = a;">;
def : Means<"IMPLICIT_DEF", "result = 0;\nUNSPECIFIED = ~0;">;

// Integers.

def : ByLanes<"G_ADD", "$a + $b">;
def : ByLanes<"G_SUB", "$a - $b">;
def : ByLanes<"G_MUL", "$a * $b">;
def : ByLanes<"G_UMULH", "high_half(double($a, false) * double($b, false))">;
def : ByLanes<"G_SMULH", "high_half(double($a, true) * double($b, true))">;
def : ByLanes<"G_UMULL", "zext($a, $bits) * zext($b, $bits)">;
def : ByLanes<"G_SMULL", "sext($a, $bits) * sext($b, $bits)">;

class Division<string operation, code value, code overflows = "false">
    : ByLanes<operation, value,
              rest = "UNDEFINED = fold(i, count(result), any = false, any || $b == 0 || " # overflows # ");">;

def : Division<"G_UDIV", "$a / $b">;
def : Division<"G_UREM", "$a % $b">;
def : Division<"G_SDIV", "sdiv($a, $b)", "$a == sign_bit($bits) && $b == -1">;
def : Division<"G_SREM", "srem($a, $b)", "$a == sign_bit($bits) && $b == -1">;

def : ByLanes<"G_AND", "$a & $b">;
def : ByLanes<"G_OR", "$a | $b">;
def : ByLanes<"G_XOR", "$a ^ $b">;
def : ByLanes<"G_BIT_SELECT", "$c ^ ($b ^ $c) & $a">;
def : ByLanes<"G_SHL", "$a << $b", "$b >= $bits">;
def : ByLanes<"G_LSHR", "$a >> $b", "$b >= $bits">;
def : ByLanes<"G_ASHR", "ashr($a, $b)", "$b >= $bits">;
def : ByLanes<"G_ROTR", "low(concat($a, $a) >> $b % $bits, $bits)">;
def : ByLanes<"G_FSHL", "high_half(concat($a, $b) << $c % $bits)">;
def : ByLanes<"G_FSHR", "low(concat($a, $b) >> $c % $bits, $bits)">;

def : ByLanes<"G_SMIN", "sle($a, $b) ? $a : $b">;
def : ByLanes<"G_SMAX", "sge($a, $b) ? $a : $b">;
def : ByLanes<"G_UMIN", "$a <= $b ? $a : $b">;
def : ByLanes<"G_UMAX", "$a >= $b ? $a : $b">;
def : ByLanes<"G_ABS", "slt($a, 0) ? 0 - $a : $a">;
def : ByLanes<"G_CTLZ", "clz($a)">;
def : ByLanes<"G_CTTZ", "ctz($a)">;
def : ByLanes<"G_CTPOP", "popcount($a)">;
def : ByLanes<"G_BSWAP", "each(k, $bits / 8, lane($a, $bits / 8 - 1 - k, 8))">;
def : ByLanes<"G_BITREVERSE", "reverse($a)">;

foreach sign = ["U", "S"] in foreach operation = [["ADD", "+"], ["SUB", "-"], ["MUL", "*"]] in {
  defvar signed = !if(!eq(sign, "S"), "true", "false");
  def : Means<"G_" # sign # operation[0] # "_OVERFLOWS",
              !subst("$signed", signed, !subst("$op", operation[1],
                     "result = zext(double(a $op b, $signed) != double(a, $signed) $op double(b, $signed), 32);"))>;
}

// A signed sum that wraps lies on the wrong side of its first term.
def : ByLanes<"G_UADDSAT", "$a + $b < $a ? ~0 : $a + $b">;
def : ByLanes<"G_USUBSAT", "$a < $b ? 0 : $a - $b">;
def : ByLanes<"G_SADDSAT", "slt($a + $b, $a) != top($b) ? sign_bit($bits) - zext(!top($b), $bits) : $a + $b">;
def : ByLanes<"G_SSUBSAT", "sgt($a - $b, $a) != top($b) ? sign_bit($bits) - zext(top($b), $bits) : $a - $b">;

def : ByLanes<"G_TRUNC", "low($a, $bits)">;
def : ByLanes<"G_ZEXT", "zext($a, $bits)">;
def : ByLanes<"G_SEXT", "sext($a, $bits)">;
def : ByLanes<"G_ANYEXT", "zext($a, $bits)", rest = "UNSPECIFIED = each(i, count(result), ~zext(0, $bits) << element(a));">;
def : ByLanes<"G_SEXT_INREG", "ashr($a << ($bits - b), $bits - b)", rest = "MALFORMED = b == 0 || b >= $bits;">;
def : Means<"G_MERGE_VALUES", "result = concat(b, a);">;
def : Means<"G_EXTRACT", "result = lane(a, b, 64);\nMALFORMED = b >= width(a) / 64;">;

foreach kind = [["G_CRC32", "0xedb88320"], ["G_CRC32C", "0x82f63b78"]] in
  def : Means<kind[0], !subst("$polynomial", kind[1], [{
    result = fold(i, width(b), crc = a, i < 8 * c ? crc >> 1 ^ (crc[0] != b[i] ? $polynomial : 0) : crc);
    MALFORMED = popcount(c) != 1 || c > width(b) / 8;
  }])>;

// Comparisons, by LLVM's numbers for the predicates. For floats, the bits stand for =, >, < and unordered.

def : SemanticFunction<"integer_test(x, y, predicate)", [{
  lane(concat(sle(x, y), slt(x, y), sge(x, y), sgt(x, y), x <= y, x < y, x >= y, x > y, x != y, x == y), predicate - 32, 1)
}]>;
def : SemanticFunction<"float_test(x, y, predicate)",
                       "predicate[3:0] & concat(is_nan(x) || is_nan(y), flt(x, y), flt(y, x), feq(x, y)) != 0">;

def : ByLanes<"G_ICMP", "zext(integer_test($a, $b, c), $bits)", rest = "MALFORMED = c < 32 || c > 41;">;
def : ByLanes<"G_ICMP_MASK", "sext(integer_test($a, $b, c), $bits)", rest = "MALFORMED = c < 32 || c > 41;">;
def : ByLanes<"G_FCMP", "zext(float_test($a, $b, c), $bits)", rest = "MALFORMED = c > 15;">;
def : ByLanes<"G_FCMP_MASK", "sext(float_test($a, $b, c), $bits)", rest = "MALFORMED = c > 15;">;
def : Means<"G_SELECT", "result = a[0] ? b : c;">;

// Floating point.

class FloatLanes<string operations, code value, code poison = "", code rest = "">
    : ByLanes<operations, value, poison, "ANY_NAN = true;\n" # rest>;

def : FloatLanes<"G_FADD", "fadd($a, $b)">;
def : FloatLanes<"G_FSUB", "fadd($a, negate($b))">;
def : FloatLanes<"G_FMUL", "fmul($a, $b)">;
def : FloatLanes<"G_FDIV", "fdiv($a, $b)">;
def : FloatLanes<"G_FMA", "fma($a, $b, $c)">;
def : FloatLanes<"G_FSQRT", "fsqrt($a)">;
def : FloatLanes<"G_FFLOOR", "round_down($a)">;
def : FloatLanes<"G_FCEIL", "round_up($a)">;
def : FloatLanes<"G_INTRINSIC_TRUNC", "round_to_zero($a)">;
def : FloatLanes<"G_INTRINSIC_ROUND", "round_away($a)">;
def : FloatLanes<"G_INTRINSIC_ROUNDEVEN|G_FRINT|G_FNEARBYINT", "round_even($a)">;
def : FloatLanes<"G_FPEXT|G_FPTRUNC", "fconvert($a, $bits)">;
def : ByLanes<"G_FNEG", "negate($a)">;
def : ByLanes<"G_FABS", "magnitude($a)">;
def : ByLanes<"G_FCOPYSIGN", "concat(top($b), low($a, $bits - 1))">;

// -0 is less than +0. With a signalling NaN, minnum and maxnum may give a NaN or the other operand.
def : SemanticFunction<"precedes(x, y)", "flt(x, y) || feq(x, y) && top(x)">;
def : FloatLanes<"G_FMINIMUM", "is_nan($a) || precedes($a, $b) ? $a : $b">;
def : FloatLanes<"G_FMAXIMUM", "is_nan($a) || precedes($b, $a) ? $a : $b">;
def : FloatLanes<"G_FMINNUM", "is_nan($b) || precedes($a, $b) ? $a : $b", "signals($a) || signals($b)">;
def : FloatLanes<"G_FMAXNUM", "is_nan($b) || precedes($b, $a) ? $a : $b", "signals($a) || signals($b)">;

// A number that is out of range does not survive the way back.
def : ByLanes<"G_FPTOSI", "ftosi(round_to_zero($a), $bits)",
              "!feq(sitof(ftosi($a, $bits), element(a)), round_to_zero($a))">;
def : ByLanes<"G_FPTOUI", "ftoui(round_to_zero($a), $bits)",
              "!feq(uitof(ftoui($a, $bits), element(a)), round_to_zero($a))">;
def : ByLanes<"G_SITOFP", "sitof($a, $bits)">;
def : ByLanes<"G_UITOFP", "uitof($a, $bits)">;

// Lanes.

def : ByLanes<"G_SPLAT_VECTOR", "low(a, $bits)">;
def : ByLanes<"G_SPLAT_LANE", "lane(a, b)", rest = "MALFORMED = b >= count(a);">;
def : Means<"G_EXTRACT_VECTOR_ELT", "result = zext(lane(a, b), width(result));\nMALFORMED = b >= count(a);">;
def : ByLanes<"G_INSERT_VECTOR_ELT", "c == i ? low(b, $bits) : $a", rest = "MALFORMED = c >= count(a);">;
def : ByLanes<"G_COPY_LANE", "c == i ? lane(b, d) : $a", rest = "MALFORMED = c >= count(a) || d >= count(b);">;
def : Means<"G_HIGH_HALF", "result = high_half(a);">;
def : Means<"G_PERMUTE", [{
  let n = count(a);
  let part = c & 1;
  result = each(i, n,
    let from = c < 2 ? i % 2 * n + i / 2 + part * (n / 2) : c < 4 ? 2 * i + part : i % 2 * n + i - i % 2 + part;
    from < n ? lane(a, from) : lane(b, from - n));
  MALFORMED = c > 5;
}]>;
def : ByLanes<"G_BYTE_WINDOW", "c + i < count(a) ? lane(a, c + i) : lane(b, c + i - count(a))",
              rest = "MALFORMED = c >= count(a);">;
def : ByLanes<"G_REVERSE_LANES", "let n = b / $bits; lane(a, i / n * n + (n - 1 - i % n))",
              rest = "MALFORMED = popcount(b) != 1 || b <= $bits || b > width(a);">;
def : ByLanes<"G_LOOKUP", "$b < 16 ? lane(a, $b) : 0">;
def : ByLanes<"G_LOOKUP_OR", "$c < 16 ? lane(b, $c) : $a">;

class Folds<string operation, code step>
    : Means<operation, "result = zext(fold(i, count(a) - 1, x = lane(a, 0), let y = lane(a, i + 1); " # step #
                       "), width(result));">;

def : Folds<"G_VECREDUCE_ADD", "x + y">;
def : Folds<"G_VECREDUCE_SMIN", "slt(x, y) ? x : y">;
def : Folds<"G_VECREDUCE_SMAX", "slt(x, y) ? y : x">;
def : Folds<"G_VECREDUCE_UMIN", "x < y ? x : y">;
def : Folds<"G_VECREDUCE_UMAX", "x < y ? y : x">;

// Memory and control. Ordering between processors is not modelled.

defvar LoadsBits = "result = zext(load(a, memory_bits), width(result));\n";
defvar StoresBits = "store(b, low(a, memory_bits));\n";

def : Means<"G_ZEXTLOAD", LoadsBits>;
def : Means<"G_SEXTLOAD", "result = sext(load(a, memory_bits), width(result));">;
def : Means<"G_LOAD", LoadsBits # "UNSPECIFIED = ~0 << memory_bits;">;
def : Means<"G_ATOMIC_LOAD", LoadsBits # "UNDEFINED = misaligned(a, memory_bits);">;
def : Means<"G_STORE", StoresBits>;
def : Means<"G_ATOMIC_STORE", StoresBits # "UNDEFINED = misaligned(b, memory_bits);">;
def : Means<"G_PREFETCH", "MALFORMED = b > 1 || c > 3 || d > 1;">;
def : Means<"G_TRAP", "FAULT = true;\nMALFORMED = a > 0xffff;">;
def : Means<"G_BR", "PC = PC + a;">;
def : Means<"G_BRCOND", "PC = a[0] ? PC + b : PC + 4;">;
def : Means<"G_BRINDIRECT", "PC = a;">;
