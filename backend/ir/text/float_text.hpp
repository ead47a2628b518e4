#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backend/ir/types.hpp"
#include "backend/ir/wide_int.hpp"

namespace lockstep::ir {

/// The bits of a floating-point literal. Empty unless it is well formed and the type holds it exactly.
std::optional<WideInt> parse_float(TypeId type, std::string_view text);
std::string print_float(TypeId type, const WideInt& bits);

}  // namespace lockstep::ir
