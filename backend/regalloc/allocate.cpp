#include "backend/regalloc/allocate.hpp"

#include <algorithm>

#include "backend/regalloc/edges.hpp"
#include "backend/regalloc/spill_slots.hpp"
#include "backend/tables/generic_opcodes.hpp"

// One forward pass over SSA form. When registers run out, the value that is needed last gives up its own. A value that
// is ever evicted is stored once, where it is defined, which dominates every reload; so eviction emits nothing, and
// the stores are added at the end. Constants and addresses are never stored: they are computed when first needed, and
// again after an eviction.

namespace lockstep::regalloc {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using mir::VirtualRegister;
using tables::Generic;
using tables::InstructionFlag;

/// Half of a limit goes to the registers that calls preserve, so that a small one still exercises both kinds.
UnitSet choosable_units(const RegisterFile& file, unsigned limit) {
  UnitSet chosen = 0;
  const auto take = [&](UnitSet from, unsigned count) {
    for (; from != 0 && count != 0; from &= from - 1, --count) chosen |= set_of(first_of(from));
  };
  for (const RegisterFile::Bank& bank : file.banks) {
    const unsigned wanted = limit == 0 ? unit_count : limit;
    take(bank.allocatable & file.preserved, wanted / 2);
    take(bank.allocatable & ~file.preserved, wanted - std::popcount(chosen & bank.allocatable));
  }
  return chosen;
}

class Allocator {
 public:
  Allocator(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file, UnitSet choosable)
      : function_(function),
        tables_(tables),
        file_(file),
        order_(mir::order_blocks(function)),
        liveness_(compute_liveness(function, order_, tables, file, 2 * std::popcount(choosable))),
        registers_(function, file, order_, liveness_, choosable),
        edges_(function, tables, file, order_, liveness_, registers_),
        mover_(function, tables, file, liveness_),
        live_out_of_(function.registers.size()) {}

  void run() {
    const InstructionId first_new(function_.instructions.size());
    for (const BlockId block : order_.blocks) allocate_block(block);
    add_spills();
    edges_.resolve(mover_);
    assign_spill_slots(function_, liveness_, first_new);
  }

 private:
  /// The value is in the register once the block has run this many instructions.
  struct Definition {
    BlockId block;
    uint32_t after;
    VirtualRegister reg;
    Unit unit;
  };

  void allocate_block(BlockId block) {
    block_ = block;
    code_.clear();
    Position position = liveness_.blocks[block].start;
    registers_.advance(block, position);
    edges_.enter(block);
    for (const BlockId successor : function_.blocks[block].successors) {
      for (const VirtualRegister reg : liveness_.blocks[successor].live_in) live_out_of_[reg] = block;
    }

    const std::span<const InstructionId> instructions = function_.blocks[block].instructions;
    size_t index = 0;
    for (; index < instructions.size() && opcode_of(instructions[index]) == Generic::Phi; ++index) {
      code_.push_back(instructions[index]);
    }
    for (const InstructionId phi : instructions.first(index)) note_definition(function_.operands(phi)[0].reg());
    bool is_branching = false;
    for (; index < instructions.size(); ++index) {
      registers_.advance(block, ++position);
      if (!is_branching && tables_[opcode_of(instructions[index])].has(InstructionFlag::Branch)) {
        is_branching = true;
        load_for_branches(instructions.subspan(index));
      }
      allocate_instruction(instructions[index]);
    }
    edges_.leave(block);
    function_.blocks[block].instructions = code_;
  }

  tables::Opcode opcode_of(InstructionId id) const { return function_.instructions[id].opcode; }

  bool dies_here(VirtualRegister reg) {
    return live_out_of_[reg] != block_ && !registers_.is_used_until(reg, liveness_.blocks[block_].end);
  }

  void note_definition(VirtualRegister reg) {
    const Unit unit = registers_.unit_of(reg);
    if (unit != no_unit) append(definitions_, {block_, static_cast<uint32_t>(code_.size()), reg, unit});
  }

  /// Nothing may come between a block's branches, for each edge must find the registers as the others do.
  void load_for_branches(std::span<const InstructionId> branches) {
    locked_ = 0;
    for (const InstructionId id : branches) {
      read_operands(id);
      load_inputs();
    }
  }

  void read_operands(InstructionId id) {
    const std::span<const Operand> operands = function_.operands(id);
    if (operands.size() > operand_space_.size()) {
      operand_space_.resize(operands.size());
      units_.resize(operands.size());
    }
    operands_ = std::span(operand_space_).first(operands.size());
    for (size_t index = 0; index < operands.size(); ++index) {
      operands_[index] = operands[index];
      units_[index] = no_unit;
    }
    rows_ = is_generic(opcode_of(id)) ? std::span<const tables::OperandRow>() : tables_.operands_of(opcode_of(id));
  }

  tables::RegisterClass class_of(size_t index) const {
    return index < rows_.size() ? rows_[index].register_class : tables::RegisterClass();
  }

  UnitSet allowed_for(size_t index) const {
    return class_of(index) ? file_.classes[class_of(index)].units : ~UnitSet{0};
  }

  void allocate_instruction(InstructionId id) {
    read_operands(id);
    if (!operands_.empty() && operands_[0].is_virtual_def() && liveness_.values[operands_[0].reg()].recipe) return;

    const bool is_call = tables_[opcode_of(id)].has(InstructionFlag::Call);
    locked_ = 0;
    if (is_call || std::ranges::any_of(operands_, [](const Operand& operand) { return bool{operand.fixed}; })) {
      meet_convention(is_call);
    } else {
      load_inputs();
      place_results(opcode_of(id) == Generic::Copy ? units_[1] : no_unit);
    }
    code_.push_back(id);

    const std::span<Operand> operands = function_.operands(id);
    for (size_t index = 0; index < operands.size(); ++index) {
      const Operand& operand = operands_[index];
      if (!operand.is_virtual()) continue;
      operands[index] = Operand::physical(register_name(index), operand.is_def);
      if (!operand.is_def) continue;
      registers_.assign(operand.reg(), units_[index]);
      note_definition(operand.reg());
      if (dies_here(operand.reg())) registers_.release(operand.reg());
    }
  }

  tables::Register register_name(size_t index) const {
    if (operands_[index].fixed) return operands_[index].fixed;
    if (class_of(index)) return file_.classes[class_of(index)].members[units_[index]];
    return file_.part(units_[index], move_bytes(function_.registers[operands_[index].reg()].type));
  }

  Location location_of(VirtualRegister reg) const { return Location::of(registers_.unit_of(reg), reg); }

  void load_inputs() {
    for (const Operand& operand : operands_) {
      if (operand.is_virtual_use()) locked_ |= set_of(registers_.unit_of(operand.reg()));
    }
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (!operands_[index].is_virtual_use()) continue;
      const VirtualRegister reg = operands_[index].reg();
      if ((set_of(registers_.unit_of(reg)) & allowed_for(index)) == 0) {
        const Unit unit = registers_.make_room(reg, allowed_for(index) & ~locked_);
        mover_.emit({Location::of(unit), location_of(reg), reg}, code_);
        registers_.release(reg);
        registers_.assign(reg, unit);
        locked_ |= set_of(unit);
      }
      units_[index] = registers_.unit_of(reg);
    }
  }

  void release_dead_inputs() {
    for (const Operand& operand : operands_) {
      if (operand.is_virtual_use() && dies_here(operand.reg())) registers_.release(operand.reg());
    }
  }

  /// The result overwrites the input, so it takes a copy unless nothing else needs that value. Another operand of the
  /// same instruction counts: a store that writes back to its own data register is unpredictable.
  void tie(size_t result, size_t input) {
    const VirtualRegister reg = operands_[input].reg();
    if (!dies_here(reg) || std::ranges::count(operands_, operands_[input]) > 1) {
      const UnitSet allowed = allowed_for(result) & allowed_for(input) & ~locked_;
      const Unit copy = registers_.make_room(operands_[result].reg(), allowed);
      mover_.emit({Location::of(copy), Location::of(units_[input]), reg}, code_);
      units_[input] = copy;
    }
    units_[result] = units_[input];
  }

  void place_results(Unit suggestion) {
    UnitSet taken = 0;
    for (size_t index = 0; index < rows_.size(); ++index) {
      if (!operands_[index].is_virtual_def()) continue;
      if (rows_[index].tied_to >= 0) {
        tie(index, rows_[index].tied_to);
      } else if (rows_[index].early_clobber) {
        units_[index] = registers_.make_room(operands_[index].reg(), allowed_for(index) & ~locked_);
      }
      taken |= set_of(units_[index]);
      locked_ |= taken;
    }
    release_dead_inputs();
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (!operands_[index].is_virtual_def() || units_[index] != no_unit) continue;
      units_[index] = registers_.make_room(operands_[index].reg(), allowed_for(index) & ~taken, suggestion);
      taken |= set_of(units_[index]);
    }
  }

  /// One parallel move both brings the inputs to their fixed registers and takes live values out of harm's way.
  void meet_convention(bool is_call) {
    UnitSet overwritten = 0;
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (operands_[index].fixed) units_[index] = file_.unit_of[operands_[index].fixed];
      overwritten |= set_of(units_[index]);
    }
    moves_.clear();
    UnitSet reserved = overwritten;
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (!operands_[index].is_virtual_use()) continue;
      const VirtualRegister reg = operands_[index].reg();
      if (units_[index] == no_unit) {
        const UnitSet allowed = allowed_for(index) & registers_.bank_units(reg) & ~reserved;
        const UnitSet in_place = allowed & set_of(registers_.unit_of(reg));
        units_[index] = first_of(in_place != 0 ? in_place : allowed & ~file_.preserved);
        reserved |= set_of(units_[index]);
        if (in_place == 0) overwritten |= set_of(units_[index]);
      }
      append(moves_, {Location::of(units_[index]), location_of(reg), reg});
    }
    release_dead_inputs();
    rescue_survivors(is_call, overwritten, reserved);
    mover_.emit_parallel(moves_, code_);
  }

  void rescue_survivors(bool is_call, UnitSet overwritten, UnitSet reserved) {
    survivors_.clear();
    for_each_unit(registers_.occupied(), [&](Unit unit) {
      const VirtualRegister reg = registers_.holder(unit);
      const bool is_lost = is_call && (registers_.safe_units(reg) & set_of(unit)) == 0;
      if (!is_lost && (overwritten & set_of(unit)) == 0) return;
      survivors_.emplace_back(registers_.distance(reg), reg, unit);
      registers_.release(reg);
    });
    std::ranges::sort(survivors_);
    for (const auto& [distance, reg, unit] : survivors_) {
      const Value& value = liveness_.values[reg];
      const UnitSet safe = value.is_spilled || value.recipe ? 0 : registers_.safe_units(reg) & ~reserved;
      if (safe != 0 && (safe & ~registers_.occupied()) == 0) {
        const VirtualRegister rival = registers_.holder(registers_.choose_victim(safe));
        if (registers_.distance(rival) > distance) registers_.evict(rival);
      }
      const Unit shelter = registers_.choose_free(reg, safe, no_unit);
      if (shelter == no_unit) {
        registers_.evict(reg);
        continue;
      }
      registers_.assign(reg, shelter);
      reserved |= set_of(shelter);
      append(moves_, {Location::of(shelter), Location::of(unit), reg});
    }
  }

  void add_spills() {
    std::erase_if(definitions_, [&](const Definition& each) { return !liveness_.values[each.reg].is_spilled; });
    for (auto next = definitions_.begin(); next != definitions_.end();) {
      const BlockId block = next->block;
      std::vector<InstructionId>& instructions = function_.blocks[block].instructions;
      code_.clear();
      auto copied = instructions.begin();
      for (; next != definitions_.end() && next->block == block; ++next) {
        code_.insert(code_.end(), copied, instructions.begin() + next->after);
        copied = instructions.begin() + next->after;
        mover_.emit({Location::home(next->reg), Location::of(next->unit), next->reg}, code_);
      }
      code_.insert(code_.end(), copied, instructions.end());
      instructions = code_;
    }
  }

  mir::Function& function_;
  const tables::TargetTables& tables_;
  const RegisterFile& file_;
  const mir::BlockOrder order_;
  Liveness liveness_;
  Registers registers_;
  Edges edges_;
  Mover mover_;
  /// The current block, for the values that a successor lists as live.
  IdVector<VirtualRegister, BlockId> live_out_of_;
  std::vector<Definition> definitions_;

  BlockId block_;
  std::vector<InstructionId> code_;

  // The current instruction: its operands as they were, their descriptions, and the registers chosen for them.
  std::vector<Operand> operand_space_;
  std::span<Operand> operands_;
  std::span<const tables::OperandRow> rows_;
  std::vector<Unit> units_;
  UnitSet locked_ = 0;
  std::vector<Move> moves_;
  std::vector<std::tuple<uint64_t, VirtualRegister, Unit>> survivors_;
};

}  // namespace

void allocate_registers(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file,
                        unsigned limit) {
  Allocator(function, tables, file, choosable_units(file, limit)).run();
}

}  // namespace lockstep::regalloc
