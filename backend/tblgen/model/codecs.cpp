#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using tables::CodecEntry;
using tables::CodecKind;
using tables::CodecRow;
using tables::NumberStyle;

// A function is inverted by trying every field, and one this narrow is also tabulated for the decoder.
constexpr unsigned max_enumerated_bits = 16;
constexpr unsigned max_tabulated_bits = 13;
constexpr unsigned max_field_bits = 32;

int64_t bounded(const Record& record, std::string_view field, int64_t fallback, int64_t lowest, int64_t highest) {
  const int64_t value = record.int_or(field, fallback);
  if (value < lowest || value > highest) {
    record.fail_field(field, fmt::format("{} is {}, and must be in [{}, {}]", field, value, lowest, highest));
  }
  return value;
}

bool is_fields_pattern(std::string_view format) {
  for (size_t at = format.find('<'); at != std::string_view::npos; at = format.find('<', at + 1)) {
    if (at + 2 >= format.size() || format[at + 1] < '1' || format[at + 1] > '9' || format[at + 2] != '>') return false;
  }
  return format.find('<') != std::string_view::npos;
}

void read_format(Model& model, const Record& operand, CodecRow& row) {
  std::string_view format = operand.string_or("Format", "#%d");
  const auto take = [&](char mark) {
    if (!format.starts_with(mark)) return false;
    format.remove_prefix(1);
    return true;
  };
  if (format.empty() || is_fields_pattern(format)) {
    row.style = format.empty() ? NumberStyle::None : NumberStyle::Fields;
    row.pattern = model.text(format);
    return;
  }
  row.prints_hash = take('#');
  const bool converts = take('%');
  const bool alternate = take('#');
  take('.');
  format.remove_prefix(std::from_chars(format.data(), format.data() + format.size(), row.digits).ptr - format.data());
  if (!converts || (format != "d" && format != "x" && format != "f")) {
    operand.fail_field("Format", "a Format is an optional '#' and then %d, %x, %#x or %.8f, or a word of bit fields");
  }
  const NumberStyle hex = alternate ? NumberStyle::HexUnlessZero : NumberStyle::Hex;
  row.style = format == "d" ? NumberStyle::Decimal : format == "f" ? NumberStyle::Float : hex;
  if (row.style == NumberStyle::Float && row.value_bits != 32 && row.value_bits != 64) {
    operand.fail_field("ValueBits", "a floating-point operand must have ValueBits of 32 or 64");
  }
}

NameSet read_names(const Records& records, const Record& operand) {
  NameSet set;
  int32_t value = 0;
  for (std::string_view names : operand.get_strings("Names")) {
    while (!names.empty()) {
      const std::string_view name = names.substr(0, names.find('|'));
      set.readable.push_back({std::string(name), value});
      names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
    ++value;
  }
  const std::string_view base = operand.get_string("NameClass");
  if (base.empty()) return set;
  if (records.find_class(base) == nullptr) operand.fail_field("NameClass", fmt::format("there is no class {}", base));
  for (const Record* named : records.derived_from(base)) {
    const auto named_value = static_cast<int32_t>(bounded(*named, "Value", 0, 0, std::numeric_limits<int32_t>::max()));
    set.readable.push_back({std::string(named->get_string("Name")), named_value, named->bit_or("Printed", true)});
  }
  return set;
}

void set_linear_range(Model& model, const Record& operand, CodecRow& row) {
  constexpr int64_t max_scale = 1 << 20;
  constexpr int64_t max_bias = int64_t{1} << 48;
  row.kind = CodecKind::Linear;
  row.signed_field = operand.get_bit("Signed");
  row.scale = bounded(operand, "Scale", 1, -max_scale, max_scale);
  row.bias = bounded(operand, "Bias", 0, -max_bias, max_bias);
  if (row.scale == 0 || (row.signed_field && row.field_bits == 0) || (row.pc_relative && row.scale < 0)) {
    operand.fail("a linear codec needs a Scale that is not zero (above zero if PCRelative), and a bit for any sign");
  }
  const int64_t lowest_field = row.signed_field ? -(int64_t{1} << (row.field_bits - 1)) : 0;
  const int64_t one_end = lowest_field * row.scale + row.bias;
  const int64_t other_end = one_end + static_cast<int64_t>(low_mask(row.field_bits)) * row.scale;
  const auto [lowest, highest] = std::minmax(one_end, other_end);
  row.minimum = bounded(operand, "Min", lowest, lowest, highest);
  row.maximum = bounded(operand, "Max", highest, row.minimum, highest);
  const int64_t step = std::abs(row.scale);
  row.minimum += (highest - row.minimum) % step;
  row.maximum -= (row.maximum - lowest) % step;
  const tables::TargetTables& tables = model.tables();
  for (int64_t tries = 0; !tables::encode_value(tables, row, row.maximum); ++tries) {
    row.maximum -= step;
    if (row.maximum < row.minimum || tries >> max_enumerated_bits != 0) {
      operand.fail(fmt::format("{} has no legal value near its Max; check Min, Max and Valid", operand.name));
    }
  }
}

/// `entries` has the value of each valid field, in the order of the fields.
void tabulate(Model& model, const Record& operand, CodecRow& row, const std::vector<CodecEntry>& entries) {
  if (entries.empty()) operand.fail(fmt::format("{} has no legal value", operand.name));
  std::vector<CodecEntry> by_value = entries;
  std::ranges::stable_sort(by_value, {}, &CodecEntry::value);
  by_value.erase(std::ranges::unique(by_value, {}, &CodecEntry::value).begin(), by_value.end());
  row.kind = CodecKind::Function;
  row.by_value = append(model.rows.codec_entries, by_value);
  if (row.field_bits > max_tabulated_bits) return;
  std::vector<CodecEntry> by_field(size_t{1} << row.field_bits, {0, tables::reserved_field});
  for (const CodecEntry& entry : entries) {
    by_field[entry.field] = *std::ranges::lower_bound(by_value, entry.value, {}, &CodecEntry::value);
  }
  row.by_field = append(model.rows.codec_entries, by_field);
}

std::vector<CodecEntry> enumerate(Model& model, const Record& operand, const CodecRow& row) {
  bounded(operand, "FieldBits", 0, 0, max_enumerated_bits);
  const tables::TargetTables& tables = model.tables();
  const std::span<const tables::CodecName> names = row.names.of(tables.codec_names);
  std::vector<CodecEntry> entries;
  for (int64_t field = 0; field >> row.field_bits == 0; ++field) {
    if (row.valid && tables.evaluate(row.valid, {&field, 1}) == 0) continue;
    const int64_t value = row.value ? static_cast<int64_t>(tables.evaluate(row.value, {&field, 1})) : field;
    if (!fits_unsigned(value, row.value_bits)) {
      operand.fail_field("Value", fmt::format("field {} gives {:#x}, which is wider than ValueBits", field, value));
    }
    if (row.style == NumberStyle::None && !std::ranges::binary_search(names, value, {}, &tables::CodecName::value))
      continue;
    entries.push_back({value, static_cast<uint32_t>(field)});
  }
  return entries;
}

std::string_view register_name(const Record& record, const Record* alternative) {
  if (alternative != nullptr) {
    const std::vector<const Record*> indices = record.get_defs("RegAltNameIndices");
    const std::vector<std::string_view> names = record.get_strings("AltNames");
    const size_t position = std::ranges::find(indices, alternative) - indices.begin();
    if (position < std::min(indices.size(), names.size())) return names[position];
  }
  return record.get_string("AsmName");
}

}  // namespace

tables::Range CodecBuilder::add_names(NameSet set) {
  std::erase_if(set.readable, [](const ValueName& name) { return name.text.empty(); });
  if (std::ranges::none_of(set.readable, &ValueName::printable)) return {};
  const auto same = std::ranges::find(name_sets_, set.readable, &NameSet::readable);
  if (same != name_sets_.end()) return same->printed;
  std::vector<tables::CodecName> printed;
  for (const ValueName& name : set.readable) {
    if (name.printable) printed.push_back({name.value, model_.text(name.text)});
  }
  std::ranges::stable_sort(printed, {}, &tables::CodecName::value);
  printed.erase(std::ranges::unique(printed, {}, &tables::CodecName::value).begin(), printed.end());
  set.printed = append(model_.rows.codec_names, printed);
  return name_sets_.emplace_back(std::move(set)).printed;
}

void CodecBuilder::describe_register(const Record& operand, CodecRow& row) {
  const Record& register_class = *model_.register_classes[row.register_class];
  row.kind = CodecKind::Register;
  row.style = NumberStyle::None;
  row.list_length = bounded(operand, "ListLength", 0, 0, std::numeric_limits<uint8_t>::max());
  if (row.expected.length == 0 && !operand.is_set("AltName"))
    row.expected = model_.text(register_class.string_or("Expected"));

  NameSet names{.are_registers = true};
  std::vector<CodecEntry> by_field;
  const tables::TargetTables& tables = model_.tables();
  for (const tables::Register member : tables.members(row.register_class)) {
    const uint32_t field = tables[member].encoding;
    if (field >= by_field.size()) by_field.resize(field + 1, {0, tables::reserved_field});
    if (by_field[field].field == tables::reserved_field) by_field[field] = {member.index, field};
    const Record* record = model_.registers[member];
    if (record == nullptr) continue;
    names.readable.push_back({std::string(register_name(*record, operand.find_def("AltName"))), member.index});
    if (!record->is_set("OtherNames")) continue;
    for (const std::string_view other : record->get_strings("OtherNames")) {
      names.readable.push_back({std::string(other), member.index});
    }
  }
  row.field_bits = by_field.empty() ? 0 : std::bit_width(by_field.size() - 1);
  row.by_field = append(model_.rows.codec_entries, by_field);
  row.names = add_names(std::move(names));
}

void CodecBuilder::describe_number(const Record& operand, CodecRow& row) {
  row.field_bits = bounded(operand, "FieldBits", 0, 0, max_field_bits);
  row.pc_relative = operand.get_bit("PCRelative");
  row.fixup = model_.text(operand.get_string("Fixup"));
  row.takes_any_symbol = operand.get_bit("TakesAnySymbol");
  row.names = add_names(read_names(model_.records, operand));
  const expr::Input field{"field", std::max<unsigned>(row.field_bits, 1)};
  const auto compile = [&](std::string_view name, unsigned width) {
    const std::string_view source = operand.string_or(name);
    return source.empty() ? expr::Expr() : model_.expression(operand, name, source, {{&field, 1}, width});
  };
  row.valid = compile("Valid", 1);
  if (operand.is_a("LinearCodec")) return set_linear_range(model_, operand, row);
  row.value = compile("Value", 0);
  tabulate(model_, operand, row, enumerate(model_, operand, row));
}

void CodecBuilder::describe_composite(const Record& operand, CodecRow& row) {
  std::vector<CodecEntry> entries(1);
  for (const Value* argument : operand.get_dag("Parts").dag_arguments()) {
    if (argument->def() == nullptr || !argument->def()->is_a("Codec")) {
      operand.fail_field("Parts", fmt::format("{} is not a Codec", to_string(*argument)));
    }
    const tables::CodecId id = codec(*argument->def());
    const tables::TargetTables& tables = model_.tables();
    const CodecRow& part = tables[id];
    if (row.field_bits + part.field_bits > max_enumerated_bits) {
      operand.fail_field("Parts", fmt::format("the parts may have at most {} bits in all", max_enumerated_bits));
    }
    row.field_bits += part.field_bits;
    std::vector<CodecEntry> longer;
    for (const CodecEntry& entry : entries) {
      for (uint32_t field = 0; field >> part.field_bits == 0; ++field) {
        const std::optional<int64_t> value = tables::decode_field(tables, part, field);
        if (value && *value != field) {
          operand.fail_field("Parts", fmt::format("{} cannot be a part: its value is not its field", tables.name(id)));
        }
        const uint32_t whole = entry.field << part.field_bits | field;
        if (value) longer.push_back({whole, whole});
      }
    }
    entries = std::move(longer);
  }
  tabulate(model_, operand, row, entries);
}

tables::CodecId CodecBuilder::codec(const Record& operand) {
  if (const tables::CodecId known = model_.codecs[&operand]) return known;
  CodecRow row{
      .origin = model_.origin(operand),
      .value_bits = static_cast<uint8_t>(bounded(operand, "ValueBits", 64, 1, 64)),
      .register_class =
          model_.register_classes[operand.is_a("RegisterOperand") ? operand.find_def("RegClass") : &operand],
      .expected = model_.text(operand.string_or("Expected")),
      .encoder_method = model_.text(operand.string_or("EncoderMethod")),
      .decoder_method = model_.text(operand.string_or("DecoderMethod")),
  };
  if (operand.is_anonymous && !operand.superclasses().empty())
    row.origin.name = model_.text(operand.superclasses().back()->name);
  // LLVM's classes name this method by default, for a plain register or number.
  const std::string_view print_method = operand.string_or("PrintMethod");
  if (print_method != "printOperand") row.print_method = model_.text(print_method);

  if (row.register_class) {
    describe_register(operand, row);
  } else if (has_codecs(model_.records)) {
    read_format(model_, operand, row);
    if (operand.is_a("Codec")) describe_number(operand, row);
    if (operand.is_a("Composite")) describe_composite(operand, row);
  }
  model_.rows.codecs.push_back(row);
  return model_.codecs.add(&operand);
}

}  // namespace lockstep::tblgen
