#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "backend/ir/ids.hpp"
#include "backend/ir/intrinsics.hpp"
#include "backend/ir/types.hpp"

// X(enumerator, keyword), with the operands where they are not the obvious ones.
// clang-format off
#define LOCKSTEP_IR_OPCODES(X)                                                                              \
  X(Ret, "ret")                       /* nothing, or the value */                                           \
  X(Br, "br")                         /* block */                                                           \
  X(CondBr, "br")                     /* condition, block if true, block if false */                        \
  X(Switch, "switch")                 /* value, default block, then pairs of constant and block */          \
  X(IndirectBr, "indirectbr")         /* address, blocks */                                                 \
  X(Unreachable, "unreachable")                                                                             \
  X(Add, "add") X(Sub, "sub") X(Mul, "mul") X(UDiv, "udiv") X(SDiv, "sdiv") X(URem, "urem") X(SRem, "srem") \
  X(Shl, "shl") X(LShr, "lshr") X(AShr, "ashr") X(And, "and") X(Or, "or") X(Xor, "xor")                     \
  X(FAdd, "fadd") X(FSub, "fsub") X(FMul, "fmul") X(FDiv, "fdiv") X(FRem, "frem") X(FNeg, "fneg")           \
  X(Trunc, "trunc") X(ZExt, "zext") X(SExt, "sext") X(FpTrunc, "fptrunc") X(FpExt, "fpext")                 \
  X(FpToUi, "fptoui") X(FpToSi, "fptosi") X(UiToFp, "uitofp") X(SiToFp, "sitofp")                           \
  X(PtrToInt, "ptrtoint") X(IntToPtr, "inttoptr") X(Bitcast, "bitcast")                                     \
  X(ICmp, "icmp") X(FCmp, "fcmp") X(Select, "select") X(Freeze, "freeze")                                   \
  X(Phi, "phi")                       /* pairs of value and block, one for each incoming edge */            \
  X(Call, "call")                     /* callee, arguments */                                               \
  X(Alloca, "alloca")                 /* number of elements, always present */                              \
  X(Load, "load")                     /* address */                                                         \
  X(Store, "store")                   /* value, address */                                                  \
  X(GetElementPtr, "getelementptr")   /* base, indices */                                                   \
  X(AtomicRmw, "atomicrmw")           /* address, value */                                                  \
  X(CmpXchg, "cmpxchg")               /* address, expected, new; gives {old value, i1} */                   \
  X(Fence, "fence")                                                                                         \
  X(ExtractValue, "extractvalue")     /* aggregate, indices as i32 constants */                             \
  X(InsertValue, "insertvalue")       /* aggregate, member, indices as i32 constants */                     \
  X(ExtractElement, "extractelement") /* vector, index */                                                   \
  X(InsertElement, "insertelement")   /* vector, element, index */                                          \
  X(ShuffleVector, "shufflevector")   /* vector, vector, constant mask */
// clang-format on

namespace lockstep::ir {

enum class Opcode : uint8_t {
#define LOCKSTEP_ENUMERATOR(name, keyword) name,
  LOCKSTEP_IR_OPCODES(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

constexpr bool is_terminator(Opcode opcode) { return opcode <= Opcode::Unreachable; }
constexpr bool is_integer_binary(Opcode opcode) { return opcode >= Opcode::Add && opcode <= Opcode::Xor; }
constexpr bool is_float_binary(Opcode opcode) { return opcode >= Opcode::FAdd && opcode <= Opcode::FRem; }
constexpr bool is_cast(Opcode opcode) { return opcode >= Opcode::Trunc && opcode <= Opcode::Bitcast; }

/// LLVM's numbers. The bits of a floating-point predicate are equal (1), greater (2), less (4) and unordered (8).
// clang-format off
enum class Predicate : uint8_t {
  FFalse, FOeq, FOgt, FOge, FOlt, FOle, FOne, FOrd, FUno, FUeq, FUgt, FUge, FUlt, FUle, FUne, FTrue,
  Eq = 32, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle
};

enum class Ordering : uint8_t { NotAtomic, Unordered, Monotonic, Acquire, Release, AcquireRelease, Sequential };

enum class RmwOperation : uint8_t {
  Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin
};
// clang-format on

std::string_view keyword(Opcode opcode);
std::string_view keyword(Predicate predicate);
std::string_view keyword(Ordering ordering);
std::string_view keyword(RmwOperation operation);

/// The bits of `Instruction::flags`.
namespace flag {
constexpr uint16_t nuw = 1 << 0;
/// On getelementptr it is spelled nusw, and `inbounds` always comes with it.
constexpr uint16_t nsw = 1 << 1;
constexpr uint16_t exact = 1 << 2;
constexpr uint16_t disjoint = 1 << 3;
constexpr uint16_t nneg = 1 << 4;
constexpr uint16_t samesign = 1 << 5;
constexpr uint16_t inbounds = 1 << 6;
constexpr uint16_t is_volatile = 1 << 7;
constexpr uint16_t weak = 1 << 8;
constexpr uint16_t reassoc = 1 << 9;
constexpr uint16_t nnan = 1 << 10;
constexpr uint16_t ninf = 1 << 11;
constexpr uint16_t nsz = 1 << 12;
constexpr uint16_t arcp = 1 << 13;
constexpr uint16_t contract = 1 << 14;
constexpr uint16_t afn = 1 << 15;
constexpr uint16_t fast = reassoc | nnan | ninf | nsz | arcp | contract | afn;
}  // namespace flag

/// The flags that an instruction with this opcode may have.
uint16_t allowed_flags(Opcode opcode);

/// All zero for a plain load or store.
struct Atomicity {
  Ordering ordering = Ordering::NotAtomic;
  /// Of a cmpxchg that fails.
  Ordering failure_ordering = Ordering::NotAtomic;
  RmwOperation operation = RmwOperation::Xchg;
  /// syncscope("singlethread")
  bool is_single_thread = false;
};

struct Instruction {
  Opcode opcode = Opcode::Unreachable;
  /// The predicate, the intrinsic or the logarithm of the alignment: see the accessors.
  uint8_t modifier = 0;
  uint16_t flags = 0;
  /// Of the result.
  TypeId type = type::void_type;
  /// Where the function's pool has the operands: see `Function::operands`.
  uint32_t first_operand = 0;
  /// A type, a signature or an atomicity: see the accessors.
  uint32_t detail = 0;
  Position position;
  AttachmentsId attachments;

  bool has(uint16_t wanted) const { return (flags & wanted) != 0; }
  /// Of icmp and fcmp.
  Predicate predicate() const { return static_cast<Predicate>(modifier); }
  /// None unless this is a call to an intrinsic.
  Intrinsic intrinsic() const { return opcode == Opcode::Call ? static_cast<Intrinsic>(modifier) : Intrinsic::None; }
  /// Of alloca, load, store, atomicrmw and cmpxchg, in bytes.
  uint64_t alignment() const { return uint64_t{1} << modifier; }
  void set_alignment(uint64_t bytes) { modifier = static_cast<uint8_t>(std::countr_zero(bytes)); }
  /// What alloca allocates, or what getelementptr's first index steps over.
  TypeId element_type() const { return TypeId(detail); }
  /// Of a call: its function type, convention and call-site attributes.
  SignatureId signature() const { return SignatureId(detail); }
  /// Of load, store, atomicrmw, cmpxchg and fence.
  Atomicity atomicity() const { return std::bit_cast<Atomicity>(detail); }
  void set_atomicity(Atomicity atomicity) { detail = std::bit_cast<uint32_t>(atomicity); }
};
static_assert(sizeof(Instruction) == 24);

}  // namespace lockstep::ir
