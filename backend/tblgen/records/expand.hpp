#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "backend/tblgen/records/database.hpp"

namespace lockstep::tblgen {

struct Entry;

/// A `foreach`, or one branch of an `if`: a loop with no variable that runs once or never.
struct Loop {
  Location location;
  const Symbol* variable = nullptr;
  /// The list, or the condition.
  const Value* source = nullptr;
  bool is_else = false;
  std::vector<Entry> body;
};

/// What a multiclass or a loop holds until its variables are known.
struct Entry {
  std::variant<Draft, Loop, Check> content;
};

struct Multiclass {
  Signature signature;
  std::vector<Entry> body;
};

using EntrySink = std::function<void(Entry&&)>;

struct Expansion {
  std::vector<Binding> bindings;
  /// Nothing encloses it, so every loop must run now.
  bool is_final = false;
  /// Of the `defm`, if there is one; each def remembers it.
  Location location;
  size_t loop_depth = 0;
};

/// Copies the entries with the bindings substituted, and runs the loops whose lists are known.
void expand(Database& database, std::span<const Entry> entries, Expansion& expansion, const EntrySink& sink);

/// A sink that appends to `entries`, counting the memory that they hold.
EntrySink keep_in(Guard& guard, std::vector<Entry>& entries);
/// Gives back what `keep_in` counted, for entries that are about to be dropped or moved on.
void release(Guard& guard, std::span<const Entry> entries);

}  // namespace lockstep::tblgen
