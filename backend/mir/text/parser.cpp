#include "backend/mir/text/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "backend/support/spelling.hpp"

namespace lockstep::mir {
namespace {

/// A register's number sizes the tables of every pass, so it may exceed the size of the text by only this much.
constexpr uint64_t register_number_slack = uint64_t{1} << 20;
constexpr uint64_t max_slot_bytes = uint64_t{1} << 40;

/// The rows of one table, by name.
template <typename IdType>
class Vocabulary {
 public:
  template <typename NameOf>
  Vocabulary(std::string_view noun, size_t count, const NameOf& name_of) : noun_(noun) {
    for (const IdType id : IdRange<IdType>{0, count}) ids_.emplace(name_of(id), id);
  }

  IdType read(Cursor& cursor) const {
    const size_t offset = cursor.offset();
    const std::string_view word = cursor.word(fmt::format("the name of {}", noun_));
    if (const auto found = ids_.find(word); found != ids_.end()) return found->second;
    NearestName nearest(word);
    for (const auto& entry : ids_) nearest.offer(entry.first);
    const std::string hint = nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
    cursor.fail_at(offset, fmt::format("'{}' is not {}{}", word, noun_, hint));
  }

 private:
  std::string_view noun_;
  std::unordered_map<std::string_view, IdType> ids_;
};

struct Vocabularies {
  explicit Vocabularies(const tables::TargetTables& tables)
      : opcodes("an instruction", tables.instructions.size(), [&](tables::Opcode id) { return tables.name(id); }),
        registers("a register", tables.registers.size(), [&](tables::Register id) { return tables.name(id); }),
        banks("a register bank", tables.banks.size(), [&](tables::Bank id) { return tables[tables[id].name]; }) {}

  Vocabulary<tables::Opcode> opcodes;
  Vocabulary<tables::Register> registers;
  Vocabulary<tables::Bank> banks;
};

class FunctionParser {
 public:
  FunctionParser(Cursor& cursor, const Names& names, const Vocabularies& words)
      : cursor_(cursor), module_(names.module), tables_(names.tables), words_(words) {}

  /// From just after "name:" to just after the next, if there is one.
  ParsedFunction parse(Stage stage, const TargetRules& rules, bool& has_next) {
    const size_t offset = cursor_.offset();
    function_.name = cursor_.name();
    const ir::FunctionId source = module_.find_function(function_.name);
    if (!source || module_[source].is_declaration()) {
      cursor_.fail_at(offset, fmt::format("the IR above defines no function '{}'", function_.name));
    }
    source_ = &module_[source];
    has_next = false;
    for (cursor_.end_line(); cursor_.start_line(); cursor_.end_line()) {
      has_next = cursor_.take("name:");
      if (has_next) break;
      parse_line();
    }
    connect_blocks();
    if (const std::optional<Fault> fault = find_fault(function_, stage, tables_, rules)) {
      const size_t place = fault->block ? blocks_[fault->block].offset : offset;
      cursor_.fail_at(fault->instruction ? instruction_offsets_[fault->instruction] : place, fault->message);
    }
    return {source, offset, std::move(function_)};
  }

 private:
  struct BlockText {
    size_t offset = 0;
    bool lists_successors = false;
    bool lists_predecessors = false;
  };

  uint64_t most_registers() const { return cursor_.text_size() + register_number_slack; }

  void parse_line() {
    const size_t offset = cursor_.offset();
    if (cursor_.take("returns-twice")) {
      function_.calls_returns_twice = true;
    } else if (!block_ && cursor_.take("registers:")) {
      function_.registers.resize(cursor_.number(most_registers()));
    } else if (take_label("stack.", function_.slots.size())) {
      parse_slot();
    } else if (take_label("jump-table.", function_.jump_tables.size())) {
      function_.jump_tables.add(parse_blocks());
    } else if (take_label("bb.", function_.blocks.size())) {
      block_ = function_.blocks.add({});
      blocks_.add({offset});
    } else if (!block_) {
      cursor_.fail("expected 'stack.N:', 'jump-table.N:' or 'bb.0:'");
    } else if (cursor_.take("address-of:")) {
      function_.blocks[block_].address_of = IrBlock(cursor_.number(source_->blocks.size() - 1));
    } else if (cursor_.take("predecessors:")) {
      function_.blocks[block_].predecessors = parse_blocks();
      blocks_[block_].lists_predecessors = true;
    } else if (cursor_.take("successors:")) {
      function_.blocks[block_].successors = parse_blocks();
      blocks_[block_].lists_successors = true;
    } else {
      function_.blocks[block_].instructions.push_back(parse_instruction());
      instruction_offsets_.add(offset);
    }
  }

  bool take_label(std::string_view prefix, size_t next) {
    const size_t offset = cursor_.offset();
    if (!cursor_.take(prefix)) return false;
    if (cursor_.number(UINT32_MAX) != next) {
      cursor_.fail_at(offset, fmt::format("expected '{}{}': they are numbered in order", prefix, next));
    }
    cursor_.expect(":");
    return true;
  }

  void parse_slot() {
    const auto kind = std::ranges::find_if(slot_kind_names, [&](std::string_view name) { return cursor_.take(name); });
    if (kind == slot_kind_names.end()) cursor_.fail("expected 'local', 'spill', 'incoming' or 'outgoing'");
    Slot slot{static_cast<Slot::Kind>(kind - slot_kind_names.begin())};
    const auto field = [&](std::string_view name) {
      cursor_.expect(name);
      return cursor_.number(max_slot_bytes);
    };
    cursor_.expect(",");
    slot.size = field("size");
    cursor_.expect(",");
    const size_t offset = cursor_.offset();
    slot.alignment = field("align");
    if (!std::has_single_bit(slot.alignment)) cursor_.fail_at(offset, "an alignment must be a power of two");
    if (cursor_.take(",")) slot.offset = field("offset");
    function_.slots.add(slot);
  }

  BlockId parse_block_number() {
    const size_t offset = cursor_.offset();
    const BlockId block(cursor_.number(BlockId::none - 1));
    if (!last_named_block_ || block > last_named_block_) {
      last_named_block_ = block;
      last_named_offset_ = offset;
    }
    return block;
  }

  std::vector<BlockId> parse_blocks() {
    std::vector<BlockId> blocks;
    while (!cursor_.at_line_end()) {
      if (!blocks.empty()) cursor_.expect(",");
      cursor_.expect("%bb.");
      blocks.push_back(parse_block_number());
    }
    return blocks;
  }

  InstructionId parse_instruction() {
    operands_.clear();
    if (Operand result; take_place(result, true)) {
      operands_.push_back(result);
      while (cursor_.take(",")) operands_.push_back(parse_operand(true));
      cursor_.expect("=");
    }
    Instruction instruction{.opcode = words_.opcodes.read(cursor_)};
    for (bool is_first = true; !cursor_.at_line_end() && !cursor_.take("::"); is_first = false) {
      if (!is_first) cursor_.expect(",");
      operands_.push_back(parse_operand(cursor_.take("def")));
    }
    while (!cursor_.at_line_end()) parse_annotation(instruction);
    return function_.create(instruction, operands_);
  }

  void parse_annotation(Instruction& instruction) {
    if (cursor_.take("bytes")) {
      instruction.memory.bytes = cursor_.number(UINT8_MAX);
    } else if (cursor_.take("ordered")) {
      instruction.memory.is_ordered = true;
    } else if (cursor_.take("spill")) {
      instruction.memory.is_spill = true;
    } else if (cursor_.take("ir")) {
      instruction.origin = IrInstruction(cursor_.number(source_->instructions.size() - 1));
    } else if (!tables_.selection.rules.empty() && cursor_.take("rule")) {
      instruction.rule = tables::RuleId(cursor_.number(tables_.selection.rules.size() - 1));
    } else {
      cursor_.fail("expected 'bytes', 'ordered', 'spill', 'ir' or 'rule'");
    }
  }

  /// A register, a slot or a block.
  bool take_place(Operand& operand, bool is_def) {
    const size_t offset = cursor_.offset();
    if (cursor_.take("$")) {
      operand = Operand::physical(words_.registers.read(cursor_));
    } else if (cursor_.take("%bb.")) {
      operand = Operand::of(parse_block_number());
    } else if (cursor_.take("%stack.")) {
      operand = Operand::of(SlotId(cursor_.number(UINT32_MAX)));
      if (operand.index >= function_.slots.size()) cursor_.fail_at(offset, "no such slot is declared above");
    } else if (cursor_.take("%")) {
      operand = parse_virtual(is_def);
    } else {
      return false;
    }
    operand.is_def = is_def;
    return true;
  }

  Operand parse_virtual(bool is_def) {
    const VirtualRegister reg(cursor_.number(most_registers()));
    if (reg.index >= function_.registers.size()) function_.registers.resize(reg.index + 1);
    if (is_def) {
      cursor_.expect(":");
      const tables::Bank bank = cursor_.take("_") ? tables::Bank() : words_.banks.read(cursor_);
      cursor_.expect("(");
      function_.registers[reg] = {parse_type(), bank};
      cursor_.expect(")");
    }
    if (!cursor_.take("in")) return Operand::use(reg);
    cursor_.expect("$");
    return Operand::use(reg, words_.registers.read(cursor_));
  }

  tables::ValueType parse_type() {
    const size_t offset = cursor_.offset();
    const std::string_view word = cursor_.word("a type");
    for (const tables::ValueType type : tables::vector_types) {
      if (word == fmt::format("v{}{}{}", type.lanes, type.is_float() ? 'f' : 'i', type.bits)) return type;
    }
    unsigned bits = 0;
    const bool has_width = std::from_chars(word.begin() + 1, word.end(), bits).ptr == word.end();
    if (has_width && word[0] == 'i' && bits >= 1 && bits <= max_integer_bits) return tables::ValueType::integer(bits);
    if (has_width && word[0] == 'f' && bits >= 16 && bits <= 128 && std::has_single_bit(bits))
      return tables::ValueType::floating(bits);
    cursor_.fail_at(offset, fmt::format("expected a type: i1 to i{}, f16, f32, f64 or f128, or a vector such as v4i32",
                                        max_integer_bits));
  }

  ir::GlobalId parse_global() {
    const size_t offset = cursor_.offset();
    const std::string name = cursor_.name();
    const ir::GlobalId global = module_.find_global(name);
    if (!global) cursor_.fail_at(offset, fmt::format("the IR above has no global '{}'", name));
    return global;
  }

  Operand parse_block_address() {
    const size_t offset = cursor_.offset();
    cursor_.expect("(");
    cursor_.expect("@");
    const ir::GlobalId global = parse_global();
    const ir::FunctionId owner = module_[global].function;
    if (!owner || module_[owner].is_declaration()) cursor_.fail_at(offset, "expected a function with a body");
    cursor_.expect(",");
    const auto block = static_cast<int64_t>(cursor_.number(module_[owner].blocks.size() - 1));
    cursor_.expect(")");
    return {.kind = Operand::Kind::BlockAddress, .index = global.index, .value = block};
  }

  Operand parse_operand(bool is_def) {
    if (Operand place; take_place(place, is_def)) return place;
    if (is_def) cursor_.fail("expected a register or a slot");
    if (cursor_.at_number()) return Operand::immediate(cursor_.signed_number());
    if (cursor_.take("&")) return function_.library_symbol(cursor_.name());
    if (cursor_.take("blockaddress")) return parse_block_address();
    if (!cursor_.take("@")) cursor_.fail("expected an operand");
    const ir::GlobalId global = parse_global();
    return {
        .kind = Operand::Kind::Global, .index = global.index, .value = cursor_.take("+") ? cursor_.signed_number() : 0};
  }

  void connect_blocks() {
    if (last_named_block_ && last_named_block_.index >= function_.blocks.size()) {
      cursor_.fail_at(last_named_offset_, fmt::format("the function has no block bb.{}", last_named_block_.index));
    }
    for (const BlockId id : function_.blocks.ids()) {
      if (!blocks_[id].lists_successors) function_.blocks[id].successors = named_successors(function_, id);
      for (const BlockId successor : function_.blocks[id].successors) {
        if (!blocks_[successor].lists_predecessors) function_.blocks[successor].predecessors.push_back(id);
      }
    }
  }

  /// Legalisation doubles the widest integer of the IR.
  static constexpr unsigned max_integer_bits = 2 * ir::max_integer_width;

  Cursor& cursor_;
  const ir::Module& module_;
  const tables::TargetTables& tables_;
  const Vocabularies& words_;
  const ir::Function* source_ = nullptr;
  Function function_;
  BlockId block_;
  IdVector<BlockId, BlockText> blocks_;
  IdVector<InstructionId, size_t> instruction_offsets_;
  /// The block with the highest number that has been named, which may come later in the text.
  BlockId last_named_block_;
  size_t last_named_offset_ = 0;
  std::vector<Operand> operands_;
};

}  // namespace

std::vector<ParsedFunction> parse_functions(Cursor& cursor, const Names& names, Stage stage, const TargetRules& rules) {
  const Vocabularies words(names.tables);
  std::vector<ParsedFunction> functions;
  bool has_next = cursor.start_line();
  if (has_next) cursor.expect("name:");
  while (has_next) functions.push_back(FunctionParser(cursor, names, words).parse(stage, rules, has_next));
  return functions;
}

}  // namespace lockstep::mir
