#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "backend/tblgen/syntax/cursor.hpp"

namespace lockstep::tblgen {

using Macros = std::set<std::string, std::less<>>;

/// The `#ifdef` regions of one file: a region cannot end in another.
class Preprocessor {
 public:
  explicit Preprocessor(Macros& macros) : macros_(&macros) {}

  /// At a `#` that starts a line: obeys the directive and skips the text that it disables. False, with the cursor
  /// unmoved, when the `#` is a paste.
  bool obey(Cursor& cursor);
  /// At the end of the file.
  void finish(const Cursor& cursor) const;

 private:
  struct Region {
    Location directive;
    bool enclosing_enabled;
    bool condition;
    bool in_else = false;
  };

  bool enabled() const;
  bool read_directive(Cursor& cursor);

  Macros* macros_;
  std::vector<Region> regions_;
};

}  // namespace lockstep::tblgen
