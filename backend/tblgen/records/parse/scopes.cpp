#include "backend/tblgen/records/parse/scopes.hpp"

#include <fmt/core.h>

#include <set>

namespace lockstep::tblgen {

void Scopes::define_global(const Symbol* name, const Value* value, Location location) {
  if (name->def != nullptr || !globals_.emplace(name, value).second) {
    database_.sources.fail(location, fmt::format("'{}' is already a def or a global variable", name->text));
  }
}

void Scopes::define(const Symbol* name, const Value* value, Location location) {
  if (innermost_ == nullptr) {
    define_global(name, value, location);
  } else if (innermost_->record_ != nullptr && innermost_->record_->find(name)) {
    database_.sources.fail(location, fmt::format("'{}' is already a field of this record", name->text));
  } else if (!innermost_->variables_.emplace(name, value).second) {
    database_.sources.fail(location, fmt::format("'{}' is already a variable in this scope", name->text));
  }
}

const Value* Scopes::find_local(const Symbol* name) {
  for (const Scope* scope = innermost_; scope != nullptr; scope = scope->outer_) {
    if (const auto found = scope->variables_.find(name); found != scope->variables_.end()) return found->second;
    if (const Draft* record = scope->record_) {
      if (const auto index = record->find(name)) return database_.pool.variable(name, (*record->layout)[*index].type);
    }
    if (scope->signature_ == nullptr) continue;
    for (Parameter& parameter : scope->signature_->parameters) {
      if (parameter.name != name) continue;
      parameter.is_used = true;
      return parameter.variable;
    }
    if (name == name_keyword_) return scope->signature_->name_variable;
  }
  return nullptr;
}

const Value* Scopes::find_global(const Symbol* name) const {
  if (name->def != nullptr) return name->def;
  const auto found = globals_.find(name);
  return found == globals_.end() ? nullptr : found->second;
}

const Draft* Scopes::record() const {
  const Scope* scope = innermost_;
  while (scope != nullptr && scope->record_ == nullptr) scope = scope->outer_;
  return scope == nullptr ? nullptr : scope->record_;
}

void Scopes::offer_names(NearestName& nearest) const {
  // Sorted, so that a tie does not depend on addresses.
  const auto offer_variables = [&](const std::unordered_map<const Symbol*, const Value*>& variables) {
    std::set<std::string_view> names;
    for (const auto& [name, value] : variables) names.insert(name->text);
    for (const std::string_view name : names) nearest.offer(name);
  };
  for (const Scope* scope = innermost_; scope != nullptr; scope = scope->outer_) {
    offer_variables(scope->variables_);
    if (const Draft* record = scope->record_) {
      for (size_t index = 0; index < record->values.size(); ++index) nearest.offer((*record->layout)[index].name->text);
    }
    if (scope->signature_ == nullptr) continue;
    for (const Parameter& parameter : scope->signature_->parameters) nearest.offer(parameter.name->text);
  }
  offer_variables(globals_);
  for (const Record* def : database_.defs) {
    if (!def->is_anonymous) nearest.offer(def->name);
  }
}

}  // namespace lockstep::tblgen
