#pragma once

// What the printer, the parser and `explain` share: see the note in tables/syntax.hpp.

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "backend/mc/instruction_set.hpp"

namespace lockstep::mc {

using Variables = std::array<int64_t, tables::max_variables>;

inline int64_t evaluate(const tables::TargetTables& tables, expr::Expr expression, const Variables& variables) {
  const expr::Node& first = tables.expression_nodes[expression.first];
  if (expression.count == 1)
    return first.operation == expr::Operation::Input ? variables[first.constant] : first.constant;
  return tables.evaluate(expression, variables);
}

/// An alias may write a register as one of another size. This gives the register of `to` that `value` stands for.
inline std::optional<int64_t> convert_register(const tables::TargetTables& tables, const tables::CodecRow& from,
                                               const tables::CodecRow& to, int64_t value) {
  if (!from.register_class || !to.register_class) return value;
  if (tables[from.register_class].bits == tables[to.register_class].bits) return value;
  const uint32_t field = tables[tables::Register(value)].encoding;
  const std::span<const tables::CodecEntry> entries = to.by_field.of(tables.codec_entries);
  if (field >= entries.size() || entries[field].field == tables::reserved_field) return std::nullopt;
  return entries[field].value;
}

/// Why a syntax cannot print an instruction.
struct Misfit {
  enum class Kind : uint8_t { None, Feature, Binding, Piece, Guard };
  Kind kind = Kind::None;
  /// For a Binding or a Piece: the variable at fault.
  uint8_t variable = 0;
  /// For a Binding: the value that the syntax would give it.
  int64_t needed = 0;
};

/// Works out the variables as the text would show them.
Misfit fit_syntax(const InstructionSet& set, const tables::SyntaxRow& syntax, const Inst& inst, Variables& variables);

/// A line in this syntax, whether or not it can be read back. Each register and name must be one that its codec has.
std::string spell(const InstructionSet& set, const tables::SyntaxRow& syntax, const Variables& variables);

/// The syntax as a description would write it, with each operand's codec: "add GPR32sp, GPR32sp, addsub_imm".
std::string outline(const tables::TargetTables& tables, const tables::SyntaxRow& syntax);

}  // namespace lockstep::mc
