#include "oracle/schedule/checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/target_tables.hpp"

// It builds no graph and knows of no region. It sorts each block from its old order into its new one by exchanging
// neighbours, and proves of each exchange that the two instructions commute. So the cost is the number of pairs that
// changed places.
//
// Two neighbours that commute see the same registers. That is why equal base registers are equal addresses here.

namespace lockstep::oracle {
namespace {

using mir::InstructionId;
using mir::Operand;
using tables::InstructionFlag;

/// The `bytes` at `base + offset`, or any at all if that is zero.
struct Address {
  Operand base;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

/// What an instruction touches. A virtual register is a number with the top bit set, and a physical one is its units.
struct Footprint {
  InstructionId id;
  size_t old_place = 0;
  size_t new_place = 0;
  std::vector<uint32_t> reads;
  std::vector<uint32_t> writes;
  bool is_fence = false;
  bool loads = false;
  bool stores = false;
  mir::MemoryAccess memory;
  Address address;
};

constexpr uint32_t virtual_bit = uint32_t{1} << 31;

class Checker {
 public:
  Checker(const mir::Function& before, const mir::Function& after, const tables::TargetTables& tables,
          bool is_allocated)
      : before_(before),
        after_(after),
        tables_(tables),
        is_allocated_(is_allocated),
        new_places_(before.instructions.size()) {}

  std::optional<ScheduleFault> run() {
    if (!has_same_instructions())
      return ScheduleFault{"an instruction is changed", in_function("not only the order changed")};
    for (const mir::BlockId block : before_.blocks.ids()) {
      if (std::optional<ScheduleFault> fault = check_block(block)) return fault;
    }
    return std::nullopt;
  }

 private:
  uint32_t unit_of(std::string_view name) const { return tables_.units(tables::find_register(tables_, name)).front(); }
  std::string in_function(std::string_view text) const { return fmt::format("in '{}': {}", before_.name, text); }

  bool has_same_instructions() const {
    const auto same = [](const mir::Instruction& left, const mir::Instruction& right) {
      return left.opcode == right.opcode && left.memory == right.memory && left.first_operand == right.first_operand &&
             left.operand_count == right.operand_count;
    };
    return before_.blocks.size() == after_.blocks.size() && before_.operand_pool == after_.operand_pool &&
           std::ranges::equal(before_.instructions, after_.instructions, same);
  }

  void add_register(const Operand& operand, std::vector<uint32_t>& registers) const {
    if (operand.is_virtual()) registers.push_back(virtual_bit | operand.index);
    if (operand.kind != Operand::Kind::Physical) return;
    for (const uint32_t unit : tables_.units(operand.physical_register())) {
      if (unit != zero_) registers.push_back(unit);
    }
  }

  /// Known only for the forms that end in a base, which is not written back, and an immediate.
  Address address_of(InstructionId id) const {
    const std::span<const tables::OperandRow> rows = tables_.operands_of(before_.instructions[id].opcode);
    const std::span<const Operand> operands = before_.operands(id);
    if (rows.size() < 2 || operands.size() != rows.size() || operands.back().kind != Operand::Kind::Immediate)
      return {};
    const size_t base = rows.size() - 2;
    if (!rows[base].register_class || rows[base].tied_to >= 0 || operands[base].is_def) return {};
    return {operands[base], static_cast<uint64_t>(operands.back().value), before_.instructions[id].memory.bytes};
  }

  Footprint footprint_of(InstructionId id, size_t place) const {
    const tables::Opcode opcode = before_.instructions[id].opcode;
    const tables::InstructionRow& row = tables_[opcode];
    Footprint footprint{.id = id,
                        .old_place = place,
                        .new_place = new_places_[id],
                        .loads = row.has(InstructionFlag::MayLoad),
                        .stores = row.has(InstructionFlag::MayStore),
                        .memory = before_.instructions[id].memory};
    if (footprint.loads || footprint.stores) footprint.address = address_of(id);
    for (const Operand& operand : before_.operands(id))
      add_register(operand, operand.is_def ? footprint.writes : footprint.reads);
    for (const tables::Register reg : tables_.implicit_uses(opcode))
      add_register(Operand::physical(reg), footprint.reads);
    for (const tables::Register reg : tables_.implicit_defs(opcode))
      add_register(Operand::physical(reg), footprint.writes);
    // What a pseudo instruction becomes may use x16.
    if (is_allocated_ && row.has(InstructionFlag::Pseudo)) footprint.writes.push_back(scratch_);
    footprint.is_fence = opcode == tables::Generic::Phi || opcode == tables::Generic::Arguments ||
                         row.has(InstructionFlag::Call) || row.has(InstructionFlag::Terminator) ||
                         row.has(InstructionFlag::HasSideEffects) ||
                         std::ranges::count(footprint.writes, stack_pointer_) != 0;
    return footprint;
  }

  bool are_disjoint(const Address& first, const Address& second) const {
    if (first.bytes == 0 || second.bytes == 0) return false;
    if (first.base == second.base)
      return second.offset - first.offset >= first.bytes && first.offset - second.offset >= second.bytes;
    if (first.base.kind != Operand::Kind::Slot || second.base.kind != Operand::Kind::Slot) return false;
    const mir::Slot::Kind kind = before_.slots[first.base.slot()].kind;
    return kind == mir::Slot::Kind::Local || kind != before_.slots[second.base.slot()].kind;
  }

  bool memory_commutes(const Footprint& first, const Footprint& second) const {
    if (!(first.loads || first.stores) || !(second.loads || second.stores)) return true;
    if (first.memory.is_spill != second.memory.is_spill) return true;
    if (first.memory.is_ordered || second.memory.is_ordered) return false;
    return (!first.stores && !second.stores) || are_disjoint(first.address, second.address);
  }

  /// The kind of dependence from the first to the second, or null.
  const char* dependence(const Footprint& first, const Footprint& second) const {
    const auto through = [&](const std::vector<uint32_t>& left, const std::vector<uint32_t>& right, const char* kind) {
      const auto shared = std::ranges::find_first_of(left, right);
      return shared == left.end() ? nullptr : *shared == flags_ ? "flags" : kind;
    };
    if (const char* kind = through(first.writes, second.reads, "true")) return kind;
    if (const char* kind = through(first.reads, second.writes, "anti")) return kind;
    if (const char* kind = through(first.writes, second.writes, "output")) return kind;
    if (!memory_commutes(first, second)) return "memory";
    return first.is_fence || second.is_fence ? "order" : nullptr;
  }

  std::string name_of(const Footprint& each) const {
    return fmt::format("instruction {} ({})", each.old_place, tables_.name(before_.instructions[each.id].opcode));
  }

  std::optional<ScheduleFault> check_block(mir::BlockId block) {
    const std::vector<InstructionId>& old_order = before_.blocks[block].instructions;
    const std::vector<InstructionId>& new_order = after_.blocks[block].instructions;
    if (old_order == new_order) return std::nullopt;
    std::vector<InstructionId> old_sorted = old_order;
    std::vector<InstructionId> new_sorted = new_order;
    std::ranges::sort(old_sorted);
    std::ranges::sort(new_sorted);
    if (old_sorted != new_sorted) {
      return ScheduleFault{"an instruction is lost or repeated",
                           in_function(fmt::format("bb.{} has other instructions than it had", block.index))};
    }

    for (size_t place = 0; place < new_order.size(); ++place) new_places_[new_order[place]] = place;
    std::vector<Footprint> sorted;
    for (const InstructionId id : old_order) {
      sorted.push_back(footprint_of(id, sorted.size()));
      for (size_t at = sorted.size() - 1; at != 0 && sorted[at - 1].new_place > sorted[at].new_place; --at) {
        if (const char* kind = dependence(sorted[at - 1], sorted[at])) {
          return ScheduleFault{
              fmt::format("a dependence is broken: {}", kind),
              in_function(fmt::format("in bb.{}, {} now comes before {}, against a dependence of kind '{}'",
                                      block.index, name_of(sorted[at]), name_of(sorted[at - 1]), kind))};
        }
        std::swap(sorted[at - 1], sorted[at]);
      }
    }
    return std::nullopt;
  }

  const mir::Function& before_;
  const mir::Function& after_;
  const tables::TargetTables& tables_;
  const bool is_allocated_;
  const uint32_t zero_ = unit_of("XZR");
  const uint32_t stack_pointer_ = unit_of("SP");
  const uint32_t scratch_ = unit_of("X16");
  const uint32_t flags_ = unit_of("NZCV");
  IdVector<InstructionId, size_t> new_places_;
};

}  // namespace

std::optional<ScheduleFault> check_schedule(const mir::Function& before, const mir::Function& after,
                                            const tables::TargetTables& tables, bool is_allocated) {
  return Checker(before, after, tables, is_allocated).run();
}

}  // namespace lockstep::oracle
