#include "backend/tables/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"

namespace lockstep::tables {
namespace {

// Past this many, a message names a few of a codec's values and not all.
constexpr size_t max_listed_values = 12;
// From this width up, ~x is written for a value whose top bit may be clear, so any value with ones above will do.
constexpr unsigned complemented_bits = 32;

bool is_valid(const TargetTables& tables, const CodecRow& codec, int64_t field) {
  return !codec.valid || tables.evaluate(codec.valid, {&field, 1}) != 0;
}

/// Gives a value that may be written with either extension the one that the codec's range has.
bool normalize(const CodecRow& codec, int64_t& value) {
  const unsigned bits = codec.value_bits;
  if (bits == 64) return true;
  const bool negative = bits >= complemented_bits ? value >> bits == -1 : fits_signed(value, bits);
  if (!negative && !fits_unsigned(value, bits)) return false;
  value = codec.minimum < 0 ? sign_extend(value, bits) : static_cast<int64_t>(value & low_mask(bits));
  return true;
}

uint64_t encode_linear(const TargetTables& tables, const CodecRow& codec, int64_t value) {
  if (value < codec.minimum || value > codec.maximum) return no_field;
  int64_t steps = value - codec.bias;
  if (codec.scale != 1) {
    const auto scale = static_cast<uint32_t>(codec.scale);
    const bool is_shift = codec.scale > 0 && std::has_single_bit(scale);
    steps = is_shift ? steps >> std::countr_zero(scale) : steps / codec.scale;
    if (steps * codec.scale != value - codec.bias) return no_field;
  }
  const uint32_t field = steps & low_mask(codec.field_bits);
  return is_valid(tables, codec, field) ? field : no_field;
}

uint64_t encode_function(const TargetTables& tables, const CodecRow& codec, int64_t value) {
  const std::span<const CodecEntry> by_field = codec.by_field.of(tables.codec_entries);
  if (static_cast<uint64_t>(value) < by_field.size()) {
    const CodecEntry& same = by_field[value];
    if (same.value == value && same.field != reserved_field) return same.field;
  }
  const std::span<const CodecEntry> entries = codec.by_value.of(tables.codec_entries);
  // A binary search with no branch on the data, which for these values would be mispredicted half the time.
  const CodecEntry* found = entries.data();
  for (size_t left = entries.size(); left > 1; left -= left / 2) {
    found += static_cast<size_t>(found[left / 2].value <= value) * (left / 2);
  }
  return found->value == value ? found->field : no_field;
}

uint64_t step_of(const CodecRow& codec) { return std::abs(codec.scale); }

std::string list_alternatives(const std::vector<std::string>& items) {
  std::string text;
  const size_t shown = std::min(items.size(), max_listed_values);
  for (size_t index = 0; index < shown; ++index) {
    text += (index == 0 ? "" : index + 1 == items.size() ? " or " : ", ") + items[index];
  }
  return shown == items.size() ? text : fmt::format("{} or one of {} more", text, items.size() - shown);
}

std::string describe_numbers(const TargetTables& tables, const CodecRow& codec) {
  constexpr uint64_t few = 4;
  if (codec.kind == CodecKind::Opaque) return fmt::format("an integer of {} bits", codec.value_bits);
  const uint64_t count = legal_value_count(tables, codec);
  if (codec.kind == CodecKind::Linear && step_of(codec) == 1 && count > 1) {
    return fmt::format("an integer in [{}, {}]", codec.minimum, codec.maximum);
  }
  if (codec.kind == CodecKind::Linear && count > few) {
    return fmt::format("a multiple of {} in [{}, {}]", step_of(codec), codec.minimum, codec.maximum);
  }
  std::vector<std::string> values(count);
  for (uint64_t number = 0; number < count; ++number)
    values[number] = std::to_string(legal_value(tables, codec, number));
  return list_alternatives(values);
}

}  // namespace

uint64_t find_field(const TargetTables& tables, const CodecRow& codec, int64_t value) {
  if (codec.kind == CodecKind::Register) {
    if (static_cast<uint64_t>(value) >= tables.registers.size()) return no_field;
    if (!tables.contains(codec.register_class, Register(value))) return no_field;
    return tables[Register(value)].encoding;
  }
  if (!normalize(codec, value)) return no_field;
  if (codec.kind == CodecKind::Linear) return encode_linear(tables, codec, value);
  if (codec.kind == CodecKind::Function) return encode_function(tables, codec, value);
  return static_cast<uint32_t>(value);
}

std::optional<int64_t> decode_field(const TargetTables& tables, const CodecRow& codec, uint32_t field) {
  if (codec.by_field.count != 0 || codec.kind == CodecKind::Register) {
    if (field >= codec.by_field.count) return std::nullopt;
    const CodecEntry& entry = tables.codec_entries[codec.by_field.first + field];
    return entry.field != reserved_field ? std::optional(entry.value) : std::nullopt;
  }
  int64_t value = field;
  if (!is_valid(tables, codec, field)) return std::nullopt;
  if (codec.kind == CodecKind::Linear) {
    value = linear_value(codec, field);
    return value >= codec.minimum && value <= codec.maximum ? std::optional(value) : std::nullopt;
  }
  if (codec.value) return tables.evaluate(codec.value, {&value, 1});
  if (codec.kind == CodecKind::Function && encode_function(tables, codec, value) == no_field) return std::nullopt;
  return value;
}

uint64_t legal_value_count(const TargetTables& tables, const CodecRow& codec) {
  switch (codec.kind) {
    case CodecKind::Register: return tables.members(codec.register_class).size();
    case CodecKind::Linear: return (codec.maximum - codec.minimum) / step_of(codec) + 1;
    case CodecKind::Function: return codec.by_value.count;
    case CodecKind::Opaque: break;
  }
  return 1;
}

int64_t legal_value(const TargetTables& tables, const CodecRow& codec, uint64_t number) {
  switch (codec.kind) {
    case CodecKind::Register: return tables.members(codec.register_class)[number].index;
    case CodecKind::Function: return codec.by_value.of(tables.codec_entries)[number].value;
    case CodecKind::Opaque: return 0;
    case CodecKind::Linear: break;
  }
  // A reserved value's number goes to the next legal one. The maximum is always legal.
  int64_t value = codec.minimum + static_cast<int64_t>(number * step_of(codec));
  while (value < codec.maximum && encode_linear(tables, codec, value) == no_field)
    value += static_cast<int64_t>(step_of(codec));
  return value;
}

std::vector<int64_t> edge_values(const TargetTables& tables, const CodecRow& codec) {
  const uint64_t count = legal_value_count(tables, codec);
  if (count == 0) return {};
  std::vector<int64_t> values;
  for (const uint64_t number : {uint64_t{0}, uint64_t{1}, count - 2, count - 1}) {
    if (number < count) values.push_back(legal_value(tables, codec, number));
  }
  const uint32_t ones = low_mask(codec.field_bits);
  for (unsigned bit = 0; bit <= codec.field_bits; ++bit) {
    const uint32_t alone = (uint64_t{1} << bit) & ones;
    for (const uint32_t field : {alone, alone ^ ones}) {
      if (const std::optional<int64_t> value = decode_field(tables, codec, field)) values.push_back(*value);
    }
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::string describe_values(const TargetTables& tables, const CodecRow& codec) {
  if (codec.expected.length != 0) return std::string(tables[codec.expected]);
  std::vector<std::string> items;
  for (const CodecName& name : codec.names.of(tables.codec_names)) items.emplace_back(tables[name.text]);
  if (codec.pc_relative) items.emplace_back("a label");
  if (codec.style != NumberStyle::None) items.push_back(describe_numbers(tables, codec));
  return list_alternatives(items);
}

}  // namespace lockstep::tables
