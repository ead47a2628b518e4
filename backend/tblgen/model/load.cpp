#include "backend/tblgen/model/load.hpp"

#include "backend/tblgen/lint/lint.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {

OwnedTables build_tables(const Records& records) {
  Model model(records);
  build_instruction_set(model);
  // Nothing can be scheduled for one of LLVM's targets, whose models exceed the limits of our rows.
  const tables::SchedulingTables scheduling =
      has_codecs(records) ? build_scheduling(model) : tables::SchedulingTables();
  if (has_codecs(records)) require_complete_models(records);
  const tables::SelectionTables selection = build_selection(model);
  return model.finish(selection, scheduling);
}

OwnedTables load_tables(const std::string& path, const std::vector<std::string>& include_dirs) {
  return build_tables(Records::read(path, {.include_directories = include_dirs}));
}

}  // namespace lockstep::tblgen
