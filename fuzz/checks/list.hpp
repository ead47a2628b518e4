#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/checks/check.hpp"
#include "fuzz/checks/words/panel.hpp"

namespace lockstep::fuzz {

/// A check, before the work of building it is done.
struct CheckEntry {
  std::string_view name;
  /// That of Check::extension.
  std::string_view extension;
  std::unique_ptr<Check> (*make)(const CheckContext& context, const OracleChoice& oracles);
  /// Otherwise it has a command of its own, and runs only when it is named.
  bool is_quick = true;
};

/// In the order that the gate runs them.
std::span<const CheckEntry> all_checks();

/// Those with these names, in the gate's order; all the quick ones if there are no names. Throws InputError.
std::vector<CheckEntry> select_checks(const std::vector<std::string>& names);

}  // namespace lockstep::fuzz
