#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace lockstep::ir {

/// A list of items for each key, all in one array.
template <typename Key, typename Item>
class Grouped {
 public:
  Grouped() = default;
  /// `enumerate(add)` calls `add(key, item)` for every item. It runs twice: to count, and to fill.
  template <typename Enumerate>
  Grouped(size_t key_count, const Enumerate& enumerate) : starts_(key_count + 2) {
    enumerate([&](Key key, const Item&) { ++starts_[key.index + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    enumerate([&](Key key, const Item& item) { items_[starts_[key.index + 1]++] = item; });
  }

  std::span<const Item> operator[](Key key) const {
    return {items_.data() + starts_[key.index], starts_[key.index + 1] - starts_[key.index]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace lockstep::ir
