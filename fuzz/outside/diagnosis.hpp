#pragma once

// Reads what a compiler said. Its words may be any bytes.

#include <string>
#include <string_view>
#include <vector>

#include "fuzz/checks/comparison.hpp"
#include "fuzz/outside/compiler.hpp"

namespace lockstep::fuzz {

/// A compilation that gave no object.
struct Breakdown {
  /// Its kind is empty if the compiler only declined, and its cause then names the counter for that.
  Mismatch mismatch;
  /// The function that it was working on, if it says.
  std::string function;
  /// The line of the input that it complains of, or 0.
  size_t line = 0;
};

Breakdown diagnose_breakdown(const Compilation& compilation);

/// The functions that GlobalISel left to SelectionDAG.
std::vector<std::string_view> find_fallbacks(std::string_view errors);
constexpr std::string_view gave_up_counter = "global_isel_gave_up";

}  // namespace lockstep::fuzz
