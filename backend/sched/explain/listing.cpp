#include "backend/sched/explain/listing.hpp"

#include <algorithm>

#include "backend/mc/parse.hpp"

namespace lockstep::sched {
namespace {

using mir::Operand;
using tables::InstructionFlag;

/// Only the last symbol's name matters, as the target of a branch.
class AnySymbol final : public mc::SymbolScope {
 public:
  mc::Value symbol(const mc::Token& token) override {
    last = token.text;
    return {mc::Term(0)};
  }
  mc::Value combine(mc::BinaryOperator /*operation*/, mc::Value /*left*/, mc::Value /*right*/) override {
    return {mc::Term(0)};
  }

  std::string_view last;
};

/// At most how many bytes a load or store with an immediate offset moves. An offset is scaled by the size of one
/// register's data; where it is not scaled, the whole register is the bound.
uint8_t access_bytes(const tables::TargetTables& tables, std::span<const tables::OperandRow> rows) {
  if (rows.size() < 3 || !rows.front().register_class || rows.back().register_class) return 0;
  const tables::CodecRow& offset = tables[rows.back().codec];
  const bool is_scaled = offset.scale > 1 || !offset.signed_field;
  return (rows.size() - 2) * (is_scaled ? offset.scale : tables[rows.front().register_class].bits / 8);
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

void Listing::start_block(std::string label) {
  function.blocks.add({});
  labels.add(std::move(label));
}

mir::InstructionId Listing::add(const tables::TargetTables& tables, const mc::Inst& inst, std::string line) {
  const std::span<const tables::OperandRow> rows = tables.operands_of(inst.opcode);
  const tables::InstructionRow& row = tables[inst.opcode];
  std::vector<Operand> operands;
  operands.reserve(rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    operands.push_back(rows[index].register_class ? Operand::physical(inst.register_at(index), index < row.output_count)
                                                  : Operand::immediate(inst.operands[index]));
  }
  mir::Instruction instruction{.opcode = inst.opcode};
  if (row.has(InstructionFlag::MayLoad) || row.has(InstructionFlag::MayStore))
    instruction.memory.bytes = access_bytes(tables, rows);
  std::ranges::replace(line, '\t', ' ');
  lines.add(std::move(line));
  const mir::InstructionId id = function.create(instruction, operands);
  function.blocks[mir::BlockId(function.blocks.size() - 1)].instructions.push_back(id);
  return id;
}

Listing read_listing(std::string_view text, const tables::TargetTables& tables) {
  Listing listing;
  listing.start_block("");
  mc::InstParser parser(tables);
  // Of the block in hand; there may be several.
  std::vector<std::string_view> own_labels;
  for (size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
    end = std::min(text.find('\n'), text.size());
    const std::string_view line = trimmed(text.substr(0, std::min(end, text.substr(0, end).find(" //"))));
    const mir::BlockId block(listing.function.blocks.size() - 1);
    if (line.ends_with(':')) {
      if (!listing.function.blocks[block].instructions.empty()) own_labels.clear();
      own_labels.push_back(line.substr(0, line.size() - 1));
      listing.start_block(std::string(own_labels.back()));
      continue;
    }

    AnySymbol scope;
    const std::optional<mc::ParsedInst> parsed =
        line.starts_with('.') ? std::nullopt : parser.parse(line, {.scope = &scope, .allow_unpredictable = true});
    if (parsed) {
      const mir::InstructionId id = listing.add(tables, parsed->inst, std::string(line));
      if (parsed->symbolic) listing.function.operands(id)[parsed->symbolic->operand] = {.kind = Operand::Kind::Global};
      if (!tables[parsed->inst.opcode].has(InstructionFlag::Terminator)) continue;
      if (std::ranges::count(own_labels, scope.last) != 0) listing.function.add_edge(block, block);
    } else if (line.empty() || line.starts_with(".cfi") || listing.function.blocks[block].instructions.empty()) {
      continue;
    }
    // Nothing moves past a branch, or past a directive that may stand for code or change the section.
    own_labels.clear();
    listing.start_block(listing.labels[block]);
  }
  return listing;
}

}  // namespace lockstep::sched
