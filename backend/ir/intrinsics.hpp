#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/ir/ids.hpp"

// X(enumerator, name after "llvm.", shape). A shape is the result, a colon and the parameters:
//
//   I, J  an integer type      F  a floating-point type     V  an integer vector      W  a floating-point vector
//   P     ptr                  A  any type                  e  an element of V, W, X  b  i1 in the shape of I, F or X
//   v     void                 p  ptr                       m  metadata               d  double
//   X, Y  any type             t  <16 x i8>                 h  V with lanes of half the width
//   1, 8, w, x  i1, i8, i32, i64                            {..}  a structure         #  the next is a constant
//
// A capital is the same type wherever it appears, and is spelled in the function's name. I, J and F may be vectors.
// clang-format off
#define LOCKSTEP_INTRINSICS(X)                                                                                        \
  X(Memcpy, "memcpy", "v:PPI#1") X(MemcpyInline, "memcpy.inline", "v:PPI#1") X(Memmove, "memmove", "v:PPI#1")         \
  X(Memset, "memset", "v:P8I#1") X(MemsetInline, "memset.inline", "v:P8I#1")                                          \
  X(VaStart, "va_start", "v:P") X(VaEnd, "va_end", "v:P") X(VaCopy, "va_copy", "v:Pp")                                \
  X(LifetimeStart, "lifetime.start", "v:P") X(LifetimeEnd, "lifetime.end", "v:P") /* always of an alloca */           \
  X(InvariantStart, "invariant.start", "p:#xP") X(InvariantEnd, "invariant.end", "v:p#xP")                            \
  X(Assume, "assume", "v:1") X(DoNothing, "donothing", "v:") X(SideEffect, "sideeffect", "v:")                        \
  X(NoAliasScopeDecl, "experimental.noalias.scope.decl", "v:m")                                                       \
  X(Trap, "trap", "v:") X(DebugTrap, "debugtrap", "v:") X(UbsanTrap, "ubsantrap", "v:#8")                             \
  X(StackSave, "stacksave", "P:") X(StackRestore, "stackrestore", "v:P")                                              \
  X(Prefetch, "prefetch", "v:P#w#w#w") X(ClearCache, "clear_cache", "v:pp")                                           \
  X(LoadRelative, "load.relative", "p:pI")                                                                            \
  /* From here on, none reads or writes memory. */                                                                    \
  X(FrameAddress, "frameaddress", "P:#w") X(ReturnAddress, "returnaddress", "p:#w")                                   \
  X(ThreadLocalAddress, "threadlocal.address", "P:p") X(ThreadPointer, "thread.pointer", "P:")                        \
  X(PtrMask, "ptrmask", "P:pI") X(ObjectSize, "objectsize", "I:P#1#1#1") X(IsConstant, "is.constant", "1:A")          \
  X(Expect, "expect", "I:II") X(ExpectWithProbability, "expect.with.probability", "I:II#d")                           \
  X(SMin, "smin", "I:II") X(SMax, "smax", "I:II") X(UMin, "umin", "I:II") X(UMax, "umax", "I:II")                     \
  X(Abs, "abs", "I:I#1") X(SCmp, "scmp", "I:JJ") X(UCmp, "ucmp", "I:JJ")                                              \
  X(Ctlz, "ctlz", "I:I#1") X(Cttz, "cttz", "I:I#1") X(Ctpop, "ctpop", "I:I")                                          \
  X(ByteSwap, "bswap", "I:I") X(BitReverse, "bitreverse", "I:I")                                                      \
  X(FunnelLeft, "fshl", "I:III") X(FunnelRight, "fshr", "I:III")                                                      \
  X(UAddWithOverflow, "uadd.with.overflow", "{Ib}:II") X(SAddWithOverflow, "sadd.with.overflow", "{Ib}:II")           \
  X(USubWithOverflow, "usub.with.overflow", "{Ib}:II") X(SSubWithOverflow, "ssub.with.overflow", "{Ib}:II")           \
  X(UMulWithOverflow, "umul.with.overflow", "{Ib}:II") X(SMulWithOverflow, "smul.with.overflow", "{Ib}:II")           \
  X(UAddSat, "uadd.sat", "I:II") X(SAddSat, "sadd.sat", "I:II") X(USubSat, "usub.sat", "I:II")                        \
  X(SSubSat, "ssub.sat", "I:II") X(UShlSat, "ushl.sat", "I:II") X(SShlSat, "sshl.sat", "I:II")                        \
  X(FAbs, "fabs", "F:F") X(CopySign, "copysign", "F:FF") X(Sqrt, "sqrt", "F:F")                                       \
  X(Fma, "fma", "F:FFF") X(FMulAdd, "fmuladd", "F:FFF") X(Canonicalize, "canonicalize", "F:F")                        \
  X(MinNum, "minnum", "F:FF") X(MaxNum, "maxnum", "F:FF") X(Minimum, "minimum", "F:FF") X(Maximum, "maximum", "F:FF") \
  X(Floor, "floor", "F:F") X(Ceil, "ceil", "F:F") X(Trunc, "trunc", "F:F") X(Round, "round", "F:F")                   \
  X(RoundEven, "roundeven", "F:F") X(Rint, "rint", "F:F") X(NearbyInt, "nearbyint", "F:F")                            \
  X(LRound, "lround", "I:F") X(LLRound, "llround", "I:F") X(LRint, "lrint", "I:F") X(LLRint, "llrint", "I:F")         \
  X(FpToSiSat, "fptosi.sat", "I:F") X(FpToUiSat, "fptoui.sat", "I:F") X(IsFpClass, "is.fpclass", "b:F#w")             \
  X(Sin, "sin", "F:F") X(Cos, "cos", "F:F") X(Tan, "tan", "F:F") X(Asin, "asin", "F:F") X(Acos, "acos", "F:F")        \
  X(Atan, "atan", "F:F") X(Atan2, "atan2", "F:FF") X(Sinh, "sinh", "F:F") X(Cosh, "cosh", "F:F")                      \
  X(Tanh, "tanh", "F:F") X(Exp, "exp", "F:F") X(Exp2, "exp2", "F:F") X(Exp10, "exp10", "F:F") X(Log, "log", "F:F")    \
  X(Log2, "log2", "F:F") X(Log10, "log10", "F:F") X(Pow, "pow", "F:FF") X(PowI, "powi", "F:FI")                       \
  X(Ldexp, "ldexp", "F:FI") X(Frexp, "frexp", "{FI}:F") X(Modf, "modf", "{FF}:F") X(SinCos, "sincos", "{FF}:F")       \
  X(ReduceAdd, "vector.reduce.add", "e:V") X(ReduceMul, "vector.reduce.mul", "e:V")                                   \
  X(ReduceAnd, "vector.reduce.and", "e:V") X(ReduceOr, "vector.reduce.or", "e:V")                                     \
  X(ReduceXor, "vector.reduce.xor", "e:V") X(ReduceSMin, "vector.reduce.smin", "e:V")                                 \
  X(ReduceSMax, "vector.reduce.smax", "e:V") X(ReduceUMin, "vector.reduce.umin", "e:V")                               \
  X(ReduceUMax, "vector.reduce.umax", "e:V") X(ReduceFAdd, "vector.reduce.fadd", "e:eW")                              \
  X(ReduceFMul, "vector.reduce.fmul", "e:eW") X(ReduceFMin, "vector.reduce.fmin", "e:W")                              \
  X(ReduceFMax, "vector.reduce.fmax", "e:W") X(ReduceFMinimum, "vector.reduce.fminimum", "e:W")                       \
  X(ReduceFMaximum, "vector.reduce.fmaximum", "e:W") X(PartialReduceAdd, "vector.partial.reduce.add", "V:VY")         \
  X(CountTrailingZeroLanes, "experimental.cttz.elts", "I:V#1")                                                        \
  X(ExtractLastActive, "experimental.vector.extract.last.active", "e:Xbe")                                            \
  X(Crc32B, "aarch64.crc32b", "w:ww") X(Crc32H, "aarch64.crc32h", "w:ww") X(Crc32W, "aarch64.crc32w", "w:ww")         \
  X(Crc32X, "aarch64.crc32x", "w:wx") X(Crc32CB, "aarch64.crc32cb", "w:ww") X(Crc32CH, "aarch64.crc32ch", "w:ww")     \
  X(Crc32CW, "aarch64.crc32cw", "w:ww") X(Crc32CX, "aarch64.crc32cx", "w:wx")                                         \
  X(NeonUMull, "aarch64.neon.umull", "V:hh") X(NeonSMull, "aarch64.neon.smull", "V:hh")                               \
  X(NeonTbl1, "aarch64.neon.tbl1", "V:tV") X(NeonTbx1, "aarch64.neon.tbx1", "V:VtV")                                  \
  /* From here on, each is the generic operation of its name, as the backend writes it in prepared IR. */             \
  X(Copy, "lockstep.copy", "X:Y") X(Splat, "lockstep.splat", "V:I") X(SplatLane, "lockstep.splat.lane", "V:Y#w")      \
  X(ExtractLane, "lockstep.extract.lane", "I:V#w") X(InsertLane, "lockstep.insert.lane", "V:VI#w")                    \
  X(CopyLane, "lockstep.copy.lane", "V:VV#w#w") X(HighHalf, "lockstep.high.half", "X:Y")                              \
  X(Permute, "lockstep.permute", "V:VV#w") X(ByteWindow, "lockstep.byte.window", "V:VV#w")                            \
  X(ReverseLanes, "lockstep.reverse.lanes", "V:V#w") X(ICmpMask, "lockstep.icmp.mask", "V:VV#w")                      \
  X(FCmpMask, "lockstep.fcmp.mask", "V:YY#w") X(BitSelect, "lockstep.bit.select", "V:VVV")
// clang-format on

namespace lockstep::ir {

class Types;

/// There is no llvm.dbg.*: the reader drops those calls as it does debug records, so -g never changes the code.
enum class Intrinsic : uint8_t {
  None,
#define LOCKSTEP_ENUMERATOR(name, text, shape) name,
  LOCKSTEP_INTRINSICS(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

/// Whether it only computes a value, so that an unused call can go.
constexpr bool is_pure(Intrinsic intrinsic) { return intrinsic >= Intrinsic::FrameAddress; }

constexpr bool is_backend_only(Intrinsic intrinsic) { return intrinsic >= Intrinsic::Copy; }

/// Without "llvm." and the types: "sadd.sat". For the libm ones, it is the name of the C function on doubles.
std::string_view base_name(Intrinsic intrinsic);
/// From a whole name, such as "llvm.sadd.sat.i32". None if it is unknown.
Intrinsic find_intrinsic(std::string_view name);
/// The whole name for this function type, or nothing if the intrinsic cannot have the type.
std::string mangled_name(const Types& types, Intrinsic intrinsic, TypeId function_type);
bool needs_constant(Intrinsic intrinsic, size_t parameter);

}  // namespace lockstep::ir
