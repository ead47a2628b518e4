#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Has the symbolic checker judge every register allocation, with all the registers and with very few.
std::unique_ptr<Check> make_allocation_check(const CheckContext& context);

}  // namespace lockstep::fuzz
