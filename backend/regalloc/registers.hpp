#pragma once

#include <array>

#include "backend/regalloc/liveness.hpp"

namespace lockstep::regalloc {

/// Which value each register holds at one point of the forward pass, and the policy for choosing one. A live value is
/// in at most one register; if it is in none, it is spilled or has a recipe.
class Registers {
 public:
  Registers(const mir::Function& function, const RegisterFile& file, const mir::BlockOrder& order, Liveness& liveness,
            UnitSet choosable);

  /// Positions must not decrease.
  void advance(mir::BlockId block, Position position) {
    loop_ = order_.loop_of[block];
    position_ = position;
  }

  Unit unit_of(mir::VirtualRegister reg) const { return states_[reg].unit; }
  mir::VirtualRegister holder(Unit unit) const { return holders_[unit]; }
  UnitSet occupied() const { return occupied_; }
  UnitSet bank_units(mir::VirtualRegister reg) const { return file_.banks[function_.registers[reg].bank].allocatable; }
  /// Of the value's bank, within the limit.
  UnitSet choosable(mir::VirtualRegister reg) const { return bank_units(reg) & choosable_; }
  /// Those of them in which it would outlive a call.
  UnitSet safe_units(mir::VirtualRegister reg) const {
    return move_bytes(function_.registers[reg].type) <= file_.preserved_bytes ? choosable(reg) & file_.preserved : 0;
  }

  void assign(mir::VirtualRegister reg, Unit unit);
  /// For a value that is dead, or is about to be assigned again.
  void release(mir::VirtualRegister reg);
  /// For a live value, which from now on is found at its home.
  void evict(mir::VirtualRegister reg);
  void clear();

  /// Whether a use comes after this position, and no later than `last`.
  bool is_used_until(mir::VirtualRegister reg, Position last);
  /// An estimate of how long it is until the value is read. Leaving a loop takes `loop_exit_distance`.
  uint64_t distance(mir::VirtualRegister reg);
  static constexpr uint64_t loop_exit_distance = uint64_t{1} << 32;

  /// The best of the free registers among `allowed`, or none. The `suggestion` would save a move.
  Unit choose_free(mir::VirtualRegister reg, UnitSet allowed, Unit suggestion) const;
  /// The one of these occupied registers whose value is needed last.
  Unit choose_victim(UnitSet candidates);
  /// A free register among `allowed`, if need be by eviction, and beyond the limit if nothing within it is allowed.
  Unit make_room(mir::VirtualRegister reg, UnitSet allowed, Unit suggestion = no_unit);

 private:
  struct State {
    Unit unit = no_unit;
    /// Of a phi: where it is defined or, until then, where an input has been put.
    Unit phi_unit = no_unit;
    /// How many of its uses have been passed.
    uint32_t uses_passed = 0;
  };

  std::span<const Position> uses_ahead(mir::VirtualRegister reg);
  Unit phi_hint(mir::VirtualRegister reg) const;

  const mir::Function& function_;
  const RegisterFile& file_;
  const mir::BlockOrder& order_;
  Liveness& liveness_;
  UnitSet choosable_;
  IdVector<mir::VirtualRegister, State> states_;
  std::array<mir::VirtualRegister, unit_count> holders_;
  UnitSet occupied_ = 0;
  mir::LoopId loop_;
  Position position_ = 0;
};

}  // namespace lockstep::regalloc
