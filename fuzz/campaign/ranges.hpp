#pragma once

#include <cstdint>
#include <vector>

namespace lockstep::fuzz {

/// The numbers from `first` up to, but not including, `end`.
struct Range {
  uint64_t first = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - first; }
  bool operator==(const Range&) const = default;
  void members(auto& archive) { archive(first, end); }
};

/// A set of numbers, held as few ranges.
class Ranges {
 public:
  void add(Range range);
  /// Removes and returns the least number and those that follow it without a gap, `most` in all at most.
  Range take(uint64_t most);
  /// The numbers below `end` that are not in the set.
  Ranges gaps(uint64_t end) const;

  uint64_t size() const;
  bool empty() const { return ranges_.empty(); }
  /// The least number. There must be one.
  uint64_t first() const { return ranges_.front().first; }
  /// One past the greatest number.
  uint64_t end() const { return empty() ? 0 : ranges_.back().end; }
  void members(auto& archive) { archive(ranges_); }

 private:
  // Rising, and none is empty or touches another.
  std::vector<Range> ranges_;
};

}  // namespace lockstep::fuzz
