#pragma once

#include "backend/sched/options.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// Each reorders instructions within their blocks, unless the options or the model turn it off. The first takes a
/// selected function in SSA form, and the second one that has no virtual register and no stack slot left.
void schedule_before_allocation(mir::Function& function, const Processor& processor, const Conventions& conventions,
                                const Options& options);
void schedule_after_allocation(mir::Function& function, const Processor& processor, const Conventions& conventions,
                               const Options& options);

}  // namespace lockstep::sched
