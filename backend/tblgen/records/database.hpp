#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "backend/support/spelling.hpp"
#include "backend/tblgen/records/draft.hpp"

namespace lockstep::tblgen {

/// Everything that reading a description makes. `Records` is the view of it that the rest of Lockstep has.
struct Database {
  struct Warning {
    Location location;
    std::string message;
  };

  /// A recent result of a resolver. Values share operands, and without this each use would be resolved again.
  struct Memo {
    const Value* value = nullptr;
    const Value* result = nullptr;
    uint64_t context = 0;
  };
  static constexpr size_t memo_count = 1024;

  Sources sources;
  Guard guard{sources};
  Pool pool{guard};
  Layout empty_layout;
  Lineage empty_lineage{.type = pool.types().record({})};

  std::deque<Class> class_storage;
  std::unordered_map<const Symbol*, Class*> classes_by_name;
  std::vector<const Record*> classes;
  std::vector<const Record*> defs;
  /// Of each def's draft.
  std::vector<uint32_t> looped_locations;
  /// The def that each `Class<arguments>` made.
  std::unordered_map<const Value*, const Value*> instances;
  size_t anonymous_names = 0;
  std::vector<Warning> warnings;

  std::vector<Memo> memos = std::vector<Memo>(memo_count);
  uint64_t resolvers = 0;

  Class* find_class(const Symbol* name) const;
  Class& add_class(const Symbol* name, Location location);
  const Value* new_anonymous_name();
};

/// "; did you mean 'x'?", or nothing.
std::string suggestion(const NearestName& nearest);
/// The message for a def that does not exist, with the nearest name among those of the type.
std::string undefined_record(const Database& database, std::string_view name, const Type& type);

}  // namespace lockstep::tblgen
