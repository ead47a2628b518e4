#include "oracle/allocation/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "backend/tables/generic_opcodes.hpp"
#include "oracle/allocation/structure.hpp"

// What this proves: on every path, each register that an instruction reads holds the whole of the value that the
// instruction read in SSA form.
//
// It runs the allocated function on symbols. A state is a set of facts "this place holds that value"; a move copies
// facts, a definition or a call removes them, an edge renames phi inputs to phis, and a join keeps what is true on all
// its edges. States only shrink, so the iteration ends, and a fact that is ever missing is missing at the end.
//
// It shares nothing with the allocator, and has its own account of AAPCS64 and of the scratch registers.

namespace lockstep::oracle {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using mir::VirtualRegister;
using tables::Generic;

/// A register unit of the description or, above those, a spill slot.
using Place = uint32_t;
constexpr Place first_slot = 1 << 16;

struct Fact {
  Place place;
  VirtualRegister value;
  friend auto operator<=>(Fact, Fact) = default;
};
/// Sorted.
using State = std::vector<Fact>;

struct RegisterRole {
  /// Zero for one that must never hold a value.
  unsigned bytes = 0;
  unsigned bytes_kept_by_call = 0;
  /// The expansion of any instruction may overwrite it, so it can carry a value only from one move to the next.
  bool is_scratch = false;
};

RegisterRole role_of(std::string_view name) {
  const size_t size = std::string_view("WSXDQ").find(name[0]);
  if (size == std::string_view::npos || name.size() > 3 ||
      name.find_first_not_of("0123456789", 1) != std::string_view::npos)
    return {};
  const int number = std::stoi(std::string(name.substr(1)));
  const unsigned bytes = 4 << size / 2;
  if (name[0] != 'W' && name[0] != 'X') return {bytes, number >= 8 && number <= 15 ? 8U : 0U};
  const bool is_reserved = number == 16 || number == 18 || number >= 29;
  return {is_reserved ? 0 : bytes, number >= 19 ? 8U : 0U, number == 17};
}

class FlowChecker : Allocation {
 public:
  explicit FlowChecker(const Allocation& allocation) : Allocation(allocation), entries_(after.blocks.size()) {
    for (const VirtualRegister reg : before.registers.ids()) {
      names_.add(reg);
      bytes_.add((before.registers[reg].type.total_bits() + 7) / 8);
    }
    for (const BlockId block : before.blocks.ids()) {
      for (const InstructionId id : before.blocks[block].instructions) note(block, id);
    }
  }

  void run() {
    entries_[BlockId(0)].emplace();
    std::set<BlockId> work = {BlockId(0)};
    // Sweeping round the blocks, rather than going back to the first, lets each sweep settle every loop at once.
    for (BlockId block(0); !work.empty();) {
      const auto next = work.lower_bound(block);
      block = work.extract(next == work.end() ? work.begin() : next).value();
      State state = *entries_[block];
      for (const InstructionId id : after.blocks[block].instructions) execute(block, id, state);
      for (const BlockId successor : after.blocks[block].successors) {
        if (follow_edge(block, successor, state)) work.insert(successor);
      }
    }
  }

 private:
  using ConstantKey = std::vector<int64_t>;

  static ConstantKey key_of(const mir::Function& function, InstructionId id) {
    ConstantKey key = {function.instructions[id].opcode.index};
    for (const Operand& operand : function.operands(id).subspan(1)) {
      key.insert(key.end(), {static_cast<int64_t>(operand.kind), operand.index, operand.value});
    }
    return key;
  }

  void note(BlockId block, InstructionId id) {
    const std::span<const Operand> operands = before.operands(id);
    if (is_constant(id)) {
      // Equal constants are one value.
      const VirtualRegister reg = operands[0].reg();
      const VirtualRegister name = names_[reg] = constants_.emplace(key_of(before, id), reg).first->second;
      if (before.instructions[id].opcode == Generic::ImplicitDef) bytes_[name] = 0;
    } else if (before.instructions[id].opcode == Generic::Phi) {
      for (size_t index = 1; index < operands.size(); index += 2) {
        phi_inputs_[{operands[index + 1].block(), block}].emplace_back(operands[index].reg(), operands[0].reg());
      }
    }
  }

  Place place_of(const Operand& operand) const {
    return operand.kind == Operand::Kind::Slot ? first_slot + operand.index
                                               : tables.units(operand.physical_register())[0];
  }

  static auto facts_at(State& state, Place place) { return std::ranges::equal_range(state, place, {}, &Fact::place); }

  static void write(State& state, Place place, const State& facts) {
    const auto old = facts_at(state, place);
    state.insert(state.erase(old.begin(), old.end()), facts.begin(), facts.end());
  }

  /// How many bytes the operand names, once it is known to be a place where a value may be put.
  unsigned width_of(BlockId block, InstructionId id, const Operand& operand) {
    if (operand.kind == Operand::Kind::Slot && after.slots[operand.slot()].kind == mir::Slot::Kind::Spill) {
      return after.slots[operand.slot()].size;
    }
    if (operand.kind != Operand::Kind::Physical)
      fail(block, id, "it names something other than a register or a spill slot");
    const std::string_view name = tables.name(operand.physical_register());
    // B and H registers are the low parts of S registers.
    const RegisterRole role = role_of(name[0] == 'B' || name[0] == 'H' ? "S" + std::string(name.substr(1)) : name);
    if (role.bytes == 0 || (role.is_scratch && !is_new(id))) fail(block, id, fmt::format("{} is reserved", name));
    roles_[place_of(operand)] = role;
    return role.bytes;
  }

  void execute(BlockId block, InstructionId id, State& state) {
    const tables::Opcode opcode = after.instructions[id].opcode;
    const std::span<const Operand> operands = after.operands(id);
    if (!is_new(id)) return execute_original(block, id, state);
    if (tables[opcode].has(tables::InstructionFlag::Terminator)) return;
    if (operands.empty()) fail(block, id, "it is neither a move nor a constant");

    State written;
    const Place destination = place_of(operands[0]);
    const unsigned width = width_of(block, id, operands[0]);
    if (opcode == Generic::Copy) {
      const unsigned source_width = width_of(block, id, operands[1]);
      if (operands[0].kind == Operand::Kind::Slot && source_width > width) fail(block, id, "it overruns its slot");
      for (const Fact fact : facts_at(state, place_of(operands[1]))) {
        if (bytes_[fact.value] <= std::min(width, source_width)) written.push_back({destination, fact.value});
      }
    } else {
      const auto constant = constants_.find(key_of(after, id));
      if (constant == constants_.end()) fail(block, id, "it is neither a move nor a constant of the function");
      written.push_back({destination, constant->second});
    }
    write(state, destination, written);
  }

  void execute_original(BlockId block, InstructionId id, State& state) {
    const std::span<const Operand> was = before.operands(id);
    const std::span<const Operand> now = after.operands(id);
    for (size_t index = 0; index < was.size(); ++index) {
      if (!was[index].is_virtual()) continue;
      width_of(block, id, now[index]);
      if (was[index].is_def || std::ranges::binary_search(state, Fact{place_of(now[index]), names_[was[index].reg()]}))
        continue;
      fail(block, id,
           fmt::format("{} does not hold %{} on every path", tables.name(now[index].physical_register()),
                       was[index].index));
    }

    const bool is_call = tables[after.instructions[id].opcode].has(tables::InstructionFlag::Call);
    const auto slots = std::ranges::lower_bound(state, first_slot, {}, &Fact::place);
    const auto is_lost = [&](Fact fact) {
      const RegisterRole& role = roles_[fact.place];
      return role.is_scratch || (is_call && std::max(bytes_[fact.value], 1U) > role.bytes_kept_by_call);
    };
    state.erase(std::remove_if(state.begin(), slots, is_lost), slots);
    for (size_t index = 0; index < was.size(); ++index) {
      if (!was[index].is_virtual_def()) continue;
      const Place place = place_of(now[index]);
      write(state, place, {{place, names_[was[index].reg()]}});
    }
  }

  /// Whether the successor must be looked at again.
  bool follow_edge(BlockId from, BlockId to, State state) {
    const auto found = phi_inputs_.find({is_new(from) ? after.blocks[from].predecessors[0] : from, to});
    if (found != phi_inputs_.end()) {
      std::multimap<VirtualRegister, VirtualRegister> readers;
      std::set<VirtualRegister> phis;
      for (const auto& [input, phi] : found->second) {
        readers.emplace(names_[input], phi);
        phis.insert(phi);
      }
      State renamed;
      for (const Fact fact : state) {
        if (!phis.contains(fact.value)) renamed.push_back(fact);
        for (auto [reader, end] = readers.equal_range(fact.value); reader != end; ++reader)
          renamed.push_back({fact.place, reader->second});
      }
      std::ranges::sort(renamed);
      state = std::move(renamed);
    }

    std::optional<State>& entry = entries_[to];
    if (entry) {
      State common;
      std::ranges::set_intersection(*entry, state, std::back_inserter(common));
      if (common.size() == entry->size()) return false;
      state = std::move(common);
    }
    entry = std::move(state);
    return true;
  }

  IdVector<BlockId, std::optional<State>> entries_;
  IdVector<VirtualRegister, VirtualRegister> names_;
  IdVector<VirtualRegister, unsigned> bytes_;
  std::map<ConstantKey, VirtualRegister> constants_;
  /// For an edge of `before`: each input, and the phi that reads it.
  std::map<std::pair<BlockId, BlockId>, std::vector<std::pair<VirtualRegister, VirtualRegister>>> phi_inputs_;
  /// By place, of the registers that have been seen.
  std::vector<RegisterRole> roles_ = std::vector<RegisterRole>(tables.registers.size());
};

}  // namespace

std::optional<std::string> check_allocation(const mir::Function& before, const mir::Function& after,
                                            const tables::TargetTables& tables) {
  try {
    const Allocation allocation{before, after, tables};
    check_structure(allocation);
    FlowChecker(allocation).run();
  } catch (AllocationFault& fault) {
    return std::move(fault.message);
  }
  return std::nullopt;
}

}  // namespace lockstep::oracle
