#include "backend/mir/function.hpp"

#include <algorithm>

namespace lockstep::mir {

bool Function::may_have(tables::Opcode opcode) const {
  return std::ranges::find(instructions, opcode, &Instruction::opcode) != instructions.end();
}

void Function::add_edge(BlockId from, BlockId to) {
  constexpr size_t usual_edges = 2;
  blocks[from].successors.reserve(usual_edges);
  blocks[to].predecessors.reserve(usual_edges);
  blocks[from].successors.push_back(to);
  blocks[to].predecessors.push_back(from);
}

Operand Function::library_symbol(std::string_view symbol) {
  const auto index = static_cast<uint32_t>(std::ranges::find(library_symbols, symbol) - library_symbols.begin());
  if (index == library_symbols.size()) library_symbols.emplace_back(symbol);
  return {.kind = Operand::Kind::Library, .index = index};
}

}  // namespace lockstep::mir
