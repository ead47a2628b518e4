#include "backend/mir/text/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::mir {
namespace {

class Printer {
 public:
  Printer(const Function& function, const Names& names, std::string& out)
      : function_(function), module_(names.module), tables_(names.tables), out_(out) {}

  void print_function(bool simplify) {
    write("name: ");
    print_name(function_.name);
    write("\n{}", function_.calls_returns_twice ? "returns-twice\n" : "");
    if (!simplify && !function_.registers.empty()) write("registers: {}\n", function_.registers.size());
    for (const SlotId id : function_.slots.ids()) {
      const Slot& slot = function_.slots[id];
      write("stack.{}: {}, size {}, align {}", id.index, slot_kind_names[static_cast<size_t>(slot.kind)], slot.size,
            slot.alignment);
      if (slot.offset != 0) write(", offset {}", slot.offset);
      write("\n");
    }
    for (const JumpTableId id : function_.jump_tables.ids()) {
      write("jump-table.{}:", id.index);
      print_blocks(function_.jump_tables[id]);
    }
    for (const BlockId id : function_.blocks.ids()) print_block(id, simplify);
  }

  void print_instruction(InstructionId id) {
    const Instruction& instruction = function_.instructions[id];
    const std::span<const Operand> operands = function_.operands(id);
    const size_t results = std::ranges::find(operands, false, &Operand::is_def) - operands.begin();
    for (size_t index = 0; index < results; ++index) {
      print_operand(operands[index]);
      write("{}", index + 1 == results ? " = " : ", ");
    }
    write("{}", tables_.name(instruction.opcode));
    for (size_t index = results; index < operands.size(); ++index) {
      write("{}{}", index == results ? " " : ", ", operands[index].is_def ? "def " : "");
      print_operand(operands[index]);
    }
    if (instruction.memory != MemoryAccess() || instruction.origin || instruction.rule) write(" ::");
    if (instruction.memory.bytes != 0) write(" bytes {}", instruction.memory.bytes);
    if (instruction.memory.is_ordered) write(" ordered");
    if (instruction.memory.is_spill) write(" spill");
    if (instruction.origin) write(" ir {}", instruction.origin.index);
    if (instruction.rule) write(" rule {}", instruction.rule.index);
  }

 private:
  template <typename... Arguments>
  void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
  }

  void print_name(std::string_view name) {
    const auto is_plain = [](unsigned char each) { return std::isalnum(each) != 0 || each == '_' || each == '.'; };
    if (!name.empty() && std::ranges::all_of(name, is_plain)) return write("{}", name);
    out_ += '"';
    for (const unsigned char each : name) {
      if (std::isprint(each) != 0 && each != '"' && each != '\\') {
        out_ += static_cast<char>(each);
      } else {
        write("\\{:02X}", each);
      }
    }
    out_ += '"';
  }

  void print_blocks(const std::vector<BlockId>& blocks) {
    for (size_t index = 0; index < blocks.size(); ++index)
      write("{} %bb.{}", index == 0 ? "" : ",", blocks[index].index);
    write("\n");
  }

  void print_block(BlockId id, bool simplify) {
    const Block& block = function_.blocks[id];
    write("bb.{}:\n", id.index);
    if (block.address_of) write("  address-of: {}\n", block.address_of.index);
    if (!block.predecessors.empty() && !(simplify && std::ranges::is_sorted(block.predecessors))) {
      write("  predecessors:");
      print_blocks(block.predecessors);
    }
    if (block.successors != named_successors(function_, id) || (!simplify && !block.successors.empty())) {
      write("  successors:");
      print_blocks(block.successors);
    }
    for (const InstructionId instruction : block.instructions) {
      write("  ");
      print_instruction(instruction);
      write("\n");
    }
  }

  void print_virtual(const Operand& operand) {
    write("%{}", operand.index);
    if (operand.is_def) {
      const auto [type, bank] = function_.registers[operand.reg()];
      write(":{}(", bank ? tables_[tables_[bank].name] : "_");
      if (type.is_vector()) write("v{}", type.lanes);
      write("{}{})", type.is_float() ? 'f' : 'i', type.bits);
    }
    if (operand.fixed) write(" in ${}", tables_.name(operand.fixed));
  }

  void print_operand(const Operand& operand) {
    switch (operand.kind) {
      using enum Operand::Kind;
      case Virtual: return print_virtual(operand);
      case Physical: return write("${}", tables_.name(operand.physical_register()));
      case Immediate: return write("{}", operand.value);
      case Block: return write("%bb.{}", operand.index);
      case Slot: return write("%stack.{}", operand.index);
      case Library: write("&"); return print_name(function_.library_symbols[operand.index]);
      case Global:
        write("@");
        print_name(module_[ir::GlobalId(operand.index)].name);
        if (operand.value != 0) write(" + {}", operand.value);
        return;
      case BlockAddress:
        write("blockaddress(@");
        print_name(module_[ir::GlobalId(operand.index)].name);
        return write(", {})", operand.value);
    }
  }

  const Function& function_;
  const ir::Module& module_;
  const tables::TargetTables& tables_;
  std::string& out_;
};

}  // namespace

void print_function(const Function& function, const Names& names, bool simplify, std::string& out) {
  Printer(function, names, out).print_function(simplify);
}

std::string print_instruction(const Function& function, InstructionId id, const Names& names) {
  std::string text;
  Printer(function, names, text).print_instruction(id);
  return text;
}

std::vector<BlockId> named_successors(const Function& function, BlockId block) {
  std::vector<BlockId> named;
  for (const InstructionId id : function.blocks[block].instructions) {
    const std::span<const Operand> operands = function.operands(id);
    if (function.instructions[id].opcode == tables::Generic::Phi || operands.empty()) continue;
    if (operands.back().kind != Operand::Kind::Block) continue;
    if (std::ranges::find(named, operands.back().block()) == named.end()) named.push_back(operands.back().block());
  }
  return named;
}

}  // namespace lockstep::mir
