#pragma once

// Thousands of records have the same fields and the same classes, so both are described once and shared. A record
// holds only its values.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "backend/tblgen/records/pool.hpp"

namespace lockstep::tblgen {

struct Field {
  const Symbol* name;
  const Type* type;
  /// Declared with the keyword `field`, which lets it stay unresolved.
  bool is_marked = false;

  friend auto operator<=>(const Field&, const Field&) = default;
};

/// A list of fields that only grows. A record has some prefix of it.
class Layout {
 public:
  const Field& operator[](size_t index) const { return fields_[index]; }
  /// Among the first `count` fields.
  std::optional<uint32_t> find(const Symbol* name, size_t count) const {
    const uint32_t index = slots_[probe(name)];
    return index < count ? std::optional(index) : std::nullopt;
  }
  /// A layout that starts with the first `count` fields of this one and then `field`.
  Layout* extend(size_t count, const Field& field, Guard& guard);

 private:
  static constexpr uint32_t vacant = UINT32_MAX;

  size_t probe(const Symbol* name) const {
    const size_t mask = slots_.size() - 1;
    size_t slot = name->hash & mask;
    while (slots_[slot] != vacant && fields_[slots_[slot]].name != name) slot = (slot + 1) & mask;
    return slot;
  }
  void append(const Field& field);

  std::vector<Field> fields_;
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(4, vacant);
  std::map<std::pair<size_t, Field>, std::unique_ptr<Layout>> forks_;
};

/// The classes of a record.
struct Lineage {
  std::vector<const Record*> direct;
  /// Each direct class after its own classes. One that is reached in two ways is listed twice, as LLVM prints it.
  std::vector<const Record*> all;
  const Type* type = nullptr;
  /// By the class added and that class's own lineage, which changes if it was only declared.
  std::map<std::pair<const Record*, const Lineage*>, std::unique_ptr<Lineage>> extensions;

  Lineage* extend(const Record& base, Types& types, Guard& guard);
};

}  // namespace lockstep::tblgen
