// The language of selection patterns, which docs/patterns.md explains. Both selectors use the same rules.

// Types. Results are numbered first, then operands.

class SDTypeConstraint<int index> { int OperandNum = index; }
class SDTCisVT<int index, ValueType type> : SDTypeConstraint<index> { ValueType VT = type; }
class SDTCisPtrTy<int index> : SDTypeConstraint<index>;
class SDTCisInt<int index> : SDTypeConstraint<index>;
class SDTCisFP<int index> : SDTypeConstraint<index>;
class SDTCisVec<int index> : SDTypeConstraint<index>;
class SDTCisSameAs<int index, int other> : SDTypeConstraint<index> { int OtherOperandNum = other; }
class SDTCisSameSizeAs<int index, int other> : SDTypeConstraint<index> { int OtherOperandNum = other; }
class SDTCisOpSmallerThanOp<int index, int other> : SDTypeConstraint<index> { int BigOperandNum = other; }
// The operand is a number written in the node itself, and not the result of another node.
class SDTCisImmediate<int index> : SDTypeConstraint<index>;

class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

// The result and every operand have one type.
class Uniform<int operands, SDTypeConstraint kind>
    : SDTypeProfile<1, operands, [kind] # !foreach(i, !range(operands), SDTCisSameAs<0, !add(i, 1)>)>;

def SDTIntLeaf : Uniform<0, SDTCisInt<0>>;
def SDTIntUnaryOp : Uniform<1, SDTCisInt<0>>;
def SDTIntBinOp : Uniform<2, SDTCisInt<0>>;
def SDTIntTernaryOp : Uniform<3, SDTCisInt<0>>;
def SDTFPLeaf : Uniform<0, SDTCisFP<0>>;
def SDTFPUnaryOp : Uniform<1, SDTCisFP<0>>;
def SDTFPBinOp : Uniform<2, SDTCisFP<0>>;
def SDTFPTernaryOp : Uniform<3, SDTCisFP<0>>;
def SDTPtrLeaf : Uniform<0, SDTCisPtrTy<0>>;
def SDTNone : SDTypeProfile<0, 0, []>;
def SDTAnyLeaf : SDTypeProfile<1, 0, []>;
def SDTOther : SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>;
def SDTIntExtendOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPExtendOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntToFPOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>;
def SDTOverflows : SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>;
def SDTLoad : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTIntLoad : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisPtrTy<1>]>;
def SDTStore : SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>;
def SDTAddress : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
class Comparison<SDTypeConstraint kind>
    : SDTypeProfile<1, 3, [SDTCisVT<0, i32>, kind, SDTCisSameAs<1, 2>, SDTCisImmediate<3>]>;

// Nodes.

class SDNodeProperty;
def SDNPCommutative : SDNodeProperty;  // A rule also matches with the first two operands exchanged.
def SDNPMemOperand : SDNodeProperty;   // The node accesses memory, and has a size.

class SDPatternOperator { list<SDNodeProperty> Properties = []; }

class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []> : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
}

class CommutativeNode<string opcode, SDTypeProfile profile> : SDNode<opcode, profile, [SDNPCommutative]>;
class MemoryNode<string opcode, SDTypeProfile profile> : SDNode<opcode, profile, [SDNPMemOperand]>;

// Leaves. A name on one of the first four stands for the constant, slot or symbol that the defining node holds.
def imm : SDNode<"ISD::Constant", SDTIntLeaf>;
def fpimm : SDNode<"ISD::ConstantFP", SDTFPLeaf>;
def frameindex : SDNode<"ISD::FrameIndex", SDTPtrLeaf>;
def globaladdr : SDNode<"ISD::GlobalAddress", SDTPtrLeaf>;
def timm : SDNode<"ISD::TargetConstant", SDTIntLeaf>;
def bb : SDNode<"ISD::BasicBlock", SDTOther>;
def undef : SDNode<"ISD::UNDEF", SDTAnyLeaf>;

def add : CommutativeNode<"ISD::ADD", SDTIntBinOp>;
def sub : SDNode<"ISD::SUB", SDTIntBinOp>;
def mul : CommutativeNode<"ISD::MUL", SDTIntBinOp>;
def mulhu : CommutativeNode<"ISD::MULHU", SDTIntBinOp>;
def mulhs : CommutativeNode<"ISD::MULHS", SDTIntBinOp>;
def udiv : SDNode<"ISD::UDIV", SDTIntBinOp>;
def sdiv : SDNode<"ISD::SDIV", SDTIntBinOp>;
def urem : SDNode<"ISD::UREM", SDTIntBinOp>;
def srem : SDNode<"ISD::SREM", SDTIntBinOp>;
def and : CommutativeNode<"ISD::AND", SDTIntBinOp>;
def or : CommutativeNode<"ISD::OR", SDTIntBinOp>;
def xor : CommutativeNode<"ISD::XOR", SDTIntBinOp>;
def shl : SDNode<"ISD::SHL", SDTIntBinOp>;
def srl : SDNode<"ISD::SRL", SDTIntBinOp>;
def sra : SDNode<"ISD::SRA", SDTIntBinOp>;
def rotr : SDNode<"ISD::ROTR", SDTIntBinOp>;
def fshl : SDNode<"ISD::FSHL", SDTIntTernaryOp>;
def fshr : SDNode<"ISD::FSHR", SDTIntTernaryOp>;
def icmp : SDNode<"ISD::ICMP", Comparison<SDTCisInt<1>>>;
def fcmp : SDNode<"ISD::FCMP", Comparison<SDTCisFP<1>>>;
def select : SDNode<"ISD::SELECT", SDTypeProfile<1, 3, [SDTCisVT<1, i32>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;
def trunc : SDNode<"ISD::TRUNCATE", SDTIntTruncOp>;
def zext : SDNode<"ISD::ZERO_EXTEND", SDTIntExtendOp>;
def sext : SDNode<"ISD::SIGN_EXTEND", SDTIntExtendOp>;
def anyext : SDNode<"ISD::ANY_EXTEND", SDTIntExtendOp>;
def sext_inreg
    : SDNode<"ISD::SIGN_EXTEND_INREG", SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisImmediate<2>]>>;
def bitconvert : SDNode<"ISD::BITCAST", SDTypeProfile<1, 1, [SDTCisSameSizeAs<0, 1>]>>;
def build_pair : SDNode<"ISD::BUILD_PAIR", SDTypeProfile<1, 2, [SDTCisVT<1, i64>, SDTCisVT<2, i64>]>>;
def extract_element : SDNode<"ISD::EXTRACT_ELEMENT", SDTypeProfile<1, 2, [SDTCisVT<0, i64>, SDTCisImmediate<2>]>>;
def smin : CommutativeNode<"ISD::SMIN", SDTIntBinOp>;
def smax : CommutativeNode<"ISD::SMAX", SDTIntBinOp>;
def umin : CommutativeNode<"ISD::UMIN", SDTIntBinOp>;
def umax : CommutativeNode<"ISD::UMAX", SDTIntBinOp>;
def abs : SDNode<"ISD::ABS", SDTIntUnaryOp>;
def ctlz : SDNode<"ISD::CTLZ", SDTIntUnaryOp>;
def cttz : SDNode<"ISD::CTTZ", SDTIntUnaryOp>;
def ctpop : SDNode<"ISD::CTPOP", SDTIntUnaryOp>;
def bswap : SDNode<"ISD::BSWAP", SDTIntUnaryOp>;
def bitreverse : SDNode<"ISD::BITREVERSE", SDTIntUnaryOp>;
def uadd_overflows : CommutativeNode<"ISD::UADD_OVERFLOWS", SDTOverflows>;
def sadd_overflows : CommutativeNode<"ISD::SADD_OVERFLOWS", SDTOverflows>;
def usub_overflows : SDNode<"ISD::USUB_OVERFLOWS", SDTOverflows>;
def ssub_overflows : SDNode<"ISD::SSUB_OVERFLOWS", SDTOverflows>;
def umul_overflows : CommutativeNode<"ISD::UMUL_OVERFLOWS", SDTOverflows>;
def smul_overflows : CommutativeNode<"ISD::SMUL_OVERFLOWS", SDTOverflows>;
def uaddsat : CommutativeNode<"ISD::UADDSAT", SDTIntBinOp>;
def saddsat : CommutativeNode<"ISD::SADDSAT", SDTIntBinOp>;
def usubsat : SDNode<"ISD::USUBSAT", SDTIntBinOp>;
def ssubsat : SDNode<"ISD::SSUBSAT", SDTIntBinOp>;

def fadd : CommutativeNode<"ISD::FADD", SDTFPBinOp>;
def fsub : SDNode<"ISD::FSUB", SDTFPBinOp>;
def fmul : CommutativeNode<"ISD::FMUL", SDTFPBinOp>;
def fdiv : SDNode<"ISD::FDIV", SDTFPBinOp>;
def frem : SDNode<"ISD::FREM", SDTFPBinOp>;
def fma : CommutativeNode<"ISD::FMA", SDTFPTernaryOp>;
def fneg : SDNode<"ISD::FNEG", SDTFPUnaryOp>;
def fabs : SDNode<"ISD::FABS", SDTFPUnaryOp>;
def fsqrt : SDNode<"ISD::FSQRT", SDTFPUnaryOp>;
def fcopysign : SDNode<"ISD::FCOPYSIGN", SDTFPBinOp>;
def fminnum : CommutativeNode<"ISD::FMINNUM", SDTFPBinOp>;
def fmaxnum : CommutativeNode<"ISD::FMAXNUM", SDTFPBinOp>;
def fminimum : CommutativeNode<"ISD::FMINIMUM", SDTFPBinOp>;
def fmaximum : CommutativeNode<"ISD::FMAXIMUM", SDTFPBinOp>;
def ffloor : SDNode<"ISD::FFLOOR", SDTFPUnaryOp>;
def fceil : SDNode<"ISD::FCEIL", SDTFPUnaryOp>;
def ftrunc : SDNode<"ISD::FTRUNC", SDTFPUnaryOp>;
def fround : SDNode<"ISD::FROUND", SDTFPUnaryOp>;
def froundeven : SDNode<"ISD::FROUNDEVEN", SDTFPUnaryOp>;
def frint : SDNode<"ISD::FRINT", SDTFPUnaryOp>;
def fnearbyint : SDNode<"ISD::FNEARBYINT", SDTFPUnaryOp>;
def fpextend : SDNode<"ISD::FP_EXTEND", SDTFPExtendOp>;
def fpround : SDNode<"ISD::FP_ROUND", SDTFPRoundOp>;
def fp_to_sint : SDNode<"ISD::FP_TO_SINT", SDTFPToIntOp>;
def fp_to_uint : SDNode<"ISD::FP_TO_UINT", SDTFPToIntOp>;
def sint_to_fp : SDNode<"ISD::SINT_TO_FP", SDTIntToFPOp>;
def uint_to_fp : SDNode<"ISD::UINT_TO_FP", SDTIntToFPOp>;

def SDTChecksum : SDTypeProfile<1, 3, [SDTCisVT<0, i32>, SDTCisVT<1, i32>, SDTCisInt<2>, SDTCisImmediate<3>]>;
def crc32 : SDNode<"ISD::CRC32", SDTChecksum>;
def crc32c : SDNode<"ISD::CRC32C", SDTChecksum>;

// The result is a vector. The operands in `same` have its type, and those in `immediates` are numbers.
class VectorProfile<int operands, list<int> same = [], list<int> immediates = [], list<SDTypeConstraint> others = []>
    : SDTypeProfile<1, operands, [SDTCisVec<0>] # !foreach(i, same, SDTCisSameAs<0, i>)
                                 # !foreach(i, immediates, SDTCisImmediate<i>) # others>;
def SDTLongProduct : VectorProfile<2, others = [SDTCisSameAs<1, 2>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTReduction : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisVec<1>]>;

def splat_vector : SDNode<"ISD::SPLAT_VECTOR", VectorProfile<1>>;
def splat_lane : SDNode<"ISD::SPLAT_LANE", VectorProfile<2, immediates = [2]>>;
def extract_lane : SDNode<"ISD::EXTRACT_VECTOR_ELT", SDTypeProfile<1, 2, [SDTCisVec<1>, SDTCisImmediate<2>]>>;
def insert_lane : SDNode<"ISD::INSERT_VECTOR_ELT", VectorProfile<3, [1], [3]>>;
def copy_lane : SDNode<"ISD::COPY_LANE", VectorProfile<4, [1, 2], [3, 4]>>;
def high_half : SDNode<"ISD::HIGH_HALF", VectorProfile<1>>;
def permute : SDNode<"ISD::PERMUTE", VectorProfile<3, [1, 2], [3]>>;
def byte_window : SDNode<"ISD::BYTE_WINDOW", VectorProfile<3, [1, 2], [3]>>;
def reverse_lanes : SDNode<"ISD::REVERSE_LANES", VectorProfile<2, [1], [2]>>;
def lookup : SDNode<"ISD::LOOKUP", VectorProfile<2, [2], others = [SDTCisVT<1, v16i8>]>>;
def lookup_or : SDNode<"ISD::LOOKUP_OR", VectorProfile<3, [1, 3], others = [SDTCisVT<2, v16i8>]>>;
def icmp_mask : SDNode<"ISD::ICMP_MASK", VectorProfile<3, [1, 2], [3]>>;
def fcmp_mask : SDNode<"ISD::FCMP_MASK", VectorProfile<3, [], [3], [SDTCisFP<1>, SDTCisSameAs<1, 2>]>>;
def bit_select : SDNode<"ISD::BIT_SELECT", VectorProfile<3, [1, 2, 3]>>;
def umull : CommutativeNode<"ISD::UMULL", SDTLongProduct>;
def smull : CommutativeNode<"ISD::SMULL", SDTLongProduct>;
def vecreduce_add : SDNode<"ISD::VECREDUCE_ADD", SDTReduction>;
def vecreduce_smin : SDNode<"ISD::VECREDUCE_SMIN", SDTReduction>;
def vecreduce_smax : SDNode<"ISD::VECREDUCE_SMAX", SDTReduction>;
def vecreduce_umin : SDNode<"ISD::VECREDUCE_UMIN", SDTReduction>;
def vecreduce_umax : SDNode<"ISD::VECREDUCE_UMAX", SDTReduction>;

def ld : MemoryNode<"ISD::LOAD", SDTLoad>;
def sextload : MemoryNode<"ISD::SEXTLOAD", SDTIntLoad>;
def zextload : MemoryNode<"ISD::ZEXTLOAD", SDTIntLoad>;
def st : MemoryNode<"ISD::STORE", SDTStore>;
def atomic_load : MemoryNode<"ISD::ATOMIC_LOAD", SDTLoad>;
def atomic_store : MemoryNode<"ISD::ATOMIC_STORE", SDTStore>;
def atomic_rmw
    : MemoryNode<"ISD::ATOMIC_RMW", SDTypeProfile<1, 3, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>, SDTCisImmediate<3>]>>;
def atomic_cmp_swap
    : MemoryNode<"ISD::ATOMIC_CMP_SWAP", SDTypeProfile<1, 3, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;
def atomic_fence : SDNode<"ISD::ATOMIC_FENCE", SDTNone>;
def membarrier : SDNode<"ISD::MEMBARRIER", SDTNone>;
def prefetch : SDNode<"ISD::PREFETCH",
                      SDTypeProfile<0, 4, [SDTCisPtrTy<0>, SDTCisImmediate<1>, SDTCisImmediate<2>, SDTCisImmediate<3>]>>;
def dynamic_stackalloc
    : SDNode<"ISD::DYNAMIC_STACKALLOC", SDTypeProfile<1, 2, [SDTCisPtrTy<0>, SDTCisPtrTy<1>, SDTCisImmediate<2>]>>;
def stacksave : SDNode<"ISD::STACKSAVE", SDTPtrLeaf>;
def stackrestore : SDNode<"ISD::STACKRESTORE", SDTAddress>;
def frameaddr : SDNode<"ISD::FRAMEADDR", SDTPtrLeaf>;

def trap : SDNode<"ISD::TRAP", SDTypeProfile<0, 1, [SDTCisImmediate<0>]>>;
def br : SDNode<"ISD::BR", SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>>;
def brcond : SDNode<"ISD::BRCOND", SDTypeProfile<0, 2, [SDTCisVT<0, i32>, SDTCisVT<1, OtherVT>]>>;
def brind : SDNode<"ISD::BRIND", SDTAddress>;
def br_jt : SDNode<"ISD::BR_JT", SDTypeProfile<0, 2, [SDTCisVT<0, i64>, SDTCisImmediate<1>]>>;

// Fragments.

def ops;
def node;
// `(set CLASS:$result, source)` in an instruction's Pattern; `(set WZR, (INSTRUCTION ...))` in a result.
def set;
// `(sequence A, B)` in a result emits A and then B, with nothing between them, and has B's value.
def sequence;

// An immediate of the result: an expression of captured immediates, under the names in `parameters`.
class SDNodeXForm<SDNode leaf, code function, list<string> parameters = ["Imm"]> {
  SDNode Opcode = leaf;
  code XFormFunction = function;
  list<string> Parameters = parameters;
}
def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

// A name for any of several patterns. The conditions below apply to the root of each.
class PatFrags<dag operands, list<dag> fragments> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Fragments = fragments;
  // A condition on a constant, which it calls Imm.
  code ImmediateCode = [{}];
  // Applied to that constant wherever the result names it.
  SDNodeXForm OperandTransform = NOOP_SDNodeXForm;
  bit HasOneUse = ?;
  // The access has the size of this type.
  ValueType MemoryVT = ?;
  // The access has the size of the value, when the first is true or the second false.
  bit IsNonExtLoad = ?;
  bit IsTruncStore = ?;
}
class PatFrag<dag operands, dag fragment> : PatFrags<operands, [fragment]>;
class OutPatFrag<dag operands, dag fragment> : PatFrag<operands, fragment>;
class PatLeaf<dag fragment> : PatFrag<(ops), fragment>;

class ImmLeaf<ValueType type, code condition, SDNodeXForm transform = NOOP_SDNodeXForm, SDNode leaf = imm>
    : PatLeaf<(type leaf)> {
  let ImmediateCode = condition;
  let OperandTransform = transform;
}
class TImmLeaf<ValueType type, code condition, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, condition, transform, timm>;
class FPImmLeaf<ValueType type, code condition, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, condition, transform, fpimm>;

def not : PatFrag<(ops node:$value), (xor node:$value, -1)>;
def ineg : PatFrag<(ops node:$value), (sub 0, node:$value)>;

// Any one pattern, where nothing else uses its value: `(oneuse (mul $a, $b))`.
let HasOneUse = true in def oneuse : PatFrag<(ops node:$value), (node node:$value)>;

class UnaryAccess<SDNode access> : PatFrag<(ops node:$address), (access node:$address)>;
class BinaryAccess<SDNode access> : PatFrag<(ops node:$value, node:$address), (access node:$value, node:$address)>;
class TernaryAccess<SDNode access>
    : PatFrag<(ops node:$address, node:$first, node:$second), (access node:$address, node:$first, node:$second)>;

let IsNonExtLoad = true in def load : UnaryAccess<ld>;
let IsTruncStore = false in def store : BinaryAccess<st>;

foreach type = [i8, i16, i32, i64] in let MemoryVT = type in {
  def extload # type : UnaryAccess<ld>;
  def sextload # type : UnaryAccess<sextload>;
  def zextload # type : UnaryAccess<zextload>;
  def truncstore # type : BinaryAccess<st>;
  def atomic_load_ # type.Size : UnaryAccess<atomic_load>;
  def atomic_store_ # type.Size : BinaryAccess<atomic_store>;
  def atomic_rmw_ # type : TernaryAccess<atomic_rmw>;
  def atomic_cmp_swap_ # type : TernaryAccess<atomic_cmp_swap>;
}

// Rules.

class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
  // A condition on the captured immediates, each under its name without the `$`.
  code Guard = [{}];
}
class Pat<dag source, dag result> : Pattern<source, [result]>;
class GuardedPat<dag source, code guard, dag result> : Pat<source, result> { let Guard = guard; }

// A def of this class plants a fault, to show that the gate can fail: rules are grouped past others that they overlap.
class MisgroupedMatchTables;
