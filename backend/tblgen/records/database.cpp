#include "backend/tblgen/records/database.hpp"

#include <fmt/core.h>

#include "backend/tblgen/records/operators.hpp"

namespace lockstep::tblgen {

Class* Database::find_class(const Symbol* name) const {
  const auto found = classes_by_name.find(name);
  return found == classes_by_name.end() ? nullptr : found->second;
}

Class& Database::add_class(const Symbol* name, Location location) {
  Class& added = class_storage.emplace_back();
  added.record = {
      .name = name->text, .index = static_cast<uint32_t>(classes.size()), .is_class = true, .database = this};
  added.signature = {name, pool.variable(pool.symbol(fmt::format("{}:NAME", name->text)), pool.types().string())};
  // What a class passes on as NAME is its own NAME.
  added.body = make_draft(*this, added.signature.name_variable, location);
  added.type = pool.types().record({&added.record});
  added.publish();
  classes.push_back(&added.record);
  classes_by_name.emplace(name, &added);
  return added;
}

const Value* Database::new_anonymous_name() {
  const Value* name = pool.string(fmt::format("anonymous_{}", anonymous_names++));
  return pool.operation(Operator::AnonymousName, name->type, {&name, 1});
}

std::string suggestion(const NearestName& nearest) {
  return nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
}

std::string undefined_record(const Database& database, std::string_view name, const Type& type) {
  NearestName nearest(name);
  for (const Record* def : database.defs) {
    if (!def->is_anonymous && is_subtype(*def->lineage->type, type)) nearest.offer(def->name);
  }
  return fmt::format("undefined record '{}'{}", name, suggestion(nearest));
}

}  // namespace lockstep::tblgen
