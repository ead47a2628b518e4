#pragma once

// What the selectors do in C++ has no rule to prove. These programs run it on every input, at widths where that is few.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::fuzz {

struct NarrowProgram {
  /// What it exercises, as a name for a counter.
  std::string_view family;
  /// Gives the text of a case file.
  std::function<std::string()> write;
};

std::vector<NarrowProgram> narrow_programs();

}  // namespace lockstep::fuzz
