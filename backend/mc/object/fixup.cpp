#include "backend/mc/object/fixup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "backend/mc/encode.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::mc {
namespace {

using Check = RelocationRule::Check;

bool matches(BitPattern pattern, uint64_t word) { return (word & pattern.mask) == pattern.bits; }

uint64_t scatter(const FixupKind& kind, uint64_t value) {
  const auto [low, high] = kind.fields;
  const uint64_t rest = high.width == 0 ? 0 : extract_bits(value, low.width, high.width);
  return (value & low_mask(low.width)) << low.lowest | rest << high.lowest;
}

std::string explain_unknown_modifier(const FixupKind& kind, std::string_view modifier) {
  if (kind.rules.size() == 1) return "this operand takes no relocation operator";
  NearestName nearest(modifier);
  for (const RelocationRule& rule : kind.rules) nearest.offer(rule.modifier);
  const std::string_view hint = nearest.best().empty() ? kind.rules[1].modifier : nearest.best();
  return fmt::format("the relocation operator '{}' does not apply here; one that does is '{}'", modifier, hint);
}

struct Range {
  int64_t least = std::numeric_limits<int64_t>::min();
  int64_t greatest = std::numeric_limits<int64_t>::max();
};

Range range_of(Check check, unsigned width, bool invertible) {
  if (check == Check::Truncate || width >= 64) return {};
  const auto all = static_cast<int64_t>(low_mask(width));
  if (check == Check::Signed) return {~(all / 2), all / 2};
  if (check == Check::EitherSign) return {~(all / 2), all};
  return {invertible ? ~all : 0, all};
}

}  // namespace

FixupChoice choose_fixup(const FixupKind& kind, std::string_view modifier, uint32_t word) {
  const auto rule = std::ranges::find(kind.rules, modifier, &RelocationRule::modifier);
  if (rule == kind.rules.end()) return {.error = explain_unknown_modifier(kind, modifier)};
  if (!matches(rule->required, word | rule->implied.bits)) {
    return {.error = fmt::format("the relocation operator '{}' does not suit this instruction, register or shift",
                                 modifier)};
  }
  return {&kind, &*rule, (word & ~rule->implied.mask) | rule->implied.bits};
}

FixupChoice choose_fixup(const InstructionSet& set, const ObjectFormat& format, const Inst& inst,
                         const SymbolReference& operand) {
  const tables::CodecId codec = set.tables.operands_of(inst.opcode)[operand.operand].codec;
  const std::string_view name = set.tables[set.tables[codec].fixup];
  const auto kind = std::ranges::find(format.instruction_fixups, name, &FixupKind::name);
  if (kind == format.instruction_fixups.end()) return {.error = "this operand must be a number that is known here"};
  return choose_fixup(*kind, operand.modifier, encode(set, inst));
}

std::string explain_missing_relocation(const FixupKind& kind) {
  if (kind.rules.size() == 1) return fmt::format("an address does not fit in {} bits", kind.width());
  return fmt::format("expected a number here; an address needs a relocation operator, such as ':{}:'",
                     kind.rules[1].modifier);
}

uint64_t field_mask(const FixupKind& kind) { return scatter(kind, ~uint64_t{0}); }

std::optional<std::string> fill_field(const FixupKind& kind, const RelocationRule& rule, int64_t value,
                                      uint64_t& bits) {
  if (rule.check == Check::Refuse) return fmt::format("the relocation operator '{}' needs a symbol", rule.modifier);
  const std::string_view noun = kind.base == FixupKind::Base::Absolute ? "value" : "distance";
  const auto step = int64_t{1} << kind.scale;
  if (value % step != 0) return fmt::format("the {} is {}, but must be a multiple of {}", noun, value, step);

  const bool invertible = rule.check == Check::NegativeInverts && matches(kind.invertible, bits);
  const auto [least, greatest] = range_of(rule.check, kind.width() + kind.scale + rule.shift, invertible);
  if (value < least || value > greatest) {
    return fmt::format("the {} is {}, but must be in [{}, {}]", noun, value, least, greatest & -step);
  }
  if (invertible && value < 0) {
    value = ~value;
    bits &= ~uint64_t{kind.invertible.mask};
  }
  // Truncation keeps as many bits of the address as the field has, and only then drops the zeros.
  const uint64_t kept =
      rule.check == Check::Truncate ? extract_bits(value, rule.shift, kind.width()) : value >> rule.shift;
  bits |= scatter(kind, kept >> kind.scale);
  return std::nullopt;
}

}  // namespace lockstep::mc
