#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/regalloc/liveness.hpp"

namespace lockstep::regalloc {

/// A register, or the home of a value: its spill slot or, if it has a recipe, nowhere at all.
struct Location {
  uint32_t index = 0;

  static Location of(Unit unit) { return {unit}; }
  static Location home(mir::VirtualRegister reg) { return {unit_count + reg.index}; }
  static Location of(Unit unit, mir::VirtualRegister otherwise) { return unit == no_unit ? home(otherwise) : of(unit); }
  bool is_register() const { return index < unit_count; }
  friend bool operator==(Location, Location) = default;
};

struct Move {
  Location to;
  Location from;
  mir::VirtualRegister value;
};

/// Makes the instructions that move values. Until slots are assigned, a Slot operand of these holds the index of a
/// virtual register.
class Mover {
 public:
  Mover(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file, const Liveness& liveness)
      : function_(function), tables_(tables), file_(file), liveness_(liveness) {}

  void emit(Move move, std::vector<mir::InstructionId>& code);
  /// As if all were read before any is written. No two have the same destination.
  void emit_parallel(std::vector<Move>& moves, std::vector<mir::InstructionId>& code);

 private:
  bool is_recomputed(const Move& move) const { return !move.from.is_register() && liveness_.values[move.value].recipe; }
  Location scratch_for(mir::VirtualRegister reg) const {
    return Location::of(file_.banks[function_.registers[reg].bank].scratch);
  }
  void recompute(Unit unit, mir::VirtualRegister reg, std::vector<mir::InstructionId>& code);
  void copy(Move move, std::vector<mir::InstructionId>& code);
  void emit_chain(std::span<Move> moves, Location destination, std::vector<mir::InstructionId>& code);

  struct Traffic {
    static constexpr uint32_t none = ~uint32_t{0};
    uint32_t readers = 0;
    /// The move that has yet to write here.
    uint32_t writer = none;
  };

  mir::Function& function_;
  const tables::TargetTables& tables_;
  const RegisterFile& file_;
  const Liveness& liveness_;
  /// By location; blank between parallel moves.
  std::vector<Traffic> traffic_ = std::vector<Traffic>(unit_count + function_.registers.size());
  std::vector<mir::Operand> operands_;
};

}  // namespace lockstep::regalloc
