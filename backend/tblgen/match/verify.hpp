#pragma once

#include <span>
#include <string>

#include "backend/tables/selection.hpp"

namespace lockstep::tblgen {

/// Shows that, on every input, the table chooses the first rule that matches, with that rule's captures. Gives what
/// stands in the way of that, or nothing.
std::string verify_match_table(const tables::SelectionTables& selection, tables::Selector selector,
                               std::span<const tables::MatchStep> steps);

}  // namespace lockstep::tblgen
