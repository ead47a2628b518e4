#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "backend/support/id.hpp"
#include "backend/tables/selection.hpp"

namespace lockstep::tblgen {

/// A node, named by the way to it from the root. Every rule has the same name for the same way.
using PathId = Id<struct PathTag>;
constexpr PathId root_path(0);

/// An input of a node, or its result.
struct Site {
  PathId node = root_path;
  uint8_t operand = tables::result_operand;

  int64_t packed() const { return int64_t{node.index} << 8 | operand; }
  static Site unpack(int64_t packed) { return {PathId(packed >> 8), static_cast<uint8_t>(packed)}; }
  friend auto operator<=>(Site, Site) = default;
};

/// A test at a site. The value of Same is the other site, packed.
struct Question {
  Site site;
  tables::Test test = tables::Test::Opcode;
  int64_t value = 0;

  /// Whether both read the same fact, whatever they compare it with.
  bool reads_as(const Question& other) const { return site == other.site && test == other.test; }
  friend auto operator<=>(const Question&, const Question&) = default;
};

/// A rule matches exactly when all of its questions hold, and then its guard.
struct Conjunction {
  tables::RuleId rule;
  /// A node's opcode and operand count come before anything about it or under it.
  std::vector<Question> questions;
  std::vector<Site> captures;
  /// A row of SelectionTables::conditions, or -1.
  int64_t guard = -1;
};

/// The rules that one selector uses, as sets of questions.
struct Conjunctions {
  /// The operand that each node defines. The root's is meaningless.
  IdVector<PathId, Site> paths;
  /// In order of priority.
  std::vector<Conjunction> rules;
};

Conjunctions to_conjunctions(const tables::SelectionTables& selection, tables::Selector selector);

}  // namespace lockstep::tblgen
