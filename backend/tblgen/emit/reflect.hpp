#pragma once

// Enough reflection to print and hash any table row, so that a row's members are listed only where it is declared.

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include "backend/support/id.hpp"

namespace lockstep::tblgen {

template <typename Type>
inline constexpr bool is_id = false;
template <typename Tag, typename Index>
inline constexpr bool is_id<Id<Tag, Index>> = true;

template <typename Type>
inline constexpr bool is_array = false;
template <typename Element, size_t count>
inline constexpr bool is_array<std::array<Element, count>> = true;

struct AnyMember {
  template <typename Type>
  operator Type() const;
};

/// An aggregate has as many members as it can take initialisers.
template <typename Row, typename... Members>
constexpr size_t member_count() {
  if constexpr (requires { Row{Members()..., AnyMember()}; }) {
    return member_count<Row, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

/// Calls `visit` on each member of an aggregate, in order.
template <typename Row, typename Visit>
void for_each_member(const Row& row, Visit visit) {
  constexpr size_t count = member_count<Row>();
  static_assert(count >= 1 && count <= 32, "a row has from 1 to 32 members; nest some in a struct");
  const auto visit_all = [&](const auto&... members) { (visit(members), ...); };
#define LOCKSTEP_MEMBERS(number, ...) \
  if constexpr (count == (number)) {  \
    const auto& [__VA_ARGS__] = row;  \
    visit_all(__VA_ARGS__);           \
  }
  LOCKSTEP_MEMBERS(1, a)
  LOCKSTEP_MEMBERS(2, a, b)
  LOCKSTEP_MEMBERS(3, a, b, c)
  LOCKSTEP_MEMBERS(4, a, b, c, d)
  LOCKSTEP_MEMBERS(5, a, b, c, d, e)
  LOCKSTEP_MEMBERS(6, a, b, c, d, e, f)
  LOCKSTEP_MEMBERS(7, a, b, c, d, e, f, g)
  LOCKSTEP_MEMBERS(8, a, b, c, d, e, f, g, h)
  LOCKSTEP_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  LOCKSTEP_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  LOCKSTEP_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  LOCKSTEP_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  LOCKSTEP_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  LOCKSTEP_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  LOCKSTEP_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  LOCKSTEP_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  LOCKSTEP_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  LOCKSTEP_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  LOCKSTEP_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  LOCKSTEP_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  LOCKSTEP_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  LOCKSTEP_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  LOCKSTEP_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  LOCKSTEP_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
  LOCKSTEP_MEMBERS(25, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y)
  LOCKSTEP_MEMBERS(26, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z)
  LOCKSTEP_MEMBERS(27, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa)
  LOCKSTEP_MEMBERS(28, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab)
  LOCKSTEP_MEMBERS(29, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac)
  LOCKSTEP_MEMBERS(30, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad)
  LOCKSTEP_MEMBERS(31, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae)
  LOCKSTEP_MEMBERS(32, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, aa, ab, ac, ad, ae,
                   af)
#undef LOCKSTEP_MEMBERS
}

/// GCC and Clang both end this with `= lockstep::Enum::Enumerator]`, or `= (lockstep::Enum)7]` if none has the value.
template <auto value>
constexpr const char* signature_naming() {
  return __PRETTY_FUNCTION__;
}

/// The C++ for an enumerator, qualified in full; empty for a value that has no name.
template <typename Enum>
std::string_view enumerator_name(Enum value) {
  constexpr size_t count = 64;
  static constexpr auto signatures = []<size_t... index>(std::index_sequence<index...>) {
    return std::array{signature_naming<static_cast<Enum>(index)>()...};
  }(std::make_index_sequence<count>());
  if (static_cast<size_t>(value) >= count) return {};
  std::string_view name = signatures[static_cast<size_t>(value)];
  name.remove_prefix(name.rfind("= ") + 2);
  name.remove_suffix(1);
  return name.starts_with('(') ? std::string_view() : name;
}

}  // namespace lockstep::tblgen
