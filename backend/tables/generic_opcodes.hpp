#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "backend/tables/ids.hpp"

// The target-independent operations: X(enumerator, instruction record, SDNode opcode). They have the first opcode
// numbers in every description, in this order, and the same numbers are the kinds of DAG node.
//
// The order also groups them: those that need no rule, leaves, pure operations, plain loads, and other effects.
//
// Operands are the results, then the inputs in the order of the SDNode. "#" marks an immediate operand. On a
// vector, arithmetic works lane by lane, and a constant is the same number in every lane.
// clang-format off
#define LOCKSTEP_GENERIC_OPCODES(X)                                                                                   \
  X(Phi, "PHI", "")                                   /* result, then pairs of value and predecessor */               \
  X(Copy, "COPY", "")                                 /* keeps the low bits; any others are unspecified */            \
  X(ImplicitDef, "IMPLICIT_DEF", "ISD::UNDEF")                                                                        \
  X(Arguments, "ARGUMENTS", "")                       /* first in the function: defines the incoming registers */     \
  X(Constant, "G_CONSTANT", "ISD::Constant")          /* #value, sign-extended from its type */                       \
  X(FConstant, "G_FCONSTANT", "ISD::ConstantFP")      /* #bits, zero-extended from its type */                        \
  X(FrameIndex, "G_FRAME_INDEX", "ISD::FrameIndex")   /* slot */                                                      \
  X(GlobalValue, "G_GLOBAL_VALUE", "ISD::GlobalAddress") /* symbol with an offset, or block */                        \
  X(Add, "G_ADD", "ISD::ADD")                                                                                         \
  X(Sub, "G_SUB", "ISD::SUB")                                                                                         \
  X(Mul, "G_MUL", "ISD::MUL")                                                                                         \
  X(UMulHigh, "G_UMULH", "ISD::MULHU")                                                                                \
  X(SMulHigh, "G_SMULH", "ISD::MULHS")                                                                                \
  X(UDiv, "G_UDIV", "ISD::UDIV")                                                                                      \
  X(SDiv, "G_SDIV", "ISD::SDIV")                                                                                      \
  X(URem, "G_UREM", "ISD::UREM")                                                                                      \
  X(SRem, "G_SREM", "ISD::SREM")                                                                                      \
  X(And, "G_AND", "ISD::AND")                                                                                         \
  X(Or, "G_OR", "ISD::OR")                                                                                            \
  X(Xor, "G_XOR", "ISD::XOR")                                                                                         \
  X(Shl, "G_SHL", "ISD::SHL")                         /* every shift amount has the type of the result */             \
  X(LShr, "G_LSHR", "ISD::SRL")                                                                                       \
  X(AShr, "G_ASHR", "ISD::SRA")                                                                                       \
  X(RotateRight, "G_ROTR", "ISD::ROTR")                                                                               \
  X(FunnelLeft, "G_FSHL", "ISD::FSHL")                                                                                \
  X(FunnelRight, "G_FSHR", "ISD::FSHR")                                                                               \
  X(ICmp, "G_ICMP", "ISD::ICMP")                      /* left, right, #predicate (LLVM's numbers); gives 0 or 1 */    \
  X(FCmp, "G_FCMP", "ISD::FCMP")                                                                                      \
  X(Select, "G_SELECT", "ISD::SELECT")                /* bit 0 of the condition decides */                            \
  X(Trunc, "G_TRUNC", "ISD::TRUNCATE")                                                                                \
  X(ZExt, "G_ZEXT", "ISD::ZERO_EXTEND")                                                                               \
  X(SExt, "G_SEXT", "ISD::SIGN_EXTEND")                                                                               \
  X(AnyExt, "G_ANYEXT", "ISD::ANY_EXTEND")                                                                            \
  X(SExtInReg, "G_SEXT_INREG", "ISD::SIGN_EXTEND_INREG") /* value, #width */                                          \
  X(Bitcast, "G_BITCAST", "ISD::BITCAST")                                                                             \
  X(Merge, "G_MERGE_VALUES", "ISD::BUILD_PAIR")       /* 64-bit parts, lowest first; in a DAG, two halves */           \
  X(ExtractPart, "G_EXTRACT", "ISD::EXTRACT_ELEMENT") /* wide value, #index of such a part */                         \
  X(SMin, "G_SMIN", "ISD::SMIN")                                                                                      \
  X(SMax, "G_SMAX", "ISD::SMAX")                                                                                      \
  X(UMin, "G_UMIN", "ISD::UMIN")                                                                                      \
  X(UMax, "G_UMAX", "ISD::UMAX")                                                                                      \
  X(Abs, "G_ABS", "ISD::ABS")                                                                                         \
  X(Ctlz, "G_CTLZ", "ISD::CTLZ")                                                                                      \
  X(Cttz, "G_CTTZ", "ISD::CTTZ")                                                                                      \
  X(Ctpop, "G_CTPOP", "ISD::CTPOP")                                                                                   \
  X(ByteSwap, "G_BSWAP", "ISD::BSWAP")                                                                                \
  X(BitReverse, "G_BITREVERSE", "ISD::BITREVERSE")                                                                    \
  X(UAddOverflows, "G_UADD_OVERFLOWS", "ISD::UADD_OVERFLOWS") /* these six give the overflow bit alone */             \
  X(SAddOverflows, "G_SADD_OVERFLOWS", "ISD::SADD_OVERFLOWS")                                                         \
  X(USubOverflows, "G_USUB_OVERFLOWS", "ISD::USUB_OVERFLOWS")                                                         \
  X(SSubOverflows, "G_SSUB_OVERFLOWS", "ISD::SSUB_OVERFLOWS")                                                         \
  X(UMulOverflows, "G_UMUL_OVERFLOWS", "ISD::UMUL_OVERFLOWS")                                                         \
  X(SMulOverflows, "G_SMUL_OVERFLOWS", "ISD::SMUL_OVERFLOWS")                                                         \
  X(UAddSat, "G_UADDSAT", "ISD::UADDSAT")                                                                             \
  X(SAddSat, "G_SADDSAT", "ISD::SADDSAT")                                                                             \
  X(USubSat, "G_USUBSAT", "ISD::USUBSAT")                                                                             \
  X(SSubSat, "G_SSUBSAT", "ISD::SSUBSAT")                                                                             \
  X(FAdd, "G_FADD", "ISD::FADD")                                                                                      \
  X(FSub, "G_FSUB", "ISD::FSUB")                                                                                      \
  X(FMul, "G_FMUL", "ISD::FMUL")                                                                                      \
  X(FDiv, "G_FDIV", "ISD::FDIV")                                                                                      \
  X(FRem, "G_FREM", "ISD::FREM")                                                                                      \
  X(Fma, "G_FMA", "ISD::FMA")                                                                                         \
  X(FNeg, "G_FNEG", "ISD::FNEG")                                                                                      \
  X(FAbs, "G_FABS", "ISD::FABS")                                                                                      \
  X(FSqrt, "G_FSQRT", "ISD::FSQRT")                                                                                   \
  X(FCopySign, "G_FCOPYSIGN", "ISD::FCOPYSIGN")                                                                       \
  X(FMinNum, "G_FMINNUM", "ISD::FMINNUM")                                                                             \
  X(FMaxNum, "G_FMAXNUM", "ISD::FMAXNUM")                                                                             \
  X(FMinimum, "G_FMINIMUM", "ISD::FMINIMUM")                                                                          \
  X(FMaximum, "G_FMAXIMUM", "ISD::FMAXIMUM")                                                                          \
  X(FFloor, "G_FFLOOR", "ISD::FFLOOR")                                                                                \
  X(FCeil, "G_FCEIL", "ISD::FCEIL")                                                                                   \
  X(FTrunc, "G_INTRINSIC_TRUNC", "ISD::FTRUNC")                                                                       \
  X(FRound, "G_INTRINSIC_ROUND", "ISD::FROUND")                                                                       \
  X(FRoundEven, "G_INTRINSIC_ROUNDEVEN", "ISD::FROUNDEVEN")                                                           \
  X(FRint, "G_FRINT", "ISD::FRINT")                                                                                   \
  X(FNearbyInt, "G_FNEARBYINT", "ISD::FNEARBYINT")                                                                    \
  X(FpExt, "G_FPEXT", "ISD::FP_EXTEND")                                                                               \
  X(FpTrunc, "G_FPTRUNC", "ISD::FP_ROUND")                                                                            \
  X(FpToSi, "G_FPTOSI", "ISD::FP_TO_SINT")                                                                            \
  X(FpToUi, "G_FPTOUI", "ISD::FP_TO_UINT")                                                                            \
  X(SiToFp, "G_SITOFP", "ISD::SINT_TO_FP")                                                                            \
  X(UiToFp, "G_UITOFP", "ISD::UINT_TO_FP")                                                                            \
  X(Crc32, "G_CRC32", "ISD::CRC32")                   /* checksum, data, #bytes of it */                              \
  X(Crc32C, "G_CRC32C", "ISD::CRC32C")                                                                                \
  X(Splat, "G_SPLAT_VECTOR", "ISD::SPLAT_VECTOR")     /* i32 or i64, whose low bits fill each lane */                 \
  X(SplatLane, "G_SPLAT_LANE", "ISD::SPLAT_LANE")     /* vector, #lane */                                             \
  X(ExtractLane, "G_EXTRACT_VECTOR_ELT", "ISD::EXTRACT_VECTOR_ELT") /* vector, #lane; zero-extended */                \
  X(InsertLane, "G_INSERT_VECTOR_ELT", "ISD::INSERT_VECTOR_ELT") /* vector, i32 or i64, #lane */                      \
  X(CopyLane, "G_COPY_LANE", "ISD::COPY_LANE")        /* vector, source, #lane, #lane of the source */                \
  X(HighHalf, "G_HIGH_HALF", "ISD::HIGH_HALF")        /* the upper 64 bits of a vector */                             \
  X(Permute, "G_PERMUTE", "ISD::PERMUTE")             /* first, second, #Permutation */                               \
  X(ByteWindow, "G_BYTE_WINDOW", "ISD::BYTE_WINDOW")  /* low, high, #first byte of the two together */                \
  X(ReverseLanes, "G_REVERSE_LANES", "ISD::REVERSE_LANES") /* vector, #bits in each reversed group */                 \
  X(Lookup, "G_LOOKUP", "ISD::LOOKUP")                /* 16 bytes, indices; zero for one past them */                 \
  X(LookupOr, "G_LOOKUP_OR", "ISD::LOOKUP_OR")        /* fallback, 16 bytes, indices */                               \
  X(ICmpMask, "G_ICMP_MASK", "ISD::ICMP_MASK")        /* as ICmp, but a true lane is all ones */                      \
  X(FCmpMask, "G_FCMP_MASK", "ISD::FCMP_MASK")                                                                        \
  X(BitSelect, "G_BIT_SELECT", "ISD::BIT_SELECT")     /* mask, bits where it has ones, the other bits */              \
  X(UMulLong, "G_UMULL", "ISD::UMULL")                /* whole products, in lanes twice as wide */                    \
  X(SMulLong, "G_SMULL", "ISD::SMULL")                                                                                \
  X(ReduceAdd, "G_VECREDUCE_ADD", "ISD::VECREDUCE_ADD") /* these five zero-extend a lane */                           \
  X(ReduceSMin, "G_VECREDUCE_SMIN", "ISD::VECREDUCE_SMIN")                                                            \
  X(ReduceSMax, "G_VECREDUCE_SMAX", "ISD::VECREDUCE_SMAX")                                                            \
  X(ReduceUMin, "G_VECREDUCE_UMIN", "ISD::VECREDUCE_UMIN")                                                            \
  X(ReduceUMax, "G_VECREDUCE_UMAX", "ISD::VECREDUCE_UMAX")                                                            \
  X(Load, "G_LOAD", "ISD::LOAD")                      /* address; bits above the access are unspecified */            \
  X(SExtLoad, "G_SEXTLOAD", "ISD::SEXTLOAD")                                                                          \
  X(ZExtLoad, "G_ZEXTLOAD", "ISD::ZEXTLOAD")                                                                          \
  X(Store, "G_STORE", "ISD::STORE")                   /* value, address; stores the low bits */                       \
  X(AtomicLoad, "G_ATOMIC_LOAD", "ISD::ATOMIC_LOAD")                                                                  \
  X(AtomicStore, "G_ATOMIC_STORE", "ISD::ATOMIC_STORE")                                                               \
  X(AtomicRmw, "G_ATOMICRMW", "ISD::ATOMIC_RMW")      /* address, value, #operation; gives the old value */           \
  X(CompareExchange, "G_ATOMIC_CMPXCHG", "ISD::ATOMIC_CMP_SWAP") /* address, expected, new; gives the old value */    \
  X(Fence, "G_FENCE", "ISD::ATOMIC_FENCE")                                                                            \
  X(Barrier, "G_BARRIER", "ISD::MEMBARRIER")          /* orders memory for the compiler alone */                      \
  X(Prefetch, "G_PREFETCH", "ISD::PREFETCH")          /* address, #is write, #locality, #is data */                   \
  X(StackAlloc, "G_DYN_STACKALLOC", "ISD::DYNAMIC_STACKALLOC") /* bytes, #alignment */                                \
  X(StackSave, "G_STACKSAVE", "ISD::STACKSAVE")                                                                       \
  X(StackRestore, "G_STACKRESTORE", "ISD::STACKRESTORE")                                                              \
  X(FrameAddress, "G_FRAME_ADDRESS", "ISD::FRAMEADDR") /* of this function's frame record */                          \
  X(Trap, "G_TRAP", "ISD::TRAP")                      /* #code */                                                     \
  X(Branch, "G_BR", "ISD::BR")                        /* block */                                                     \
  X(BranchIf, "G_BRCOND", "ISD::BRCOND")              /* condition, block */                                          \
  X(BranchIndirect, "G_BRINDIRECT", "ISD::BRIND")     /* address */                                                   \
  X(BranchTable, "G_BRJT", "ISD::BR_JT")              /* index, #jump table */
// clang-format on

namespace lockstep::tables {

enum class Generic : uint16_t {
#define LOCKSTEP_ENUMERATOR(name, record, node) name,
  LOCKSTEP_GENERIC_OPCODES(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

// Code tests for these groups by comparing opcodes.
static_assert(Generic::Arguments < Generic::Constant && Generic::GlobalValue < Generic::Add);
static_assert(Generic::Add < Generic::Splat && Generic::ReduceUMax < Generic::Load);
static_assert(static_cast<int>(Generic::ZExtLoad) == static_cast<int>(Generic::Load) + 2);

/// Which lanes Permute takes. Zip alternates between the low halves of its inputs, or between the high ones. Unzip
/// takes the even or the odd lanes of both, in order. Transpose alternates between their even or their odd lanes.
enum class Permutation : uint8_t { ZipLow, ZipHigh, UnzipEven, UnzipOdd, TransposeEven, TransposeOdd };

struct GenericNames {
  std::string_view record;
  /// Empty where no pattern can name the operation.
  std::string_view node;
};

inline constexpr std::array generic_names = {
#define LOCKSTEP_NAMES(name, record, node) GenericNames{record, node},
    LOCKSTEP_GENERIC_OPCODES(LOCKSTEP_NAMES)
#undef LOCKSTEP_NAMES
};

constexpr Opcode opcode_of(Generic operation) { return Opcode(static_cast<size_t>(operation)); }
constexpr bool is_generic(Opcode opcode) { return opcode.index < generic_names.size(); }
/// A target's opcode gives a value that equals no enumerator.
constexpr Generic as_generic(Opcode opcode) { return static_cast<Generic>(opcode.index); }
constexpr bool operator==(Opcode opcode, Generic operation) { return opcode == opcode_of(operation); }

}  // namespace lockstep::tables
