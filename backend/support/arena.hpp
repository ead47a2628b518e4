#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace lockstep {

/// Bump allocation for values that die together. No destructor is run, and moving the arena moves no value.
class Arena {
 public:
  template <typename Value, typename... Arguments>
  Value* make(Arguments&&... arguments) {
    return new (allocate<Value>(1)) Value{std::forward<Arguments>(arguments)...};
  }

  template <typename Value>
  std::span<Value> copy(std::span<const Value> values) {
    auto* first = allocate<Value>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), first);
    return {first, values.size()};
  }

  std::string_view copy(std::string_view text) { return {copy(std::span<const char>(text)).data(), text.size()}; }

 private:
  template <typename Value>
  Value* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<Value>);
    return std::pmr::polymorphic_allocator<Value>(memory_.get()).allocate(count);
  }

  std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
};

}  // namespace lockstep
