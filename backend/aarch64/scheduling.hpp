#pragma once

#include "backend/aarch64/machine.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::aarch64 {

/// `register_limit` is that of the allocator, or 0.
sched::Conventions scheduling_conventions(const Machine& machine, unsigned register_limit = 0);

}  // namespace lockstep::aarch64
