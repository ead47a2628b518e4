#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// To the scheduler, any figure past the largest that its row holds is as good as for ever.
template <typename Figure = uint8_t>
Figure saturate(int64_t value) {
  return std::clamp<int64_t>(value, std::numeric_limits<Figure>::min(), std::numeric_limits<Figure>::max());
}

template <typename Figure = uint8_t>
Figure checked_figure(const Record& record, std::string_view field, int64_t value, int64_t least) {
  if (value < least) record.fail_field(field, fmt::format("{} is {}, and must be at least {}", field, value, least));
  return saturate<Figure>(value);
}

/// A negative figure asks for the default, as in LLVM's descriptions.
template <typename Figure = uint8_t>
Figure figure(const Record& record, std::string_view field, int64_t fallback, int64_t least = 0) {
  const int64_t value = record.int_or(field, -1);
  return checked_figure<Figure>(record, field, value < 0 ? fallback : value, least);
}

}  // namespace lockstep::tblgen
