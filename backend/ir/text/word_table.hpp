#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/ir/hash_index.hpp"
#include "backend/support/id.hpp"

namespace lockstep::ir {

/// A fixed set of keywords. Their length and their ends tell them apart well enough, so a word is not hashed whole.
template <typename Meaning>
class WordTable {
 public:
  /// The word must be new, and outlive the table.
  void add(std::string_view word, Meaning meaning) { index_.insert(hash(word), entries_.add({word, meaning})); }

  /// Null for any other word, which must not be empty.
  const Meaning* find(std::string_view word) const {
    const Row row = index_.find(hash(word), [&](Row candidate) { return is_same(entries_[candidate].first, word); });
    return row ? &entries_[row].second : nullptr;
  }

 private:
  using Row = Id<struct WordTag>;

  /// The words are too short to repay a call to memcmp.
  static bool is_same(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, std::equal_to<>());
  }

  static uint64_t hash(std::string_view word) {
    constexpr uint64_t odd = 0x9e3779b97f4a7c15;
    const auto byte = [&](size_t index) -> uint64_t { return static_cast<uint8_t>(word[index]); };
    return (word.size() << 24 | byte(0) << 16 | byte(word.size() / 2) << 8 | byte(word.size() - 1)) * odd;
  }

  IdVector<Row, std::pair<std::string_view, Meaning>> entries_;
  HashIndex<Row> index_;
};

}  // namespace lockstep::ir
