#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "backend/expr/expr.hpp"
#include "backend/tables/instructions.hpp"
#include "backend/tables/registers.hpp"
#include "backend/tables/scheduling.hpp"
#include "backend/tables/selection.hpp"
#include "backend/tables/syntax.hpp"
#include "backend/tables/value_type.hpp"

// X(row type, member, the generated file that holds it)
// clang-format off
#define LOCKSTEP_TARGET_TABLES(X)                               \
  X(char, strings, InstrInfo)                                   \
  X(expr::Node, expression_nodes, InstrInfo)                    \
  X(RegisterRow, registers, RegisterInfo)                       \
  X(SubRegisterIndexRow, sub_register_indices, RegisterInfo)    \
  X(SubRegisterRow, sub_registers, RegisterInfo)                \
  X(uint16_t, register_units, RegisterInfo)                     \
  X(RegisterClassRow, register_classes, RegisterInfo)           \
  X(Register, register_lists, RegisterInfo)                     \
  X(uint64_t, register_masks, RegisterInfo)                     \
  X(ValueType, value_types, RegisterInfo)                       \
  X(BankRow, banks, RegisterBank)                               \
  X(FeatureRow, features, SubtargetInfo)                        \
  X(ProcessorRow, processors, SubtargetInfo)                    \
  X(InstructionRow, instructions, InstrInfo)                    \
  X(OperandRow, operands, InstrInfo)                            \
  X(SemanticsRow, semantics, InstrInfo)                         \
  X(SemanticFunctionRow, semantic_functions, InstrInfo)         \
  X(CodecRow, codecs, MCCodeEmitter)                            \
  X(CodecEntry, codec_entries, MCCodeEmitter)                   \
  X(Segment, segments, MCCodeEmitter)                           \
  X(DecoderRoot, decoder_roots, DisassemblerTables)             \
  X(DecoderNode, decoder_nodes, DisassemblerTables)             \
  X(DecoderCandidate, decoder_candidates, DisassemblerTables)   \
  X(UnpredictableCase, unpredictable_cases, DisassemblerTables) \
  X(CodecName, codec_names, AsmWriter)                          \
  X(uint32_t, printed_syntaxes, AsmWriter)                      \
  X(Piece, pieces, AsmWriter)                                   \
  X(SyntaxRow, syntaxes, AsmMatcher)                            \
  X(Assignment, assignments, AsmMatcher)                        \
  X(WordRow, words, AsmMatcher)                                 \
  X(WordId, word_slots, AsmMatcher)                             \
  X(Meaning, meanings, AsmMatcher)
// clang-format on

namespace lockstep::tables {

/// All that a description says, as immutable rows. It owns nothing: see tblgen::OwnedTables.
struct TargetTables {
#define LOCKSTEP_TABLE_MEMBER(Row, member, file) std::span<const Row> member;
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_TABLE_MEMBER)
#undef LOCKSTEP_TABLE_MEMBER
  SelectionTables selection;
  SchedulingTables scheduling;

  std::string_view operator[](Text text) const { return {strings.data() + text.offset, text.length}; }
  const InstructionRow& operator[](Opcode id) const { return instructions[id.index]; }
  const RegisterRow& operator[](Register id) const { return registers[id.index]; }
  const RegisterClassRow& operator[](RegisterClass id) const { return register_classes[id.index]; }
  const BankRow& operator[](Bank id) const { return banks[id.index]; }
  const CodecRow& operator[](CodecId id) const { return codecs[id.index]; }
  const SemanticsRow& operator[](SemanticsId id) const { return semantics[id.index]; }
  const WordRow& operator[](WordId id) const { return words[id.index]; }

  /// The record name of an opcode, register, register class, bank or codec.
  template <typename IdType>
  std::string_view name(IdType id) const {
    return (*this)[(*this)[id].origin.name];
  }
  std::span<const OperandRow> operands_of(Opcode opcode) const { return (*this)[opcode].operands.of(operands); }
  std::span<const Register> implicit_defs(Opcode opcode) const {
    return (*this)[opcode].implicit_defs.of(register_lists);
  }
  std::span<const Register> implicit_uses(Opcode opcode) const {
    return (*this)[opcode].implicit_uses.of(register_lists);
  }
  std::span<const Register> members(RegisterClass id) const { return (*this)[id].members.of(register_lists); }
  std::span<const uint16_t> units(Register id) const { return (*this)[id].units.of(register_units); }
  bool contains(RegisterClass id, Register member) const {
    return (register_masks[(*this)[id].first_mask + member.index / 64] >> member.index % 64 & 1) != 0;
  }
  uint64_t evaluate(expr::Expr expression, std::span<const int64_t> inputs) const {
    return expr::evaluate(expression_nodes, expression, inputs);
  }
};

// Each takes a record name, and gives a false id if there is none. They are meant for load time.
Opcode find_opcode(const TargetTables& tables, std::string_view name);
Register find_register(const TargetTables& tables, std::string_view name);
RegisterClass find_register_class(const TargetTables& tables, std::string_view name);
Bank find_bank(const TargetTables& tables, std::string_view name);
SubRegisterIndex find_sub_register_index(const TargetTables& tables, std::string_view name);
CodecId find_codec(const TargetTables& tables, std::string_view name);

/// In any letter case.
WordId find_word(const TargetTables& tables, std::string_view text);

/// False if the register has no such part.
Register sub_register(const TargetTables& tables, Register whole, SubRegisterIndex index);

/// The features of a processor (all of them for an empty name), changed by a list such as "+crc,-neon". Throws
/// InputError for a name that the description lacks.
FeatureSet select_features(const TargetTables& tables, std::string_view processor, std::string_view changes);

}  // namespace lockstep::tables
