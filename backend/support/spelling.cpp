#include "backend/support/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace lockstep {
namespace {

// The distance is quadratic, and nobody mistypes a name this long.
constexpr size_t longest_name = 256;

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[column - 1]));
      const size_t best = std::min({diagonal + (same ? 0 : 1), row[column] + 1, row[column - 1] + 1});
      diagonal = std::exchange(row[column], best);
    }
  }
  return row.back();
}

}  // namespace

void NearestName::offer(std::string_view candidate) {
  const size_t gap = std::max(candidate.size(), typed_.size()) - std::min(candidate.size(), typed_.size());
  if (gap >= distance_ || typed_.size() > longest_name) return;
  if (const size_t distance = edit_distance(typed_, candidate); distance < distance_) {
    distance_ = distance;
    best_ = candidate;
  }
}

}  // namespace lockstep
