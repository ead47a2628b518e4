#include "fuzz/coverage/points.hpp"

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"

namespace lockstep::fuzz::coverage {
namespace {

constexpr unsigned number_bits = 16;
constexpr unsigned detail_bits = 10;

/// Types that the legalisers treat alike have one class: between the same powers of two, or the same one exactly.
uint16_t classify(tables::ValueType type) {
  constexpr unsigned widest_class = 9;
  const unsigned size = std::min<unsigned>(std::bit_width(type.bits), widest_class);
  return size << 3 | (std::has_single_bit(type.bits) ? 4 : 0) | (type.is_float() ? 2 : 0) | (type.lanes != 0 ? 1 : 0);
}

}  // namespace

Point Point::of(tables::Selector selector, const isel::RewriteEvent& event) {
  return {Kind::Rewrite, selector, static_cast<uint16_t>(event.rewrite), static_cast<uint16_t>(event.operation),
          classify(event.type)};
}

uint64_t Point::key() const {
  const uint64_t group = static_cast<uint64_t>(kind) << 1 | static_cast<uint64_t>(selector);
  return ((group << number_bits | number) << detail_bits | operation) << detail_bits | type_class;
}

Point Point::from_key(uint64_t key) {
  const uint64_t group = key >> (number_bits + 2 * detail_bits);
  return {static_cast<Kind>(group >> 1), static_cast<tables::Selector>(group & 1),
          static_cast<uint16_t>(extract_bits(key, 2 * detail_bits, number_bits)),
          static_cast<uint16_t>(extract_bits(key, detail_bits, detail_bits)),
          static_cast<uint16_t>(extract_bits(key, 0, detail_bits))};
}

}  // namespace lockstep::fuzz::coverage
