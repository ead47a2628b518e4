#pragma once

#include <string>
#include <string_view>

#include "backend/support/random.hpp"

namespace lockstep::fuzz {

/// The text with one edit to its words or lines. Far more of these get past a parser than edits to bytes do.
std::string edit_words(std::string_view text, Random& random);

}  // namespace lockstep::fuzz
