#pragma once

#include <cstddef>
#include <string_view>

namespace lockstep {

/// Finds what a mistyped name was meant to be. Offer it every known name, then ask for the best.
class NearestName {
 public:
  explicit NearestName(std::string_view typed) : typed_(typed), distance_(typed.size() / 3 + 2) {}

  void offer(std::string_view candidate);
  /// Empty when nothing offered was near enough to be a slip.
  std::string_view best() const { return best_; }

 private:
  std::string_view typed_;
  std::string_view best_;
  size_t distance_;
};

}  // namespace lockstep
