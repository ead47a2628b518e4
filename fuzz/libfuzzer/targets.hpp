#pragma once

#include <span>
#include <string_view>

namespace lockstep::fuzz {

/// Something to feed arbitrary bytes to. It may refuse them; it returns unless they show a fault of ours, which is a
/// std::logic_error if no sanitiser sees it first.
struct ByteTarget {
  std::string_view name;
  void (*consume)(std::string_view bytes);
  bool reads_text = true;
};

std::span<const ByteTarget> byte_targets();

}  // namespace lockstep::fuzz
