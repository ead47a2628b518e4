#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "backend/support/arena.hpp"
#include "backend/support/id.hpp"

namespace lockstep {

/// Names are dense, counting from 0 in the order first seen, so they can index arrays.
using Name = Id<struct NameTag>;

/// Keeps one copy of each string. The views that it returns last as long as it does.
class Interner {
 public:
  Name intern(std::string_view text);
  /// False if the text was never interned.
  Name find(std::string_view text) const;
  std::string_view operator[](Name name) const { return texts_[name]; }
  size_t size() const { return texts_.size(); }

 private:
  struct Slot {
    uint32_t hash = 0;
    Name name;
  };

  size_t probe(std::string_view text, uint32_t hash) const;
  void grow();

  Arena arena_;
  IdVector<Name, std::string_view> texts_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace lockstep
