#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/ids.hpp"

// The attributes without an argument that something here acts on: X(enumerator, keyword).
// clang-format off
#define LOCKSTEP_ATTRIBUTES(X)                                                                             \
  X(ZeroExt, "zeroext") X(SignExt, "signext") X(NoUndef, "noundef") X(NonNull, "nonnull")                  \
  X(NoAlias, "noalias") X(Returned, "returned") X(NoReturn, "noreturn") X(ReturnsTwice, "returns_twice")   \
  X(NoUnwind, "nounwind") X(WillReturn, "willreturn") X(Cold, "cold") X(NoInline, "noinline")              \
  X(OptNone, "optnone") X(OptSize, "optsize") X(MinSize, "minsize") X(NoBuiltin, "nobuiltin")
// clang-format on

namespace lockstep::ir {

enum class Attribute : uint8_t {
#define LOCKSTEP_ENUMERATOR(name, keyword) name,
  LOCKSTEP_ATTRIBUTES(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

/// What is said of one function, result or parameter. Zero and false ids mean "not given".
struct Attributes {
  uint32_t bits = 0;
  /// The types of sret(T) and byval(T).
  TypeId sret;
  TypeId byval;
  uint64_t alignment = 0;
  /// alignstack(N): the alignment of an argument that is passed on the stack.
  uint64_t stack_alignment = 0;
  uint64_t dereferenceable = 0;
  /// range(T low, high): the half-open, wrapping range outside which the value is poison.
  ConstantId range_low;
  ConstantId range_high;
  /// nofpclass, with the bits of llvm.is.fpclass.
  uint32_t excluded_classes = 0;
  /// All the others as they were written, each after a space.
  std::string others;

  bool has(Attribute attribute) const { return (bits >> static_cast<unsigned>(attribute) & 1) != 0; }
  Attributes& add(Attribute attribute) {
    bits |= 1U << static_cast<unsigned>(attribute);
    return *this;
  }
  /// The value of a "key"="value" attribute; empty if there is none.
  std::string_view string_value(std::string_view key) const;
  friend bool operator==(const Attributes&, const Attributes&) = default;
};

/// The empty set, in every module.
inline constexpr AttributesId no_attributes{0};

/// Fast and Cold may pass arguments just as C does.
enum class CallingConvention : uint8_t { C, Fast, Cold };
enum class TailKind : uint8_t { None, Tail, MustTail, NoTail };

/// How a function is declared, or how one call sees its callee.
struct Signature {
  /// The function type. A call to a variadic function has more arguments than the type has parameters.
  TypeId type;
  CallingConvention convention = CallingConvention::C;
  TailKind tail = TailKind::None;
  AttributesId function = no_attributes;
  AttributesId result = no_attributes;
  /// May stop short: use `parameter`.
  std::vector<AttributesId> parameters;

  AttributesId parameter(size_t index) const { return index < parameters.size() ? parameters[index] : no_attributes; }
  friend bool operator==(const Signature&, const Signature&) = default;
};

}  // namespace lockstep::ir
