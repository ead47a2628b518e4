#include "backend/regalloc/registers.hpp"

#include <stdexcept>

namespace lockstep::regalloc {
namespace {

using mir::VirtualRegister;

// Both keep one decision's cost constant.
constexpr unsigned max_loops_considered = 3;
constexpr unsigned max_phis_followed = 3;

}  // namespace

Registers::Registers(const mir::Function& function, const RegisterFile& file, const mir::BlockOrder& order,
                     Liveness& liveness, UnitSet choosable)
    : function_(function),
      file_(file),
      order_(order),
      liveness_(liveness),
      choosable_(choosable),
      states_(function.registers.size()) {}

void Registers::assign(VirtualRegister reg, Unit unit) {
  states_[reg].unit = unit;
  holders_[unit] = reg;
  occupied_ |= set_of(unit);

  const Value& value = liveness_.values[reg];
  if (value.defined != position_) return;
  states_[reg].phi_unit = unit;
  if (value.feeds && states_[value.feeds].phi_unit == no_unit) states_[value.feeds].phi_unit = unit;
}

void Registers::release(VirtualRegister reg) { occupied_ &= ~set_of(std::exchange(states_[reg].unit, no_unit)); }

void Registers::evict(VirtualRegister reg) {
  Value& value = liveness_.values[reg];
  value.is_spilled = !value.recipe;
  release(reg);
}

void Registers::clear() {
  for_each_unit(occupied_, [&](Unit unit) { release(holders_[unit]); });
}

std::span<const Position> Registers::uses_ahead(VirtualRegister reg) {
  const std::span<const Position> uses = liveness_.uses_of(reg);
  uint32_t& passed = states_[reg].uses_passed;
  while (passed < uses.size() && uses[passed] <= position_) ++passed;
  return uses.subspan(passed);
}

bool Registers::is_used_until(VirtualRegister reg, Position last) {
  const std::span<const Position> ahead = uses_ahead(reg);
  return !ahead.empty() && ahead.front() <= last;
}

uint64_t Registers::distance(VirtualRegister reg) {
  const std::span<const Position> ahead = uses_ahead(reg);
  const Position next = ahead.empty() ? ~Position{0} : ahead.front();
  const uint32_t passed = states_[reg].uses_passed;
  const Position previous = passed == 0 ? 0 : liveness_.uses_of(reg)[passed - 1];
  uint64_t exits = 0;
  for (mir::LoopId id = loop_; id && exits < max_loops_considered; id = order_.loops[id].parent, ++exits) {
    const Position start = liveness_.blocks[order_.blocks[order_.loops[id].first]].start;
    const Position end = liveness_.blocks[order_.blocks[order_.loops[id].last]].end;
    if (next <= end) break;
    const bool is_read_next_time = liveness_.values[reg].defined < start && previous >= start;
    if (is_read_next_time) return exits * loop_exit_distance + (end - position_) + (previous - start);
  }
  return exits * loop_exit_distance + (next - position_);
}

Unit Registers::phi_hint(VirtualRegister reg) const {
  for (unsigned step = 0; step < max_phis_followed; ++step) {
    reg = liveness_.values[reg].feeds;
    if (!reg) break;
    if (states_[reg].phi_unit != no_unit) return states_[reg].phi_unit;
  }
  return no_unit;
}

Unit Registers::choose_free(VirtualRegister reg, UnitSet allowed, Unit suggestion) const {
  const Value& value = liveness_.values[reg];
  UnitSet free = allowed & choosable(reg) & ~occupied_;
  const auto narrow_to = [&](UnitSet better) {
    if ((free & better) != 0) free &= better;
  };
  if (value.crosses_call && !value.recipe && liveness_.has_call_between(position_, value.end)) {
    narrow_to(safe_units(reg));
  }
  narrow_to(set_of(phi_hint(reg)));
  narrow_to(set_of(suggestion));
  narrow_to(set_of(value.wanted_in));
  if (value.feeds) {
    const Value& phi = liveness_.values[value.feeds];
    narrow_to(phi.crosses_call ? safe_units(reg) : set_of(phi.wanted_in));
  }
  narrow_to(~file_.preserved);
  narrow_to(~file_.arguments);
  return first_of(free);
}

Unit Registers::choose_victim(UnitSet candidates) {
  Unit victim = no_unit;
  uint64_t farthest = 0;
  for_each_unit(candidates, [&](Unit unit) {
    const Value& value = liveness_.values[holders_[unit]];
    // A value that is at home already costs a load but no store.
    const uint64_t score = distance(holders_[unit]) * (value.is_spilled || value.recipe ? 2 : 1);
    if (score < farthest) return;
    farthest = score;
    victim = unit;
  });
  return victim;
}

Unit Registers::make_room(VirtualRegister reg, UnitSet allowed, Unit suggestion) {
  if (const Unit unit = choose_free(reg, allowed, suggestion); unit != no_unit) return unit;
  allowed &= (allowed & choosable(reg)) != 0 ? choosable(reg) : bank_units(reg);
  if (allowed == 0) throw std::logic_error("no register is left for an operand in " + function_.name);
  if ((allowed & ~occupied_) != 0) return first_of(allowed & ~occupied_);
  const Unit victim = choose_victim(allowed);
  evict(holders_[victim]);
  return victim;
}

}  // namespace lockstep::regalloc
