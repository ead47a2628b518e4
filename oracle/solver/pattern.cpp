#include "oracle/solver/pattern.hpp"

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::oracle {
namespace {

using tables::Generic;
using tables::ValueType;

/// The types that an operation implies: its result's, a colon, and its inputs'. `w` is i32, `x` i64, `t` v16i8, `#` no
/// value, `r` the result's type and `p` that of the input before. A pattern tests the type of a `?` itself.
std::string_view implied_types(Generic operation) {
  using enum Generic;
  if (operation == Constant || operation == FConstant) return "?:#";
  if (operation == FrameIndex || operation == GlobalValue) return "x:#";
  if (operation >= UAddOverflows && operation <= SMulOverflows) return "w:?p";
  switch (operation) {
    case ICmp:
    case FCmp: return "w:?p#";
    case Select: return "?:wrr";
    case SExtInReg:
    case ReverseLanes: return "?:r#";
    case Merge: return "?:xx";
    case ExtractPart: return "x:?#";
    case Crc32:
    case Crc32C: return "w:w?#";
    case SplatLane:
    case ExtractLane: return "?:?#";
    case InsertLane: return "?:r?#";
    case CopyLane: return "?:rr##";
    case Permute:
    case ByteWindow:
    case ICmpMask: return "?:rr#";
    case Lookup: return "?:tr";
    case LookupOr: return "?:rtr";
    case FCmpMask:
    case UMulLong:
    case SMulLong: return "?:?p#";
    case Load:
    case SExtLoad:
    case ZExtLoad:
    case AtomicLoad: return "?:x";
    case Store:
    case AtomicStore: return "#:?x";
    case AtomicRmw: return "?:xr#";
    case CompareExchange: return "?:xrr";
    case StackAlloc:
    case StackSave:
    case FrameAddress: return "x:x#";
    case Prefetch:
    case StackRestore:
    case BranchIndirect:
    case BranchTable: return "#:x###";
    case BranchIf: return "#:w#";
    case Fence:
    case Barrier:
    case Trap:
    case Branch: return "#:#";
    default: return "?:rrrr";
  }
}

ValueType type_for(char code, ValueType result, ValueType previous) {
  switch (code) {
    case 'w': return ValueType::integer(32);
    case 'x': return ValueType::integer(64);
    case 't': return ValueType::vector(ValueType::integer(8), 16);
    case 'r': return result;
    case 'p': return previous;
    default: return {};
  }
}

/// Appends the types of the next row and all under it, and gives its own.
ValueType add_types(const tables::TargetTables& tables, std::span<const tables::PatternNode> rows, ValueType type,
                    std::vector<ValueType>& types) {
  const tables::PatternNode& row = rows[types.size()];
  const std::string_view codes = implied_types(as_generic(row.opcode));
  if (const std::optional<int64_t> key = find_test(tables, row, tables::Test::Type)) type = tables::type_from_key(*key);
  if (type == ValueType()) type = type_for(codes[0], {}, {});
  types.push_back(type);
  ValueType previous;
  for (size_t input = 0; input < row.input_count; ++input) {
    previous = add_types(tables, rows, type_for(codes[std::min(input + 2, codes.size() - 1)], type, previous), types);
  }
  return type;
}

}  // namespace

std::optional<int64_t> find_test(const tables::TargetTables& tables, const tables::PatternNode& row,
                                 tables::Test test) {
  const std::span<const tables::PatternCondition> conditions = row.conditions.of(tables.selection.pattern_conditions);
  const auto found = std::ranges::find(conditions, test, &tables::PatternCondition::test);
  return found == conditions.end() ? std::nullopt : std::optional(found->value);
}

std::vector<ValueType> pattern_types(const tables::TargetTables& tables, tables::RuleId rule) {
  std::vector<ValueType> types;
  add_types(tables, tables.selection[rule].pattern.of(tables.selection.pattern_nodes), {}, types);
  return types;
}

}  // namespace lockstep::oracle
