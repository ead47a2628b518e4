#include "cli/target.hpp"

#include "backend/pipeline/builtin_tables.hpp"

namespace lockstep::cli {

TargetFlags::TargetFlags(Flags& flags) {
  flags.add("--td", path_, "Build the tables from this description, in place of the built-in ones");
  flags.add("-I", include_dirs_, "A directory in which the description's includes are looked for");
}

const tables::TargetTables& TargetFlags::tables() {
  if (path_.empty()) return pipeline::builtin_tables();
  if (!loaded_) loaded_ = tblgen::load_tables(path_, include_dirs_);
  return loaded_->tables;
}

}  // namespace lockstep::cli
