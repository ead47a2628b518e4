#pragma once

#include <cstdint>
#include <vector>

namespace lockstep::ir {

/// Finds the rows of an array that is kept elsewhere. It holds no pointer, so it is copied with its owner.
template <typename IdType>
class HashIndex {
 public:
  template <typename Matches>
  IdType find(uint64_t hash, const Matches& matches) const {
    if (slots_.empty()) return {};
    const uint32_t key = fold(hash);
    const size_t mask = slots_.size() - 1;
    for (size_t at = key & mask; slots_[at].id; at = (at + 1) & mask) {
      if (slots_[at].key == key && matches(slots_[at].id)) return slots_[at].id;
    }
    return {};
  }

  void insert(uint64_t hash, IdType id) {
    if (++count_ * 2 > slots_.size()) {
      std::vector<Slot> old(slots_.empty() ? first_size : slots_.size() * 2);
      old.swap(slots_);
      for (const Slot& slot : old) {
        if (slot.id) place(slot);
      }
    }
    place({fold(hash), id});
  }

 private:
  static constexpr size_t first_size = 32;
  struct Slot {
    uint32_t key = 0;
    IdType id;
  };

  static uint32_t fold(uint64_t hash) { return static_cast<uint32_t>(hash ^ (hash >> 32)); }
  void place(Slot slot) {
    const size_t mask = slots_.size() - 1;
    size_t at = slot.key & mask;
    while (slots_[at].id) at = (at + 1) & mask;
    slots_[at] = slot;
  }

  std::vector<Slot> slots_;
  size_t count_ = 0;
};

}  // namespace lockstep::ir
