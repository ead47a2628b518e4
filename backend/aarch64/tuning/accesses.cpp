#include "backend/aarch64/tuning/accesses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/aarch64/blocks.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;
using regalloc::UnitSet;
using tables::InstructionFlag;

/// How many instructions apart two may be and still be joined.
constexpr size_t window = 16;

struct DataType {
  std::string_view name;
  int64_t bytes;
};

constexpr DataType data_types[] = {{"BB", 1}, {"SBW", 1}, {"SBX", 1}, {"HH", 2}, {"SHW", 2}, {"SHX", 2},
                                   {"W", 4},  {"SW", 4},  {"S", 4},   {"X", 8},  {"D", 8},   {"Q", 16}};

struct MemoryOperation {
  const AccessForms::Family* family = nullptr;
  Operand data;
  Operand base;
  int64_t offset = 0;
  /// The scheduler takes it that no other kind of access meets a spill, so a pair is never half of each.
  bool is_spill = false;

  bool overlaps(const MemoryOperation& other) const {
    return base != other.base || (offset < other.offset + other.family->bytes && other.offset < offset + family->bytes);
  }
};

/// What some instructions do to registers. SP counts as the unit of the zero register.
struct Effects {
  UnitSet reads = 0;
  UnitSet writes = 0;

  bool touches(UnitSet units) const { return ((reads | writes) & units) != 0; }
};

class Combiner {
 public:
  Combiner(mir::Function& function, const Machine& machine, const AccessForms& forms, std::vector<InstructionId>& code)
      : function_(function), machine_(machine), forms_(forms), code_(code) {}

  void run() {
    for (size_t place = 0; place < code_.size(); ++place) {
      if (const MemoryOperation access = access_at(place); access.family != nullptr && !join_pair(place, access))
        fold_step(place, access);
    }
    std::erase(code_, InstructionId());
  }

 private:
  const tables::InstructionRow& row(size_t place) const {
    return machine_.tables[function_.instructions[code_[place]].opcode];
  }

  UnitSet units(const Operand& operand) const {
    if (operand.kind != Operand::Kind::Physical || machine_.unit(operand) == zero_unit) return 0;
    return regalloc::set_of(operand.physical_register() == machine_.stack_pointer ? zero_unit : machine_.unit(operand));
  }

  MemoryOperation access_at(size_t place) const {
    if (!code_[place]) return {};
    const mir::Instruction& instruction = function_.instructions[code_[place]];
    const AccessForms::Family* family = forms_.family_of(instruction.opcode);
    const std::span<const Operand> operands = function_.operands(code_[place]);
    if (family == nullptr || instruction.memory.is_ordered || operands[2].kind != Operand::Kind::Immediate) return {};
    return {family, operands[0], operands[1], operands[2].value, instruction.memory.is_spill};
  }

  /// False if nothing may be moved past the instruction.
  bool add_effects(size_t place, Effects& effects) const {
    if (row(place).has(InstructionFlag::HasSideEffects) || row(place).has(InstructionFlag::Call) ||
        row(place).has(InstructionFlag::Terminator) || function_.instructions[code_[place]].memory.is_ordered) {
      return false;
    }
    // An address may take the scratch register on its way.
    if (row(place).size == 0) effects.writes |= regalloc::set_of(address_scratch);
    for (const Operand& operand : function_.operands(code_[place])) {
      if (operand.kind == Operand::Kind::Physical && units(operand) == 0 && machine_.unit(operand) != zero_unit)
        return false;
      (operand.is_def ? effects.writes : effects.reads) |= units(operand);
    }
    return true;
  }

  /// Whether an access could see or change what one of those between the two places does to memory.
  bool conflicts(const MemoryOperation& moved, size_t first, size_t last) const {
    for (size_t place = first + 1; place < last; ++place) {
      if (!code_[place]) continue;
      const bool matters = row(place).has(InstructionFlag::MayStore) ||
                           (!moved.family->loads && row(place).has(InstructionFlag::MayLoad));
      if (const MemoryOperation other = access_at(place); matters && (other.family == nullptr || other.overlaps(moved)))
        return true;
    }
    return false;
  }

  void replace(size_t place, tables::Opcode opcode, uint8_t bytes, std::initializer_list<Operand> operands) {
    mir::Instruction instruction = function_.instructions[code_[place]];
    instruction.opcode = opcode;
    instruction.memory.bytes = bytes;
    code_[place] = function_.create(instruction, operands);
  }

  /// The pair takes the place of either access, whichever the other can be moved to.
  bool join_pair(size_t first, const MemoryOperation& one) {
    const AccessForms::Family& family = *one.family;
    if (!family.pair || (family.loads && units(one.data) == units(one.base))) return false;
    Effects between;
    for (size_t second = first + 1; second < std::min(code_.size(), first + window); ++second) {
      if (!code_[second]) continue;
      const MemoryOperation other = access_at(second);
      if (other.family == &family && other.base == one.base && other.is_spill == one.is_spill &&
          std::abs(other.offset - one.offset) == family.bytes && !(family.loads && other.data == one.data) &&
          machine_.accepts(family.pair, 3, std::min(one.offset, other.offset))) {
        const auto can_move = [&](const MemoryOperation& moved) {
          const bool is_held =
              family.loads ? between.touches(units(moved.data)) : (between.writes & units(moved.data)) != 0;
          return !is_held && !conflicts(moved, first, second);
        };
        if (const bool goes_up = can_move(other); goes_up || can_move(one)) {
          const auto [low, high] = one.offset < other.offset ? std::pair(one, other) : std::pair(other, one);
          replace(goes_up ? first : second, family.pair, 2 * family.bytes,
                  {low.data, high.data, low.base, Operand::immediate(low.offset)});
          code_[goes_up ? second : first] = {};
          return true;
        }
      }
      if (!add_effects(second, between) || (between.writes & units(one.base)) != 0) break;
    }
    return false;
  }

  /// What `add base, base, #n` or the like adds, or zero for any other instruction.
  int64_t step_of(size_t place, const Operand& base) const {
    const tables::Opcode opcode = function_.instructions[code_[place]].opcode;
    if (opcode != machine_.add_immediate && opcode != machine_.sub_immediate) return 0;
    const std::span<const Operand> operands = function_.operands(code_[place]);
    if (operands[0].index != base.index || operands[1] != base || operands[3].value != 0) return 0;
    return opcode == machine_.add_immediate ? operands[2].value : -operands[2].value;
  }

  void fold_step(size_t place, const MemoryOperation& access) {
    // Moving SP early would leave live data below it, and writing back to the data register is unpredictable.
    if (access.base == machine_.sp() || units(access.data) == units(access.base)) return;
    Effects between;
    for (size_t later = place + 1; later < std::min(code_.size(), place + window); ++later) {
      if (!code_[later]) continue;
      if (const int64_t step = step_of(later, access.base); step != 0) {
        const tables::Opcode opcode = access.offset == 0 ? access.family->post_indexed : access.family->pre_indexed;
        if (!opcode || (access.offset != 0 && access.offset != step) || !machine_.accepts(opcode, 3, step)) return;
        const Operand written = Operand::physical(access.base.physical_register(), true);
        // Its last operand is no longer the offset of what it accesses.
        replace(place, opcode, 0, {written, access.data, access.base, Operand::immediate(step)});
        code_[later] = {};
        return;
      }
      if (!add_effects(later, between) || between.touches(units(access.base))) return;
    }
  }

  mir::Function& function_;
  const Machine& machine_;
  const AccessForms& forms_;
  /// An instruction that has been joined to another leaves a false id.
  std::vector<InstructionId>& code_;
};

}  // namespace

AccessForms::AccessForms(const tables::TargetTables& tables) : numbers_(tables.instructions.size()) {
  for (const auto& [name, bytes] : data_types) {
    for (const std::string_view direction : {"LD", "ST"}) {
      const auto find = [&, name = name](std::string_view stem, std::string_view form, size_t operand_count) {
        const tables::Opcode opcode = tables::find_opcode(tables, fmt::format("{}{}{}{}", direction, stem, name, form));
        return opcode && tables[opcode].operands.count == operand_count ? opcode : tables::Opcode();
      };
      families_.push_back(
          {bytes, direction == "LD", find("R", "ui", 3), find("P", "i", 4), find("R", "post", 4), find("R", "pre", 4)});
      for (const tables::Opcode plain : {families_.back().scaled, find("UR", "i", 3)}) {
        if (plain) numbers_[plain] = families_.size();
      }
    }
  }
}

void combine_accesses(mir::Function& function, const Machine& machine, const AccessForms& forms) {
  for (const mir::BlockId block : function.blocks.ids()) {
    if (!has_inner_branches(function, machine, block))
      Combiner(function, machine, forms, function.blocks[block].instructions).run();
  }
}

}  // namespace lockstep::aarch64
