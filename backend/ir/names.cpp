#include "backend/ir/names.hpp"

#include <algorithm>

namespace lockstep::ir {

std::string quote(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string quoted = "\"";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
      quoted += character;
    } else {
      quoted += {'\\', digits[byte >> 4], digits[byte & 15]};
    }
  }
  return quoted + '"';
}

bool is_numbered(std::string_view name) { return !name.empty() && std::ranges::all_of(name, is_digit); }

std::string spell_name(std::string_view sigil, std::string_view name) {
  const bool is_plain = !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_name_character);
  return std::string(sigil).append(is_plain || is_numbered(name) ? std::string(name) : quote(name));
}

}  // namespace lockstep::ir
