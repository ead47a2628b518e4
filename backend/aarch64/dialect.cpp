#include "backend/aarch64/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>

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

constexpr mc::Dialect gnu_dialect = {architecture, processor, extend, literal_bytes, move_literal, dwarf_sp, dwarf_x30};

}  // namespace

const mc::Dialect& dialect() { return gnu_dialect; }

}  // namespace lockstep::aarch64
