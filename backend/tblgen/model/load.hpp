#pragma once

#include <string>
#include <vector>

#include "backend/support/arena.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::tblgen {

/// Tables together with their rows. Moving it moves no row.
struct OwnedTables {
  Arena arena;
  tables::TargetTables tables;
};

/// Reads a description and builds its tables. Throws InputError.
OwnedTables load_tables(const std::string& path, const std::vector<std::string>& include_dirs);

}  // namespace lockstep::tblgen
