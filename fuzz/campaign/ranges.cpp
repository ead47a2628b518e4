#include "fuzz/campaign/ranges.hpp"

#include <algorithm>

namespace lockstep::fuzz {

void Ranges::add(Range range) {
  if (range.first >= range.end) return;
  const auto first = std::ranges::lower_bound(ranges_, range.first, {}, &Range::end);
  const auto last = std::ranges::upper_bound(ranges_, range.end, {}, &Range::first);
  if (first != last) range = {std::min(range.first, first->first), std::max(range.end, std::prev(last)->end)};
  ranges_.insert(ranges_.erase(first, last), range);
}

Range Ranges::take(uint64_t most) {
  if (empty()) return {};
  Range& least = ranges_.front();
  const Range taken{least.first, least.first + std::min(most, least.size())};
  least.first = taken.end;
  if (least.size() == 0) ranges_.erase(ranges_.begin());
  return taken;
}

Ranges Ranges::gaps(uint64_t end) const {
  Ranges gaps;
  uint64_t first = 0;
  for (const Range& range : ranges_) {
    gaps.add({first, std::min(range.first, end)});
    first = range.end;
  }
  gaps.add({first, end});
  return gaps;
}

uint64_t Ranges::size() const {
  uint64_t total = 0;
  for (const Range& range : ranges_) total += range.size();
  return total;
}

}  // namespace lockstep::fuzz
