// Lane-by-lane operations on vectors. docs/vectors.md says which forms the shaping of vectors leaves for these rules.

// The instruction STEM + shape + FORM, such as SHLv4i32_shift.
class Shaped<string stem, Shape s, string form = ""> { Instruction I = !cast<Instruction>(stem # s.name # form); }

class TypesOf<Shape s> {
  ValueType integer = !cast<ValueType>(s.name);
  // What holds one lane in a general register.
  RegisterClass gpr = !if(!eq(s.size, 3), GPR64, GPR32);
  // The same register, as bytes.
  Shape bytes = !if(s.q, V16B, V8B);
}

// Constants that shift lanes of the type `T` by less than `limit`.
class LeftAmount<ValueType T, int limit> : ImmLeaf<T, "Imm < " # limit>;
class RightAmount<ValueType T, int limit> : ImmLeaf<T, "Imm != 0 && Imm < " # limit>;

multiclass UnaryLanes<SDPatternOperator operation, string stem, list<Shape> shapes> {
  foreach s = shapes in {
    defvar T = TypesOf<s>.integer;
    defvar instruction = Shaped<stem, s>.I;
    def : Pat<(operation T:$a), (instruction $a)>;
  }
}

multiclass BinaryLanes<SDPatternOperator operation, string stem, list<Shape> shapes> {
  foreach s = shapes in {
    defvar T = TypesOf<s>.integer;
    defvar instruction = Shaped<stem, s>.I;
    def : Pat<(operation T:$a, T:$b), (instruction $a, $b)>;
  }
}

defm : UnaryLanes<ineg, "NEG", Vectors>;
defm : UnaryLanes<abs, "ABS", Vectors>;
defm : UnaryLanes<ctlz, "CLZ", VectorsBHS>;
defm : UnaryLanes<ctpop, "CNT", VectorsB>;
defm : UnaryLanes<bitreverse, "RBIT", VectorsB>;
defm : BinaryLanes<add, "ADD", Vectors>;
defm : BinaryLanes<sub, "SUB", Vectors>;
defm : BinaryLanes<mul, "MUL", VectorsBHS>;
defm : BinaryLanes<shl, "USHL", Vectors>;
defm : BinaryLanes<smin, "SMIN", VectorsBHS>;
defm : BinaryLanes<smax, "SMAX", VectorsBHS>;
defm : BinaryLanes<umin, "UMIN", VectorsBHS>;
defm : BinaryLanes<umax, "UMAX", VectorsBHS>;
defm : BinaryLanes<saddsat, "SQADD", Vectors>;
defm : BinaryLanes<uaddsat, "UQADD", Vectors>;
defm : BinaryLanes<ssubsat, "SQSUB", Vectors>;
defm : BinaryLanes<usubsat, "UQSUB", Vectors>;

// Logic knows no lanes, so it is always done on bytes. The ones of a complement are always on the right.
def xor_in_order : SDNode<"ISD::XOR", SDTIntBinOp>;
def : GINodeEquiv<G_XOR, xor_in_order>;
def vnot : PatFrag<(ops node:$value), (xor_in_order node:$value, -1)>;

defm : UnaryLanes<vnot, "NOT", VectorsB>;
defm : BinaryLanes<and, "AND", VectorsB>;
defm : BinaryLanes<or, "ORR", VectorsB>;
defm : BinaryLanes<xor, "EOR", VectorsB>;
defm : BinaryLanes<WithComplement<and, vnot>, "BIC", VectorsB>;
defm : BinaryLanes<WithComplement<or, vnot>, "ORN", VectorsB>;
def : Pat<(bit_select v8i8:$mask, $yes, $no), (BSLv8i8 $mask, $yes, $no)>;
def : Pat<(bit_select v16i8:$mask, $yes, $no), (BSLv16i8 $mask, $yes, $no)>;

foreach s = VectorsBHS in {
  defvar T = TypesOf<s>.integer;
  defvar MLA = Shaped<"MLA", s>.I;
  defvar MLS = Shaped<"MLS", s>.I;
  def : Pat<(add T:$c, (mul T:$a, T:$b)), (MLA $c, $a, $b)>;
  def : Pat<(sub T:$c, (mul T:$a, T:$b)), (MLS $c, $a, $b)>;
}

// The counts of a lane's bytes are summed in pairs, once for each doubling of the width.
def : Pat<(ctpop v4i16:$a), (UADDLPv8i8_v4i16 (CNTv8i8 $a))>;
def : Pat<(ctpop v2i32:$a), (UADDLPv4i16_v2i32 (UADDLPv8i8_v4i16 (CNTv8i8 $a)))>;
def : Pat<(ctpop v8i16:$a), (UADDLPv16i8_v8i16 (CNTv16i8 $a))>;
def : Pat<(ctpop v4i32:$a), (UADDLPv8i16_v4i32 (UADDLPv16i8_v8i16 (CNTv16i8 $a)))>;
def : Pat<(ctpop v2i64:$a), (UADDLPv4i32_v2i64 (UADDLPv8i16_v4i32 (UADDLPv16i8_v8i16 (CNTv16i8 $a))))>;

// A register can only say how far to shift left, but the amount is signed.
multiclass RightShift<SDNode shift, string sign, Shape s> {
  defvar T = TypesOf<s>.integer;
  defvar Amount = RightAmount<T, s.element_bits>;
  defvar NEG = Shaped<"NEG", s>.I;
  defvar SHL = Shaped<sign # "SHL", s>.I;
  defvar SHR = Shaped<sign # "SHR", s, "_shift">.I;
  defvar SRA = Shaped<sign # "SRA", s, "_shift">.I;
  def : Pat<(shift T:$a, T:$b), (SHL $a, (NEG $b))>;
  def : Pat<(shift T:$a, Amount:$amount), (SHR $a, $amount)>;
  def : Pat<(add T:$c, (shift T:$a, Amount:$amount)), (SRA $c, $a, $amount)>;
}

defvar PredicateUgt = 34;
defvar PredicateUge = 35;
defvar PredicateSge = 39;
defvar PredicateSle = 41;

foreach s = Vectors in {
  defvar T = TypesOf<s>.integer;
  defvar SHL = Shaped<"SHL", s, "_shift">.I;
  def : Pat<(shl T:$a, LeftAmount<T, s.element_bits>:$amount), (SHL $a, $amount)>;
  defm : RightShift<srl, "U", s>;
  defm : RightShift<sra, "S", s>;

  defvar signed = [PredicateEq, PredicateSgt, PredicateSge];
  defvar between = signed # [PredicateUgt, PredicateUge];
  defvar withZero = signed # [PredicateSlt, PredicateSle];
  foreach i = !range(between) in {
    defvar compareName = ["CMEQ", "CMGT", "CMGE", "CMHI", "CMHS"][i];
    defvar compare = Shaped<compareName, s>.I;
    defvar compareZeroName = ["CMEQ", "CMGT", "CMGE", "CMLT", "CMLE"][i];
    defvar compareZero = Shaped<compareZeroName, s, "rz">.I;
    def : Pat<(icmp_mask T:$a, T:$b, between[i]), (compare $a, $b)>;
    def : Pat<(icmp_mask T:$a, 0, withZero[i]), (compareZero $a)>;
  }
}

// What doubles the width of lanes reads 64 bits: a whole register of the shape `s`, or its upper half.
multiclass Widening<SDNode extension, SDNode product, string sign, Shape s> {
  defvar T = TypesOf<s>.integer;
  defvar Wide = TypesOf<s.wide>.integer;
  defvar Half = !cast<ValueType>("v" # Wide.nElem # "i" # s.element_bits);
  defvar a = !if(s.is_upper, (Half (high_half T:$a)), (Half V64:$a));
  defvar b = !if(s.is_upper, (Half (high_half T:$b)), (Half V64:$b));
  defvar wideA = (Wide (extension a));
  defvar wideB = (Wide (extension b));

  defvar SHLL = Shaped<sign # "SHLL", s, "_shift">.I;
  def : Pat<wideA, (SHLL $a, 0)>;
  def : Pat<(shl wideA, LeftAmount<Wide, s.element_bits>:$amount), (SHLL $a, $amount)>;

  defvar form = "_" # s.wide.name;
  foreach operation = [add, sub] in {
    defvar isAdd = !eq(operation, add);
    defvar long = Shaped<sign # !if(isAdd, "ADDL", "SUBL"), s, form>.I;
    defvar wide = Shaped<sign # !if(isAdd, "ADDW", "SUBW"), s, form>.I;
    defvar accumulate = Shaped<sign # !if(isAdd, "MLAL", "MLSL"), s, form>.I;
    def : Pat<(operation wideA, wideB), (long $a, $b)>;
    def : Pat<(operation Wide:$c, wideB), (wide $c, $b)>;
    def : Pat<(operation Wide:$c, (product a, b)), (accumulate $c, $a, $b)>;
  }

  defvar MULL = Shaped<sign # "MULL", s, form>.I;
  defvar ABDL = Shaped<sign # "ABDL", s, form>.I;
  def : Pat<(Wide (product a, b)), (MULL $a, $b)>;
  def : Pat<(abs (sub wideA, wideB)), (ABDL $a, $b)>;
}

foreach s = VectorsBHS in {
  defm : Widening<zext, umull, "U", s>;
  defm : Widening<sext, smull, "S", s>;
}

foreach s = [V8B, V4H, V2S] in {
  defvar T = TypesOf<s>.integer;
  defvar Wide = TypesOf<s.wide>.integer;
  defvar XTN = Shaped<"XTN", s>.I;
  defvar SHRN = Shaped<"SHRN", s, "_shift">.I;
  def : Pat<(T (trunc Wide:$a)), (XTN $a)>;
  def : Pat<(T (trunc (srl Wide:$a, RightAmount<Wide, !add(s.element_bits, 1)>:$amount))), (SHRN $a, $amount)>;
}

foreach s = VectorsSD in {
  defvar T = !cast<ValueType>(s.float_name);
  defvar Integer = TypesOf<s>.integer;
  foreach i = !range(FloatUnaryNodes) in {
    defvar operation = FloatUnaryNodes[i];
    defvar instruction = !cast<Instruction>(FloatUnaryStems[i] # s.float_name);
    def : Pat<(operation T:$a), (instruction $a)>;
  }
  foreach i = !range(FloatBinaryNodes) in {
    defvar operation = FloatBinaryNodes[i];
    defvar instruction = !cast<Instruction>(FloatBinaryStems[i] # s.float_name);
    def : Pat<(operation T:$a, T:$b), (instruction $a, $b)>;
  }

  defvar FMLA = !cast<Instruction>("FMLA" # s.float_name);
  defvar FMLS = !cast<Instruction>("FMLS" # s.float_name);
  def : Pat<(fma T:$a, T:$b, T:$c), (FMLA $c, $a, $b)>;
  def : Pat<(fma (fneg T:$a), T:$b, T:$c), (FMLS $c, $a, $b)>;

  // The predicates oeq, ogt and oge are 1 to 3.
  foreach predicate = 1...3 in {
    defvar compare = !cast<Instruction>(["FCMEQ", "FCMGT", "FCMGE"][!sub(predicate, 1)] # s.float_name);
    def : Pat<(Integer (fcmp_mask T:$a, T:$b, predicate)), (compare $a, $b)>;
  }

  foreach sign = ["S", "U"] in {
    defvar toInteger = !if(!eq(sign, "S"), fp_to_sint, fp_to_uint);
    defvar fromInteger = !if(!eq(sign, "S"), sint_to_fp, uint_to_fp);
    defvar FCVTZ = !cast<Instruction>("FCVTZ" # sign # s.float_name);
    defvar CVTF = !cast<Instruction>(sign # "CVTF" # s.float_name);
    def : Pat<(Integer (toInteger T:$a)), (FCVTZ $a)>;
    def : Pat<(T (fromInteger Integer:$a)), (CVTF $a)>;
  }
}

def : Pat<(v2f64 (fpextend v2f32:$a)), (FCVTLv2i32 $a)>;
def : Pat<(v2f64 (fpextend (v2f32 (high_half v4f32:$a)))), (FCVTLv4i32 $a)>;
def : Pat<(v2f32 (fpround v2f64:$a)), (FCVTNv2i32 $a)>;
