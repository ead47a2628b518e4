// The target-independent instructions, and the pattern node that stands for each in GlobalISel.
// backend/tables/generic_opcodes.hpp gives their numbers and their operands.

class GenericInstruction : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let isPseudo = true;
}

// GlobalISel can use a pattern only if each of its nodes has one of these.
class GINodeEquiv<Instruction instruction, SDNode node> {
  Instruction I = instruction;
  SDNode Node = node;
}

multiclass Generic<SDNode node> {
  def NAME : GenericInstruction;
  def : GINodeEquiv<!cast<Instruction>(NAME), node>;
}

def PHI : GenericInstruction;
def COPY : GenericInstruction;
defm IMPLICIT_DEF : Generic<undef>;
def ARGUMENTS : GenericInstruction;
defm G_CONSTANT : Generic<imm>;
defm G_FCONSTANT : Generic<fpimm>;
defm G_FRAME_INDEX : Generic<frameindex>;
defm G_GLOBAL_VALUE : Generic<globaladdr>;
defm G_ADD : Generic<add>;
defm G_SUB : Generic<sub>;
defm G_MUL : Generic<mul>;
defm G_UMULH : Generic<mulhu>;
defm G_SMULH : Generic<mulhs>;
defm G_UDIV : Generic<udiv>;
defm G_SDIV : Generic<sdiv>;
defm G_UREM : Generic<urem>;
defm G_SREM : Generic<srem>;
defm G_AND : Generic<and>;
defm G_OR : Generic<or>;
defm G_XOR : Generic<xor>;
defm G_SHL : Generic<shl>;
defm G_LSHR : Generic<srl>;
defm G_ASHR : Generic<sra>;
defm G_ROTR : Generic<rotr>;
defm G_FSHL : Generic<fshl>;
defm G_FSHR : Generic<fshr>;
defm G_ICMP : Generic<icmp>;
defm G_FCMP : Generic<fcmp>;
defm G_SELECT : Generic<select>;
defm G_TRUNC : Generic<trunc>;
defm G_ZEXT : Generic<zext>;
defm G_SEXT : Generic<sext>;
defm G_ANYEXT : Generic<anyext>;
defm G_SEXT_INREG : Generic<sext_inreg>;
defm G_BITCAST : Generic<bitconvert>;
defm G_MERGE_VALUES : Generic<build_pair>;
defm G_EXTRACT : Generic<extract_element>;
defm G_SMIN : Generic<smin>;
defm G_SMAX : Generic<smax>;
defm G_UMIN : Generic<umin>;
defm G_UMAX : Generic<umax>;
defm G_ABS : Generic<abs>;
defm G_CTLZ : Generic<ctlz>;
defm G_CTTZ : Generic<cttz>;
defm G_CTPOP : Generic<ctpop>;
defm G_BSWAP : Generic<bswap>;
defm G_BITREVERSE : Generic<bitreverse>;
defm G_UADD_OVERFLOWS : Generic<uadd_overflows>;
defm G_SADD_OVERFLOWS : Generic<sadd_overflows>;
defm G_USUB_OVERFLOWS : Generic<usub_overflows>;
defm G_SSUB_OVERFLOWS : Generic<ssub_overflows>;
defm G_UMUL_OVERFLOWS : Generic<umul_overflows>;
defm G_SMUL_OVERFLOWS : Generic<smul_overflows>;
defm G_UADDSAT : Generic<uaddsat>;
defm G_SADDSAT : Generic<saddsat>;
defm G_USUBSAT : Generic<usubsat>;
defm G_SSUBSAT : Generic<ssubsat>;
defm G_FADD : Generic<fadd>;
defm G_FSUB : Generic<fsub>;
defm G_FMUL : Generic<fmul>;
defm G_FDIV : Generic<fdiv>;
defm G_FREM : Generic<frem>;
defm G_FMA : Generic<fma>;
defm G_FNEG : Generic<fneg>;
defm G_FABS : Generic<fabs>;
defm G_FSQRT : Generic<fsqrt>;
defm G_FCOPYSIGN : Generic<fcopysign>;
defm G_FMINNUM : Generic<fminnum>;
defm G_FMAXNUM : Generic<fmaxnum>;
defm G_FMINIMUM : Generic<fminimum>;
defm G_FMAXIMUM : Generic<fmaximum>;
defm G_FFLOOR : Generic<ffloor>;
defm G_FCEIL : Generic<fceil>;
defm G_INTRINSIC_TRUNC : Generic<ftrunc>;
defm G_INTRINSIC_ROUND : Generic<fround>;
defm G_INTRINSIC_ROUNDEVEN : Generic<froundeven>;
defm G_FRINT : Generic<frint>;
defm G_FNEARBYINT : Generic<fnearbyint>;
defm G_FPEXT : Generic<fpextend>;
defm G_FPTRUNC : Generic<fpround>;
defm G_FPTOSI : Generic<fp_to_sint>;
defm G_FPTOUI : Generic<fp_to_uint>;
defm G_SITOFP : Generic<sint_to_fp>;
defm G_UITOFP : Generic<uint_to_fp>;
defm G_LOAD : Generic<ld>;
defm G_SEXTLOAD : Generic<sextload>;
defm G_ZEXTLOAD : Generic<zextload>;
defm G_STORE : Generic<st>;
defm G_ATOMIC_LOAD : Generic<atomic_load>;
defm G_ATOMIC_STORE : Generic<atomic_store>;
defm G_ATOMICRMW : Generic<atomic_rmw>;
defm G_ATOMIC_CMPXCHG : Generic<atomic_cmp_swap>;
defm G_FENCE : Generic<atomic_fence>;
defm G_BARRIER : Generic<membarrier>;
defm G_PREFETCH : Generic<prefetch>;
defm G_DYN_STACKALLOC : Generic<dynamic_stackalloc>;
defm G_STACKSAVE : Generic<stacksave>;
defm G_STACKRESTORE : Generic<stackrestore>;
defm G_FRAME_ADDRESS : Generic<frameaddr>;
defm G_TRAP : Generic<trap>;
defm G_BR : Generic<br>;
defm G_BRCOND : Generic<brcond>;
defm G_BRINDIRECT : Generic<brind>;
defm G_BRJT : Generic<br_jt>;
