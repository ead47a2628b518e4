#pragma once

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "backend/support/append.hpp"

namespace lockstep {

/// An index into one kind of array. A default-constructed id names nothing and is false.
template <typename Tag, typename Index = uint32_t>
struct Id {
  static constexpr Index none = std::numeric_limits<Index>::max();
  Index index = none;

  constexpr Id() = default;
  constexpr explicit Id(size_t position) : index(static_cast<Index>(position)) {}
  constexpr explicit operator bool() const { return index != none; }
  friend constexpr auto operator<=>(Id, Id) = default;
};

/// The ids in [first, last), for range-based loops.
template <typename IdType>
struct IdRange {
  struct Iterator {
    size_t position;
    constexpr IdType operator*() const { return IdType(position); }
    constexpr Iterator& operator++() {
      ++position;
      return *this;
    }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };

  size_t first = 0;
  size_t last = 0;

  constexpr Iterator begin() const { return {first}; }
  constexpr Iterator end() const { return {last}; }
  constexpr size_t size() const { return last - first; }
};

/// A vector that only one kind of id can index.
template <typename IdType, typename Element>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(size_t count, const Element& value = Element()) : elements_(count, value) {}

  [[gnu::always_inline]] IdType add(Element element) {
    append(elements_, std::move(element));
    return IdType(elements_.size() - 1);
  }
  decltype(auto) operator[](IdType id) {
    assert(id.index < elements_.size());
    return elements_[id.index];
  }
  decltype(auto) operator[](IdType id) const {
    assert(id.index < elements_.size());
    return elements_[id.index];
  }

  IdRange<IdType> ids() const { return {0, elements_.size()}; }
  size_t size() const { return elements_.size(); }
  size_t capacity() const { return elements_.capacity(); }
  bool empty() const { return elements_.empty(); }
  void clear() { elements_.clear(); }
  void reserve(size_t count) { elements_.reserve(count); }
  void resize(size_t count, const Element& value = Element()) { elements_.resize(count, value); }
  void assign(size_t count, const Element& value = Element()) { elements_.assign(count, value); }

  auto begin() { return elements_.begin(); }
  auto end() { return elements_.end(); }
  auto begin() const { return elements_.begin(); }
  auto end() const { return elements_.end(); }
  friend bool operator==(const IdVector&, const IdVector&) = default;

 private:
  std::vector<Element> elements_;
};

}  // namespace lockstep

template <typename Tag, typename Index>
struct std::hash<lockstep::Id<Tag, Index>> {
  size_t operator()(lockstep::Id<Tag, Index> id) const noexcept { return id.index; }
};
