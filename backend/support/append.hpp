#pragma once

#include <type_traits>
#include <utility>
#include <vector>

namespace lockstep {

/// `push_back` for hot loops: a small structure goes from registers straight to its place. `push_back` takes a
/// reference, so the fields would be stored one by one and then loaded together, and the processor stalls on that.
template <typename Element>
[[gnu::always_inline]] inline void append(std::vector<Element>& vector, Element element) {
  if constexpr (std::is_class_v<Element> && std::is_trivially_copyable_v<Element> &&
                std::is_copy_assignable_v<Element> && std::is_default_constructible_v<Element>) {
    vector.emplace_back() = element;
  } else {
    vector.push_back(std::move(element));
  }
}

}  // namespace lockstep
