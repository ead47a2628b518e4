#pragma once

#include <string>

namespace lockstep::cli {

/// The path of "corpus" or "td": installed beside this program, or in the tree that it was built from. Empty if it is
/// in neither.
std::string find_data(const std::string& name);

}  // namespace lockstep::cli
