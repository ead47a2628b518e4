#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/tblgen/records/records.hpp"
#include "backend/tblgen/records/regular_expression.hpp"

namespace lockstep::tblgen {

using RecordList = std::vector<const Record*>;

/// Evaluates the set expression of an InstRW: instrs, instregex, add, sub and `and`.
class InstructionSets {
 public:
  explicit InstructionSets(const Records& records);

  bool lists(const Record& owner, const Record& instruction);
  /// Throws InputError for a member that is no instruction, and for an expression that matches none.
  RecordList members(const Record& owner);

 private:
  struct Pattern {
    /// Every match starts with one of these. They spare most expressions from being run, or even compiled.
    std::vector<std::string> prefixes;
    std::optional<RegularExpression> compiled;
  };

  Pattern& pattern(const Value& text);
  bool matches(const Record& owner, const Value& text, std::string_view name);
  bool holds(const Record& owner, const Value& set, const Record& instruction);
  void add_matches(const Record& owner, const Value& text, RecordList& found);
  void add_members(const Record& owner, const Value& set, RecordList& found);

  /// In the order of their names.
  RecordList instructions_;
  std::unordered_map<const Value*, Pattern> patterns_;
};

}  // namespace lockstep::tblgen
