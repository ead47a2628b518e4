#include "backend/aarch64/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backend/mc/assembler/statement.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::aarch64 {
namespace {

using tables::FeatureSet;
using tables::TargetTables;

constexpr unsigned move_bits = 16;
constexpr uint8_t dwarf_x30 = 30;
constexpr uint8_t dwarf_sp = 31;

FeatureSet change(const TargetTables& tables, FeatureSet features, std::string_view name, bool enable) {
  const auto found = std::ranges::find(tables.features, name, [&](const auto& row) { return tables[row.name]; });
  if (found == tables.features.end()) return features;
  if (enable) return features | found->closure;
  const FeatureSet removed = FeatureSet{1} << (found - tables.features.begin());
  for (size_t index = 0; index < tables.features.size(); ++index) {
    if ((tables.features[index].closure & removed) != 0) features &= ~(FeatureSet{1} << index);
  }
  return features;
}

// An extension that is not described changes nothing: compilers name many that their code never uses, and an
// instruction of one is refused where it stands.
FeatureSet extend(const TargetTables& tables, FeatureSet features, std::string_view name) {
  const bool enable = !name.starts_with("no");
  if (!enable) name.remove_prefix(2);
  if (name == "crypto") return change(tables, change(tables, features, "aes", enable), "sha2", enable);
  if (name == "fp") name = "fp-armv8";
  if (name == "simd") name = "neon";
  return change(tables, features, name, enable);
}

std::optional<FeatureSet> architecture(const TargetTables& tables, std::string_view name) {
  if (!name.starts_with("armv8") && !name.starts_with("armv9")) return std::nullopt;
  const FeatureSet base = extend(tables, 0, "simd");
  return name == "armv8-a" || name == "armv8a" ? base : extend(tables, base, "crc");
}

FeatureSet processor(const TargetTables& tables, std::string_view name) {
  if (name == "generic") return extend(tables, 0, "simd");
  const auto found = std::ranges::find(tables.processors, name, [&](const auto& row) { return tables[row.name]; });
  return found == tables.processors.end() ? ~FeatureSet{0} : found->features;
}

unsigned literal_bytes(std::string_view mnemonic, std::string_view destination) {
  if (mnemonic == "ldrsw") return 4;
  if (mnemonic != "ldr") return 0;
  if (destination.starts_with('w') || destination.starts_with('s')) return 4;
  return destination.starts_with('q') ? 0 : 8;
}

std::string move_literal(std::string_view mnemonic, std::string_view destination, uint64_t value) {
  if (mnemonic != "ldr") return {};
  for (unsigned shift = 0; shift < 64; shift += move_bits) {
    if ((value & ~(low_mask(move_bits) << shift)) == 0)
      return fmt::format("movz {}, #{}, lsl #{}", destination, value >> shift, shift);
  }
  return {};
}

/// GCC writes the byte of `movi v0.16b` sign-extended to 64 bits.
bool respell_byte_move(std::span<mc::Token> tokens) {
  const bool is_byte_move = tokens.size() == 5 && tokens[0].text == "movi" && tokens[1].text.ends_with('b');
  if (!is_byte_move || tokens[3].kind != mc::TokenKind::Integer || !fits_signed(tokens[3].value, 8)) return false;
  tokens[3].value &= low_mask(8);
  return true;
}

/// GNU as lets an element name its whole vector: `v2.4s[1]` is `v2.s[1]`.
bool respell_elements(std::span<mc::Token> tokens, Interner& spellings) {
  constexpr std::array<std::string_view, 7> arrangements = {".8b", ".16b", ".4h", ".8h", ".2s", ".4s", ".2d"};
  bool changed = false;
  for (size_t index = 1; index + 1 < tokens.size(); ++index) {
    std::string_view& text = tokens[index].text;
    const size_t dot = text.find('.');
    if (tokens[index].kind != mc::TokenKind::Identifier || !tokens[index + 1].is('[') || dot == text.npos) continue;
    if (std::ranges::count(arrangements, mc::lowered(text.substr(dot))) == 0) continue;
    text = spellings[spellings.intern(fmt::format("{}.{}", text.substr(0, dot), text.back()))];
    changed = true;
  }
  return changed;
}

bool respell(std::span<mc::Token> tokens, Interner& spellings) {
  return respell_byte_move(tokens) || respell_elements(tokens, spellings);
}

bool implies_shift(std::string_view modifier) {
  return std::ranges::any_of(std::array{"_g0", "_g1", "_g2", "_g3"},
                             [&](std::string_view group) { return modifier.find(group) != std::string_view::npos; });
}

constexpr mc::Dialect gnu_dialect = {
    .architecture = architecture,
    .processor = processor,
    .extend = extend,
    .literal_bytes = literal_bytes,
    .move_literal = move_literal,
    .respell = respell,
    .implies_shift = implies_shift,
    .stack_pointer_column = dwarf_sp,
    .return_address_column = dwarf_x30,
};

}  // namespace

const mc::Dialect& dialect() { return gnu_dialect; }

}  // namespace lockstep::aarch64
