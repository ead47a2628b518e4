#pragma once

#include <string>
#include <string_view>

namespace lockstep::ir {

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Whether a name may hold the character without quotes.
constexpr bool is_name_character(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || is_digit(character) ||
         character == '_' || character == '.' || character == '$' || character == '-';
}

/// In double quotes, with IR's escapes.
std::string quote(std::string_view text);
/// A name after its sigil, in quotes only if it needs them.
std::string spell_name(std::string_view sigil, std::string_view name);
/// Whether it is all digits, as the names of unnamed values are.
bool is_numbered(std::string_view name);

}  // namespace lockstep::ir
