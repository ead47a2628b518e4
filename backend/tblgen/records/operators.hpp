#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace lockstep::tblgen {

enum class Operator : uint8_t {
  None,
  // On numbers.
  Add,
  Sub,
  Mul,
  Div,
  And,
  Or,
  Xor,
  Shl,
  Sra,
  Srl,
  Not,
  LogTwo,
  // Comparisons.
  Eq,
  Ne,
  Lt,
  Le,
  Gt,
  Ge,
  // On strings.
  StrConcat,
  Interleave,
  Substr,
  Find,
  ToLower,
  ToUpper,
  Match,
  // On lists. The last three are written `list[1]`, `list[1, 2]` and `1...2`.
  ListConcat,
  ListSplat,
  ListRemove,
  ListFlatten,
  Range,
  Head,
  Tail,
  Element,
  Slice,
  Span,
  // On dags.
  Con,
  Dag,
  GetDagOp,
  SetDagOp,
  GetDagOpName,
  SetDagOpName,
  GetDagArg,
  SetDagArg,
  GetDagName,
  SetDagName,
  // On values of several types.
  Size,
  Empty,
  Subst,
  Repr,
  Cast,
  IsA,
  Exists,
  Instances,
  Initialized,
  If,
  Cond,
  Foreach,
  Filter,
  Foldl,
  /// The name of an anonymous def or defm, which stays open to change until its record is finished.
  AnonymousName,
  /// `name = value` among template arguments.
  NamedArgument,
};

/// The types that an operand may have, as a set of bits.
struct Accepts {
  static constexpr uint8_t number = 1, string = 2, dag = 4, list = 8, record = 16, unset = 32;
  static constexpr uint8_t typed = number | string | dag | list | record;
  static constexpr uint8_t any = typed | unset;
};

/// How one `!operator` is written.
struct OperatorSyntax {
  enum class Result : uint8_t { Bit, Int, String, Dag, OfOperands };
  enum class TypeArgument : uint8_t { Never, Optional, Required };
  /// As `maximum`: any number of operands, all like the first, grouped from the right.
  static constexpr uint8_t chain = 255;

  std::string_view name;
  Operator operation;
  Result result;
  uint8_t minimum = 0;
  uint8_t maximum = 0;
  std::array<uint8_t, 3> operands{};
  TypeArgument type_argument = TypeArgument::Never;
};

std::span<const OperatorSyntax> bang_operators();
/// Without its `!`.
std::string_view name_of(Operator operation);

}  // namespace lockstep::tblgen
