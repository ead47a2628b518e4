#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace lockstep::tblgen {

/// An open-addressed set of pointers. Hashes lie apart from them, so that a probe touches an item only to confirm.
template <typename Item>
class InternTable {
 public:
  template <typename Matches>
  Item* find(uint64_t hash, Matches matches) const {
    return items_[probe(tag_of(hash), matches)];
  }

  template <typename Matches, typename Make>
  Item* intern(uint64_t hash, Matches matches, Make make) {
    if (4 * count_ >= 3 * tags_.size()) grow();
    const uint32_t tag = tag_of(hash);
    const size_t slot = probe(tag, matches);
    if (tags_[slot] == vacant) {
      items_[slot] = make();
      tags_[slot] = tag;
      ++count_;
    }
    return items_[slot];
  }

 private:
  static constexpr uint32_t vacant = 0;
  static constexpr size_t initial_slots = 4096;

  static uint32_t tag_of(uint64_t hash) { return static_cast<uint32_t>(hash) | uint32_t{1} << 31; }

  template <typename Matches>
  size_t probe(uint32_t tag, Matches matches) const {
    const size_t mask = tags_.size() - 1;
    size_t slot = tag & mask;
    while (tags_[slot] != vacant && (tags_[slot] != tag || !matches(*items_[slot]))) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    const std::vector<uint32_t> tags = std::exchange(tags_, std::vector<uint32_t>(2 * tags_.size()));
    const std::vector<Item*> items = std::exchange(items_, std::vector<Item*>(tags_.size()));
    for (size_t old = 0; old < tags.size(); ++old) {
      if (tags[old] == vacant) continue;
      const size_t slot = probe(tags[old], [](const Item&) { return false; });
      tags_[slot] = tags[old];
      items_[slot] = items[old];
    }
  }

  std::vector<uint32_t> tags_ = std::vector<uint32_t>(initial_slots);
  std::vector<Item*> items_ = std::vector<Item*>(initial_slots);
  size_t count_ = 0;
};

}  // namespace lockstep::tblgen
