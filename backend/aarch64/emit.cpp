#include "backend/aarch64/emit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "backend/aarch64/relocations.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/mc/inst.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using mir::Operand;

/// TPIDR_EL0, as op0, op1, CRn, CRm and op2.
constexpr int64_t thread_pointer_register = 0b11'011'1101'0000'010;
constexpr unsigned table_entry_bytes = 4;

class FunctionEmitter {
 public:
  FunctionEmitter(const mir::Function& function, const ir::Function& source, const Machine& machine,
                  const Output& output)
      : function_(function),
        source_(source),
        machine_(machine),
        output_(output),
        streamer_(output.streamer),
        expressions_(streamer_.expressions()),
        labels_(function.blocks.size()) {
    if (output.comments) source_text_ = ir::print_instructions(output.module, source);
  }

  void run() {
    const ir::Global& global = output_.module[source_.global];
    const mc::SymbolId symbol = output_.symbols.of(source_.global);
    streamer_.set_origin(global.position.index);
    enter_section(global);
    output_.symbols.describe(source_.global, mc::SymbolType::Function);
    streamer_.align({.bytes = std::max<uint64_t>(global.alignment, instruction_bytes)});
    streamer_.label(symbol);

    name_targets();
    for (const BlockId block : function_.blocks.ids()) emit_block(block);
    label_lost_blocks();
    const mc::SymbolId end = local_symbol("func_end", 0);
    streamer_.label(end);
    if (global.linkage != ir::Linkage::Private) streamer_.set_size(symbol, expressions_.difference(end, symbol));
    for (const mir::JumpTableId table : tables_used_) emit_table(table);
  }

 private:
  mc::SymbolId local_symbol(std::string_view kind, uint32_t number) {
    return streamer_.symbol(fmt::format(".L{}{}_{}", kind, source_.global.index, number));
  }

  void enter_section(const ir::Global& global) {
    if (global.section.empty()) return output_.symbols.enter_section(".text", source_.global);
    streamer_.switch_section({.name = global.section,
                              .flags = mc::section_flag::allocate | mc::section_flag::execute,
                              .group = global.comdat.empty() ? mc::SymbolId() : streamer_.symbol(global.comdat)});
  }

  void name_targets() {
    const auto name = [&](BlockId block) {
      if (!labels_[block]) labels_[block] = local_symbol("BB", block.index);
    };
    for (const mir::Block& block : function_.blocks) {
      for (const mir::InstructionId id : block.instructions) {
        const std::span<const Operand> operands = function_.operands(id);
        if (!operands.empty() && operands.back().kind == Operand::Kind::Block) name(operands.back().block());
        if (function_.instructions[id].opcode != machine_.jump_table) continue;
        tables_used_.emplace_back(operands[1].value);
        std::ranges::for_each(function_.jump_tables[tables_used_.back()], name);
      }
    }
  }

  /// The blocks that no indirect branch goes to: they cannot be reached, or their addresses are only compared.
  void label_lost_blocks() {
    std::ranges::sort(addressed_);
    for (const ir::BlockId block : output_.symbols.addressed_blocks(source_.global)) {
      if (!std::ranges::binary_search(addressed_, block)) label_address(block, true);
    }
  }

  /// Programs compare these addresses, so each block has at least one instruction of its own.
  void label_address(ir::BlockId block, bool is_empty) {
    streamer_.label(output_.symbols.of({source_.global, block}));
    if (is_empty) streamer_.instruction_word(object_format().no_operation);
  }

  void emit_block(BlockId id) {
    const mir::Block& block = function_.blocks[id];
    if (labels_[id]) streamer_.label(labels_[id]);
    if (block.address_of) {
      addressed_.emplace_back(block.address_of.index);
      label_address(addressed_.back(), block.instructions.empty());
    }
    for (const mir::InstructionId each : block.instructions) {
      const mir::Instruction& instruction = function_.instructions[each];
      const std::span<const Operand> operands = function_.operands(each);
      if (output_.comments) comment_on(instruction);
      if (output_.places != nullptr) output_.places->push_back(streamer_.layout().here());
      if (instruction.opcode == machine_.move_address) {
        emit_address(operands[0].index, operands[1]);
      } else if (instruction.opcode == machine_.jump_table) {
        emit_table_jump(operands[0].index, operands[1].value);
      } else if (instruction.opcode == machine_.tail_call || instruction.opcode == machine_.tail_call_indirect) {
        emit_instruction(instruction.opcode == machine_.tail_call ? machine_.b : machine_.br, operands);
      } else {
        emit_instruction(instruction.opcode, operands);
      }
    }
  }

  void comment_on(const mir::Instruction& instruction) {
    const ir::Module& module = output_.module;
    if (std::exchange(last_origin_, instruction.origin) != instruction.origin && instruction.origin) {
      const ir::InstructionId origin(instruction.origin.index);
      streamer_.comment(fmt::format("line {}: {}", module.line(source_[origin].position), source_text_[origin]));
      for (const ir::Attachment& attachment : module.attachments(source_[origin].attachments)) {
        const ir::MetadataNode& node = module.metadata[attachment.node];
        streamer_.comment(fmt::format("  !{} = {}", node.number, module.text(node.text)));
      }
    }
    if (instruction.rule) {
      const tables::TargetTables& tables = machine_.tables;
      const tables::Origin& rule = tables.selection.rules[instruction.rule.index].origin;
      streamer_.comment(fmt::format("rule {}:{}", tables[rule.file], rule.line));
    }
  }

  mc::ExpressionId expression_for(const Operand& operand) {
    const ir::GlobalId global(operand.index);
    switch (operand.kind) {
      case Operand::Kind::Block: return expressions_.reference(labels_[operand.block()]);
      case Operand::Kind::Global: return expressions_.reference(output_.symbols.of(global), operand.value);
      case Operand::Kind::Library:
        return expressions_.reference(streamer_.symbol(function_.library_symbols[operand.index]));
      case Operand::Kind::BlockAddress:
        return expressions_.reference(output_.symbols.of({global, ir::BlockId(operand.value)}));
      default: throw std::logic_error("a virtual register or a stack slot is left in " + function_.name);
    }
  }

  void emit_instruction(tables::Opcode opcode, std::span<const Operand> operands) {
    mc::Inst inst{opcode};
    mc::SymbolReference reference;
    for (size_t index = 0; index < operands.size(); ++index) {
      const Operand& operand = operands[index];
      if (operand.kind == Operand::Kind::Physical) {
        inst.operands[index] = operand.index;
      } else if (operand.kind == Operand::Kind::Immediate) {
        inst.operands[index] = operand.value;
      } else {
        // Unless it is a distance, a symbol stands for its offset within its page.
        const bool is_distance = machine_.tables[machine_.tables.operands_of(opcode)[index].codec].pc_relative;
        reference = {static_cast<uint8_t>(index), is_distance ? "" : "lo12", expression_for(operand)};
      }
    }
    if (reference.value) return streamer_.instruction(inst, reference);
    streamer_.instruction(inst);
  }

  void emit_near_address(int64_t to, mc::ExpressionId symbol) {
    streamer_.instruction({machine_.adrp, {to}}, {1, "", symbol});
    streamer_.instruction({machine_.add_immediate, {to, to}}, {2, "lo12", symbol});
  }

  void emit_address(int64_t to, const Operand& operand) {
    const mc::ExpressionId symbol = expression_for(operand);
    const int64_t scratch = machine_.x(address_scratch).index;
    const auto load_slot = [&](std::string_view page, std::string_view offset) {
      streamer_.instruction({machine_.adrp, {to}}, {1, page, symbol});
      streamer_.instruction({machine_.load[1], {to, to}}, {2, offset, symbol});
    };
    switch (output_.symbols.access(operand)) {
      case Access::Direct: return emit_near_address(to, symbol);
      case Access::GlobalOffsetTable: return load_slot("got", "got_lo12");
      case Access::LocalExec:
        streamer_.instruction({machine_.mrs, {to, thread_pointer_register}});
        streamer_.instruction({machine_.add_immediate, {to, to}}, {2, "tprel_hi12", symbol});
        return streamer_.instruction({machine_.add_immediate, {to, to}}, {2, "tprel_lo12_nc", symbol});
      case Access::InitialExec:
        load_slot("gottprel", "gottprel_lo12");
        streamer_.instruction({machine_.mrs, {scratch, thread_pointer_register}});
        return streamer_.instruction({machine_.add[1], {to, scratch, to}});
    }
  }

  /// An entry is the distance from the table to its block.
  void emit_table_jump(int64_t index, uint32_t table) {
    const int64_t base = machine_.x(address_scratch).index;
    const int64_t entry = machine_.x(data_scratch).index;
    constexpr int64_t is_scaled = 1;
    emit_near_address(base, expressions_.reference(local_symbol("JTI", table)));
    streamer_.instruction({machine_.load_signed_word, {entry, base, index, 0, is_scaled}});
    streamer_.instruction({machine_.add[1], {base, base, entry}});
    streamer_.instruction({machine_.br, {base}});
  }

  void emit_table(mir::JumpTableId table) {
    const mc::SymbolId start = local_symbol("JTI", table.index);
    output_.symbols.enter_section(".rodata", source_.global);
    streamer_.align({.bytes = table_entry_bytes});
    streamer_.label(start);
    for (const BlockId target : function_.jump_tables[table]) {
      streamer_.value(expressions_.difference(labels_[target], start), table_entry_bytes);
    }
  }

  const mir::Function& function_;
  const ir::Function& source_;
  const Machine& machine_;
  const Output& output_;
  mc::Streamer& streamer_;
  mc::Expressions& expressions_;
  /// Only of the blocks that something names.
  IdVector<BlockId, mc::SymbolId> labels_;
  std::vector<mir::JumpTableId> tables_used_;
  std::vector<ir::BlockId> addressed_;
  IdVector<ir::InstructionId, std::string> source_text_;
  mir::IrInstruction last_origin_;
};

}  // namespace

void emit_function(const mir::Function& function, const ir::Function& source, const Machine& machine,
                   const Output& output) {
  FunctionEmitter(function, source, machine, output).run();
}

}  // namespace lockstep::aarch64
