#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/mc/instruction_set.hpp"

namespace lockstep::mc {

/// How the word decodes and prints; or, if it does not, the nearest instructions and why each failed.
std::string explain_word(const InstructionSet& set, uint32_t word, unsigned size = 4);

/// How the line parses and encodes; or, if it does not, the nearest spellings and why each failed.
std::string explain_line(const InstructionSet& set, std::string_view line);

}  // namespace lockstep::mc
