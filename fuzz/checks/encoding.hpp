#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"
#include "fuzz/checks/words/panel.hpp"

namespace lockstep::fuzz {

/// Our decoder and our assembler against other people's, in both directions: what we accept, and what they do.
std::unique_ptr<Check> make_encoding_check(const CheckContext& context, Panel panel);

}  // namespace lockstep::fuzz
