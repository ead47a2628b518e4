#pragma once

#include <unordered_map>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tblgen {

/// Finds the record that a row came from, for rows that do not say: an operand belongs to its instruction, a piece to
/// its syntax, and so on. A row that several records share belongs to the first.
class RowOrigins {
 public:
  explicit RowOrigins(const tables::TargetTables& tables);

  /// Null for a row that no one record made.
  template <typename Row>
  const tables::Origin* of(const Row& row) const {
    if constexpr (requires { row.origin; }) return &row.origin;
    const auto found = origins_.find(&row);
    return found == origins_.end() ? nullptr : found->second;
  }

 private:
  /// Each owner's range of `parts` is the owner's.
  template <typename Owner, typename Part>
  void hand_down(std::span<const Owner> owners, tables::Range Owner::* range, std::span<const Part> parts) {
    for (const Owner& owner : owners) {
      for (const Part& part : (owner.*range).of(parts)) origins_.emplace(&part, of(owner));
    }
  }
  void add_instruction_set(const tables::TargetTables& tables);
  void add_selection(const tables::SelectionTables& selection);
  void add_scheduling(const tables::TargetTables& tables);

  std::unordered_map<const void*, const tables::Origin*> origins_;
};

}  // namespace lockstep::tblgen
