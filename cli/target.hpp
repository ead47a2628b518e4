#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/tblgen/model/load.hpp"
#include "cli/flags.hpp"

namespace lockstep::cli {

/// Adds --td and -I to a command. Make it before `Flags::parse`, and ask for the tables after.
class TargetFlags {
 public:
  explicit TargetFlags(Flags& flags);
  TargetFlags(const TargetFlags&) = delete;
  TargetFlags& operator=(const TargetFlags&) = delete;

  /// The built-in tables, or those of --td, which last as long as this does. Throws InputError.
  const tables::TargetTables& tables();
  /// Empty for the built-in tables.
  const std::string& path() const { return path_; }
  const std::vector<std::string>& include_dirs() const { return include_dirs_; }

 private:
  std::string path_;
  std::vector<std::string> include_dirs_;
  std::optional<tblgen::OwnedTables> loaded_;
};

}  // namespace lockstep::cli
