#include "backend/aarch64/scheduling.hpp"

namespace lockstep::aarch64 {

sched::Conventions scheduling_conventions(const Machine& machine, unsigned register_limit) {
  sched::Conventions conventions{.stack_pointer = machine.stack_pointer,
                                 .zero = machine.x(zero_unit).physical_register(),
                                 .scratch = machine.x(address_scratch).physical_register()};
  for (const regalloc::RegisterFile::Bank& bank : machine.file.banks) {
    const unsigned count = std::popcount(bank.allocatable);
    conventions.capacity.add(register_limit == 0 ? count : std::min(count, register_limit));
  }
  return conventions;
}

}  // namespace lockstep::aarch64
