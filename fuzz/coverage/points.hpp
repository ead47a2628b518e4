#pragma once

#include <cstdint>

#include "backend/isel/abi/rewrites.hpp"
#include "backend/tables/selection.hpp"

namespace lockstep::fuzz::coverage {

/// Something that one selector can do, and that a program can be seen to test.
struct Point {
  enum class Kind : uint8_t {
    /// An instruction of the rule ran, and the outcome was compared.
    RuleRan,
    /// The rule emitted code, none of which ran. This covers nothing.
    RuleSelected,
    Rewrite,
  };

  Kind kind = Kind::RuleRan;
  tables::Selector selector = tables::Selector::GlobalISel;
  /// Of the rule or the rewrite.
  uint16_t number = 0;
  /// For a rewrite, its operation and the class of its type. They guide a campaign, and are not reported.
  uint16_t operation = 0;
  uint16_t type_class = 0;

  static Point of(tables::Selector selector, tables::RuleId rule, Kind kind = Kind::RuleRan) {
    return {kind, selector, static_cast<uint16_t>(rule.index)};
  }
  static Point of(tables::Selector selector, const isel::RewriteEvent& event);
  static Point from_key(uint64_t key);

  /// As a campaign's feature. Keys rise with the fields, in the order above.
  uint64_t key() const;
};

}  // namespace lockstep::fuzz::coverage
