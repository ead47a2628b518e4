#include "backend/tblgen/model/load.hpp"

#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {

OwnedTables build_tables(const Records& records) {
  Model model(records);
  build_instruction_set(model);
  const tables::SchedulingTables scheduling = build_scheduling(model);
  const tables::SelectionTables selection = build_selection(model);
  return model.finish(selection, scheduling);
}

OwnedTables load_tables(const std::string& path, const std::vector<std::string>& include_dirs) {
  return build_tables(Records::read(path, {.include_directories = include_dirs}));
}

}  // namespace lockstep::tblgen
