#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

namespace lockstep::mc {

/// Signed or unsigned, as the type is.
template <typename Integer>
std::string leb128(Integer value, size_t least_bytes = 0) {
  std::string bytes;
  for (bool more = true; more;) {
    const auto low = static_cast<uint8_t>(value & 0x7f);
    value >>= 7;
    const Integer nothing_left = std::is_signed_v<Integer> && (low & 0x40) != 0 ? ~Integer{0} : 0;
    more = value != nothing_left || bytes.size() + 1 < least_bytes;
    bytes += static_cast<char>(more ? low | 0x80 : low);
  }
  return bytes;
}

}  // namespace lockstep::mc
