#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>

#include "backend/support/bits.hpp"
#include "backend/support/spelling.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using tables::InstructionFlag;
using tables::InstructionRow;

constexpr unsigned word_bits = 32;

// In the order of InstructionFlag.
constexpr std::string_view flag_fields[] = {
    "mayLoad",          "mayStore",
    "hasSideEffects",   "isBranch",
    "isIndirectBranch", "isCall",
    "isReturn",         "isTerminator",
    "isBarrier",        "isCompare",
    "isCommutable",     "isMoveImm",
    "isMoveReg",        "isReMaterializable",
    "isAsCheapAsAMove", "mayRaiseFPException",
    "isPseudo",         "isCodeGenOnly",
};
static_assert(std::size(flag_fields) == static_cast<size_t>(InstructionFlag::Variadic));

struct Operand {
  tables::OperandRow row;
  std::string_view name;
  /// LLVM's operands may have parts, under whose names Inst then holds them.
  std::vector<std::string_view> part_names;
  std::vector<tables::Segment> segments;

  bool is_called(std::string_view wanted) const {
    return name == wanted || std::ranges::count(part_names, wanted) != 0;
  }
};

std::vector<std::string_view> argument_names(const Value& dag) {
  std::vector<std::string_view> names(dag.dag_arguments().size());
  for (size_t index = 0; index < names.size(); ++index) names[index] = dag.dag_argument_name(index);
  return names;
}

/// The words that follow a '$'.
std::vector<std::string_view> names_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at)) {
    const size_t start = ++at;
    while (at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_')) ++at;
    names.push_back(text.substr(start, at - start));
  }
  return names;
}

class InstructionBuilder {
 public:
  InstructionBuilder(Model& model, CodecBuilder& codecs, const Record& record)
      : model_(model), codecs_(codecs), record_(record), strict_(has_codecs(model.records)) {}

  InstructionRow build() {
    row_.origin = model_.origin(record_);
    for (size_t flag = 0; flag < std::size(flag_fields); ++flag) {
      if (record_.bit_or(flag_fields[flag], false)) row_.flags |= 1U << flag;
    }
    row_.implicit_defs = register_list("Defs");
    row_.implicit_uses = register_list("Uses");
    row_.features = required_features(model_, record_);
    row_.decoder_method = model_.text(record_.string_or("DecoderMethod"));
    read_operands("OutOperandList");
    row_.output_count = operands_.size();
    read_operands("InOperandList");
    read_constraints();
    read_encoding();
    if (strict_ && row_.size != 0) check_fields();
    read_unpredictable_cases();

    std::vector<tables::OperandRow> rows;
    for (Operand& operand : operands_) {
      operand.row.segments = append(model_.rows.segments, operand.segments);
      rows.push_back(operand.row);
    }
    row_.operands = append(model_.rows.operands, rows);
    return row_;
  }

 private:
  tables::Range register_list(std::string_view field) {
    std::vector<tables::Register> registers;
    for (const Record* member : record_.get_defs(field)) registers.push_back(model_.registers[member]);
    return append(model_.rows.register_lists, registers);
  }

  Operand* find_operand(std::string_view name) {
    const auto found = std::ranges::find_if(operands_, [&](const Operand& operand) { return operand.is_called(name); });
    return found == operands_.end() ? nullptr : &*found;
  }

  Operand& operand_named(std::string_view field, std::string_view name) {
    if (Operand* operand = find_operand(name)) return *operand;
    NearestName nearest(name);
    for (const Operand& operand : operands_) nearest.offer(operand.name);
    record_.fail_field(field,
                       fmt::format("{} has no operand ${}{}", record_.name, name,
                                   nearest.best().empty() ? "" : fmt::format("; did you mean ${}?", nearest.best())));
  }

  void read_operands(std::string_view field) {
    constexpr size_t max_listed = 127;
    const Value& list = record_.get_dag(field);
    for (size_t index = 0; index < list.dag_arguments().size(); ++index) {
      const Value& argument = *list.dag_arguments()[index];
      const bool has_parts = argument.is(ValueKind::Dag);
      const Record* type = has_parts ? argument.dag_operator().def() : argument.def();
      if (type != nullptr && type->name == "variable_ops") {
        row_.flags |= 1U << static_cast<unsigned>(InstructionFlag::Variadic);
        continue;
      }
      if (type == nullptr || (strict_ && !type->is_a("DAGOperand") && type->name != "unknown")) {
        record_.fail_field(field,
                           fmt::format("{} is not an operand: name a register class or a codec", to_string(argument)));
      }
      Operand operand{.name = list.dag_argument_name(index)};
      if (strict_ && (operand.name.empty() || find_operand(operand.name) != nullptr)) {
        record_.fail_field(field,
                           fmt::format("operand {} needs a name of its own, as in {}:$name", index + 1, type->name));
      }
      if (operands_.size() == max_listed) record_.fail_field(field, fmt::format("more than {} operands", max_listed));
      if (has_parts || type->is_set("MIOperandInfo")) {
        operand.part_names = argument_names(has_parts ? argument : type->get_dag("MIOperandInfo"));
      }
      operand.row = {.name = model_.text(operand.name), .codec = codecs_.codec(*type)};
      operand.row.register_class = model_.rows.codecs[operand.row.codec.index].register_class;
      operands_.push_back(std::move(operand));
    }
  }

  void read_constraints() {
    for (std::string_view rest = record_.string_or("Constraints"); !rest.empty();) {
      const std::string_view constraint = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(constraint.size() + 1, rest.size()));
      const std::vector<std::string_view> names = names_in(constraint);
      if (names.size() == 1 && constraint.find("@earlyclobber") != std::string_view::npos) {
        operand_named("Constraints", names[0]).row.early_clobber = true;
      } else if (names.size() == 2 && constraint.find('=') != std::string_view::npos) {
        Operand& left = operand_named("Constraints", names[0]);
        Operand& right = operand_named("Constraints", names[1]);
        left.row.tied_to = static_cast<int8_t>(&right - operands_.data());
        right.row.tied_to = static_cast<int8_t>(&left - operands_.data());
      } else if (constraint.find_first_not_of(' ') != std::string_view::npos) {
        record_.fail_field("Constraints", fmt::format("'{}' is neither '$a = $b' nor '@earlyclobber $a'", constraint));
      }
    }
  }

  static void add_bit(Operand& operand, uint8_t word_bit, uint8_t field_bit) {
    if (!operand.segments.empty()) {
      tables::Segment& last = operand.segments.back();
      if (last.word_bit + last.width == word_bit && last.field_bit + last.width == field_bit) {
        ++last.width;
        return;
      }
    }
    operand.segments.push_back({word_bit, field_bit, 1});
  }

  void read_encoding() {
    if (row_.has(InstructionFlag::Pseudo) || !record_.is_set("Inst")) return;
    const std::vector<Bit> bits = record_.get_bits("Inst");
    const int64_t size = record_.int_or("Size", 0);
    if (size < 1 || size > word_bits / 8 || bits.size() < static_cast<size_t>(size) * 8 ||
        operands_.size() > tables::max_operands) {
      if (!strict_) return;
      record_.fail(
          fmt::format("to be encoded, {} needs a Size of 1 to 4 bytes, that many in Inst, and at most {} operands",
                      record_.name, tables::max_operands));
    }
    for (size_t position = size * 8; strict_ && position < bits.size(); ++position) {
      if (bits[position].kind != Bit::Kind::One && bits[position].kind != Bit::Kind::Variable) continue;
      record_.fail_field("Size", fmt::format("Inst sets bit {}, which a Size of {} leaves out", position, size));
    }
    uint32_t known = 0;
    uint32_t in_operands = 0;
    for (unsigned position = 0; position < size * 8; ++position) {
      const Bit& bit = bits[position];
      if (bit.kind == Bit::Kind::Zero || bit.kind == Bit::Kind::One) known |= 1U << position;
      if (bit.kind == Bit::Kind::One) row_.bits |= 1U << position;
      Operand* operand =
          bit.kind == Bit::Kind::Variable && bit.index < word_bits ? find_operand(bit.variable) : nullptr;
      if (operand == nullptr) continue;
      add_bit(*operand, position, bit.index);
      in_operands |= 1U << position;
    }
    if (known == 0 && !strict_) return;
    row_.size = size;
    row_.soft_fail_mask = mask_field(record_, "SoftFail") & ~in_operands;
    const uint32_t unset = low_mask(size * 8) & ~known & ~in_operands;
    row_.ignored_mask = (mask_field(record_, "IgnoredBits") | unset) & ~in_operands & ~row_.soft_fail_mask;
    row_.fixed_mask = known & ~row_.soft_fail_mask & ~row_.ignored_mask;
  }

  /// A field that is wider or narrower than its codec would lose bits of a value.
  void check_fields() {
    for (const Operand& operand : operands_) {
      const tables::CodecRow& codec = model_.rows.codecs[operand.row.codec.index];
      uint64_t held = 0;
      for (const tables::Segment& segment : operand.segments) held |= low_mask(segment.width) << segment.field_bit;
      if (held == 0 || codec.kind == tables::CodecKind::Opaque || codec.encoder_method.length != 0) continue;
      const uint64_t needed = low_mask(codec.field_bits);
      if ((needed & ~held) != 0) {
        record_.fail_field("Inst", fmt::format("bit {} of ${} is not in Inst, but its codec {} has a {}-bit field",
                                               std::countr_zero(needed & ~held), operand.name,
                                               model_.tables().name(operand.row.codec), codec.field_bits));
      }
      if (held != needed && codec.kind != tables::CodecKind::Register) {
        record_.fail_field(
            "Inst", fmt::format("Inst holds {} bits of ${}, but its codec {} has a {}-bit field", std::popcount(held),
                                operand.name, model_.tables().name(operand.row.codec), codec.field_bits));
      }
    }
  }

  void read_unpredictable_cases() {
    if (row_.size == 0 || !record_.is_set("UnpredictableCases")) return;
    std::vector<expr::Input> fields;
    fields.reserve(operands_.size());
    for (const Operand& operand : operands_) fields.push_back({operand.name});
    std::vector<tables::UnpredictableCase> cases;
    for (const Record* listed : record_.get_defs("UnpredictableCases")) {
      const Operand& blamed = operand_named("UnpredictableCases", listed->get_string("Operand"));
      cases.push_back({model_.expression(record_, "UnpredictableCases", listed->get_string("Condition"), {fields, 1}),
                       model_.text(listed->get_string("Reason")), static_cast<uint8_t>(&blamed - operands_.data())});
    }
    row_.unpredictable = append(model_.rows.unpredictable_cases, cases);
  }

  Model& model_;
  CodecBuilder& codecs_;
  const Record& record_;
  const bool strict_;
  InstructionRow row_;
  std::vector<Operand> operands_;
};

}  // namespace

uint32_t mask_field(const Record& record, std::string_view field) {
  const Value* value = record.find(field);
  if (value == nullptr || !value->is(ValueKind::Bits)) return 0;
  uint32_t mask = 0;
  for (size_t bit = 0; bit < std::min<size_t>(value->elements().size(), word_bits); ++bit) {
    if (to_bit(*value->elements()[bit]).kind == Bit::Kind::One) mask |= 1U << bit;
  }
  return mask;
}

bool is_real(const Record& instruction, const InstructionRow& row) {
  return row.size != 0 && !row.has(InstructionFlag::CodeGenOnly) && !instruction.bit_or("isAsmParserOnly", false);
}

void build_instructions(Model& model, CodecBuilder& codecs) {
  const auto add = [&](const Record& record) {
    model.opcodes.add(&record);
    model.rows.instructions.push_back(InstructionBuilder(model, codecs, record).build());
  };
  for (const tables::GenericNames& generic : tables::generic_names) {
    const Record* record = model.records.find_def(generic.record);
    if (record != nullptr && record->is_a("Instruction")) {
      add(*record);
    } else {
      model.opcodes.add(nullptr);
      model.rows.instructions.push_back({.origin = {.name = model.text(generic.record)},
                                         .flags = 1U << static_cast<unsigned>(InstructionFlag::Pseudo)});
    }
  }
  for (const Record* record : model.records.derived_from("Instruction")) {
    if (!model.opcodes[record]) add(*record);
  }
}

}  // namespace lockstep::tblgen
