#pragma once

#include <cstddef>
#include <cstdint>

#include "backend/expr/expr.hpp"
#include "backend/tables/rows.hpp"

namespace lockstep::tables {

/// Of an instruction that has an encoding or a syntax.
constexpr size_t max_operands = 7;

struct FeatureRow {
  Origin origin;
  /// As -mattr spells it.
  Text name;
  Text description;
  /// Itself and all that it implies, at any depth.
  FeatureSet closure = 0;
  friend bool operator==(const FeatureRow&, const FeatureRow&) = default;
};

struct ProcessorRow {
  Origin origin;
  Text name;
  /// The name of its SchedMachineModel record.
  Text model;
  FeatureSet features = 0;
  friend bool operator==(const ProcessorRow&, const ProcessorRow&) = default;
};

enum class CodecKind : uint8_t {
  /// The value is a Register's index, and the field is its encoding.
  Register,
  /// value = field * scale + bias, within [minimum, maximum].
  Linear,
  /// value = an expression of the field, inverted through `by_value`. Also enumerations and operands made of parts.
  Function,
  /// Any value, of which the field is the low bits, unless hooks say otherwise.
  Opaque,
};

enum class NumberStyle : uint8_t {
  /// Only names are allowed.
  None,
  Decimal,
  /// 0x0, 0x1f
  Hex,
  /// 0, 0x1f
  HexUnlessZero,
  /// The value is the bits of an IEEE number that is `value_bits` wide.
  Float,
  /// One word that spells bit fields in decimal, as `pattern` says: "S<2>_<3>_C<4>".
  Fields,
};

/// How an operand's value is stored in its field, and how it is spelled.
struct CodecRow {
  Origin origin;
  CodecKind kind = CodecKind::Opaque;
  uint8_t field_bits = 0;
  /// Below 64, a value may be given sign- or zero-extended from this width. Decoding gives the one in its range.
  uint8_t value_bits = 64;
  /// The value is a distance in bytes from the instruction's address, rounded down to the scale.
  bool pc_relative = false;
  RegisterClass register_class;
  /// Not zero for a list in braces: how many consecutive registers it names.
  uint8_t list_length = 0;
  int32_t scale = 1;
  int64_t bias = 0;
  bool signed_field = false;
  int64_t minimum = 0;
  int64_t maximum = 0;
  /// Both take the field. With no `value`, the value is the field; with no `valid`, every field is.
  expr::Expr value;
  expr::Expr valid;
  /// In codec_entries, for a Function: each value with its canonical field, in signed order.
  Range by_value;
  /// In codec_entries, for a Register or a narrow Function: each field's value and the canonical field of that value,
  /// or `reserved_field`.
  Range by_field;
  /// In codec_names, by value: the name that is printed for each. Codecs may share a range.
  Range names;
  /// The kind of fixup that lets a symbol stand for the operand; empty if none may.
  Text fixup;
  /// Here a symbol may have the name of a register.
  bool takes_any_symbol = false;
  NumberStyle style = NumberStyle::Decimal;
  bool prints_hash = false;
  /// The least width of a hexadecimal number, or the decimals of a floating one.
  uint8_t digits = 0;
  Text pattern;
  /// Completes "expected ...". Empty where the range or the names say it well enough.
  Text expected;
  Text encoder_method;
  Text decoder_method;
  Text print_method;
  friend bool operator==(const CodecRow&, const CodecRow&) = default;
};

constexpr uint32_t reserved_field = ~uint32_t{0};

struct CodecEntry {
  int64_t value = 0;
  uint32_t field = 0;
  friend bool operator==(const CodecEntry&, const CodecEntry&) = default;
};

struct CodecName {
  int32_t value = 0;
  Text text;
  friend bool operator==(const CodecName&, const CodecName&) = default;
};

/// Some neighbouring bits of an operand's field, and where they lie in the word.
struct Segment {
  uint8_t word_bit = 0;
  uint8_t field_bit = 0;
  uint8_t width = 0;
  friend bool operator==(const Segment&, const Segment&) = default;
};

struct OperandRow {
  Text name;
  CodecId codec;
  /// False unless the operand is a register.
  RegisterClass register_class;
  /// The operand that must hold the same register, or -1. Both of a pair have it.
  int8_t tied_to = -1;
  bool early_clobber = false;
  /// In segments. Empty if the word does not hold the operand: it is tied to one that it holds, or has one value.
  Range segments;
  friend bool operator==(const OperandRow&, const OperandRow&) = default;
};

/// Each is the field of Instruction with the like name: mayLoad, hasSideEffects, isBranch and so on.
enum class InstructionFlag : uint8_t {
  MayLoad,
  MayStore,
  HasSideEffects,
  Branch,
  IndirectBranch,
  Call,
  Return,
  Terminator,
  Barrier,
  Compare,
  Commutable,
  MoveImmediate,
  MoveRegister,
  Rematerializable,
  AsCheapAsAMove,
  MayRaiseFpException,
  Pseudo,
  CodeGenOnly,
  /// Its operand list ends in variable_ops.
  Variadic,
};

struct InstructionRow {
  Origin origin;
  /// In operands: the outputs, then the inputs.
  Range operands;
  uint8_t output_count = 0;
  /// In bytes; zero if it has no encoding.
  uint8_t size = 0;
  uint32_t flags = 0;
  /// Both in register_lists.
  Range implicit_defs;
  Range implicit_uses;
  FeatureSet features = 0;
  /// The canonical word with every operand field zero.
  uint32_t bits = 0;
  /// The bits that a word must share with `bits`.
  uint32_t fixed_mask = 0;
  /// A word that differs from `bits` here is unpredictable.
  uint32_t soft_fail_mask = 0;
  /// A word that differs from `bits` here is the same instruction, but not canonical.
  uint32_t ignored_mask = 0;
  /// In unpredictable_cases.
  Range unpredictable;
  /// In printed_syntaxes: its spellings, the most preferred first.
  Range syntaxes;
  Text decoder_method;
  /// False if the description does not say what it does.
  SemanticsId semantics;

  constexpr bool has(InstructionFlag flag) const { return (flags >> static_cast<unsigned>(flag) & 1) != 0; }
  friend bool operator==(const InstructionRow&, const InstructionRow&) = default;
};

/// Kept as text, which many instructions share, and compiled on demand: see semantics.hpp.
struct SemanticsRow {
  Origin origin;
  Text text;
  friend bool operator==(const SemanticsRow&, const SemanticsRow&) = default;
};

struct SemanticFunctionRow {
  Origin origin;
  /// "name(first, second)"
  Text head;
  Text body;
  friend bool operator==(const SemanticFunctionRow&, const SemanticFunctionRow&) = default;
};

struct UnpredictableCase {
  /// Its inputs are the operands' fields.
  expr::Expr condition;
  Text reason;
  /// The operand that an error points at.
  uint8_t operand = 0;
  friend bool operator==(const UnpredictableCase&, const UnpredictableCase&) = default;
};

/// With a mask, a switch: the next node is `first + (word >> shift & mask)`. Without, a leaf: `count` rows of
/// decoder_candidates from `first`, the most specific first.
struct DecoderNode {
  uint32_t first = 0;
  uint16_t mask = 0;
  uint8_t shift = 0;
  uint8_t count = 0;
  friend bool operator==(const DecoderNode&, const DecoderNode&) = default;
};

struct DecoderCandidate {
  uint32_t mask = 0;
  uint32_t bits = 0;
  Opcode opcode;
  friend bool operator==(const DecoderCandidate&, const DecoderCandidate&) = default;
};

/// The tree for one DecoderNamespace and size. They are tried in order, the unnamed namespace first.
struct DecoderRoot {
  Text name;
  uint8_t size = 0;
  uint32_t node = 0;
  friend bool operator==(const DecoderRoot&, const DecoderRoot&) = default;
};

}  // namespace lockstep::tables
