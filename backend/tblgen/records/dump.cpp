#include "backend/tblgen/records/dump.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

std::vector<const Record*> sorted_by_name(std::span<const Record* const> records) {
  std::vector<const Record*> sorted(records.begin(), records.end());
  std::ranges::sort(sorted, {}, &Record::name);
  return sorted;
}

// A document tree for one large target takes gigabytes, so the structure is written directly.
class JsonWriter {
 public:
  JsonWriter(const Records& records, const Writer& write) : records_(records), write_(write) {}

  void write_document() {
    const std::vector<const Record*> defs = sorted_by_name(records_.defs());
    constexpr std::string_view first_key = "!instanceof";
    const auto after_header = std::ranges::lower_bound(defs, first_key, {}, &Record::name);
    text_ = "{";
    for (const Record* def : std::span(defs.begin(), after_header)) add_def(*def);
    add_key(first_key);
    add_instances(defs);
    add_key("!tablegen_json_version");
    text_ += '1';
    for (const Record* def : std::span(after_header, defs.end())) add_def(*def);
    write_(text_ += "}\n");
  }

 private:
  void add_string(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
      text_.append("\"").append(text) += '"';
    } else {
      text_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
  }

  void separate() {
    if (text_.empty() || (text_.back() != '{' && text_.back() != '[')) text_ += ',';
  }

  void add_key(std::string_view key) {
    separate();
    add_string(key);
    text_ += ':';
  }

  void add_member(std::string_view key, std::string_view text) {
    add_key(key);
    add_string(text);
  }

  template <typename Range, typename Add>
  void add_array(const Range& range, Add add) {
    text_ += '[';
    for (const auto& element : range) {
      separate();
      add(element);
    }
    text_ += ']';
  }

  void add_names(std::span<const Record* const> records) {
    add_array(records, [&](const Record* record) { add_string(record->name); });
  }

  void add_dag_members(const Value& dag) {
    add_key("args");
    const Value* const* name = &dag.operands()[dag.operand_count / 2];
    add_array(dag.dag_arguments(), [&](const Value* argument) {
      add_array(std::array{argument, *++name}, [&](const Value* part) { add_value(*part); });
    });
    add_member("kind", "dag");
    if (!dag.dag_name().empty()) add_member("name", dag.dag_name());
    add_key("operator");
    add_value(dag.dag_operator());
  }

  void add_object(const Value& value) {
    const Bit bit = to_bit(value);
    text_ += '{';
    if (value.is(ValueKind::Def)) {
      add_member("def", value.def()->name);
      add_member("kind", "def");
    } else if (value.is(ValueKind::Dag)) {
      add_dag_members(value);
    } else if (bit.kind != Bit::Kind::Variable) {
      add_member("kind", "complex");
    } else if (value.is(ValueKind::BitOf)) {
      text_.append("\"index\":").append(std::to_string(bit.index));
      add_member("kind", "varbit");
    } else {
      add_member("kind", "var");
    }
    add_member("printable", to_string(value));
    if (bit.kind == Bit::Kind::Variable) add_member("var", bit.variable);
    text_ += '}';
  }

  void add_value(const Value& value) {
    switch (value.kind) {
      case ValueKind::Unset: text_ += "null"; break;
      case ValueKind::Bit:
      case ValueKind::Int: print_value(text_, value); break;
      case ValueKind::String: add_string(value.text()); break;
      case ValueKind::Bits:
      case ValueKind::List: add_array(value.elements(), [&](const Value* element) { add_value(*element); }); break;
      default: add_object(value);
    }
  }

  void add_instances(std::span<const Record* const> defs) {
    std::vector<std::vector<const Record*>> instances(records_.classes().size());
    for (const Record* def : defs) {
      for (const Record* base : def->superclasses()) instances[base->index].push_back(def);
    }
    text_ += '{';
    for (const Record* base : sorted_by_name(records_.classes())) {
      add_key(base->name);
      add_names(instances[base->index]);
    }
    text_ += '}';
  }

  std::span<const uint32_t> fields_by_name(const Record& def) {
    std::vector<uint32_t>& order = field_orders_[{def.layout, def.field_count}];
    if (order.empty()) {
      for (uint32_t index = 0; index < def.field_count; ++index) order.push_back(index);
      std::ranges::sort(order, {}, [&](uint32_t index) { return (*def.layout)[index].name->text; });
    }
    return order;
  }

  void add_def(const Record& def) {
    add_key(def.name);
    text_ += fmt::format(R"({{"!anonymous":{},"!fields":)", def.is_anonymous);
    std::vector<std::string_view> marked;
    for (size_t index = 0; index < def.field_count; ++index) {
      if ((*def.layout)[index].is_marked) marked.push_back((*def.layout)[index].name->text);
    }
    add_array(marked, [&](std::string_view name) { add_string(name); });
    add_key("!locs");
    std::vector<Location> locations;
    uint32_t looped = records_.database().looped_locations[def.index];
    for (const Location location : def.locations) {
      if ((looped & 1) == 0) locations.push_back(location);
      looped >>= 1;
    }
    add_array(locations, [&](Location location) {
      const Place place = records_.place(location);
      add_string(fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line));
    });
    add_member("!name", def.name);
    add_key("!superclasses");
    add_names(def.superclasses());
    for (const uint32_t index : fields_by_name(def)) {
      add_key((*def.layout)[index].name->text);
      add_value(*def.values[index]);
    }
    write_(text_ += '}');
    text_.clear();
  }

  const Records& records_;
  const Writer& write_;
  std::string text_;
  std::map<std::pair<const Layout*, uint32_t>, std::vector<uint32_t>> field_orders_;
};

void print_section(std::string_view title, std::string_view keyword, std::span<const Record* const> records,
                   const Writer& write) {
  write(fmt::format("------------- {} -----------------\n", title));
  std::string text;
  for (const Record* record : sorted_by_name(records)) {
    text = keyword;
    print_record(text, *record);
    write(text);
  }
}

}  // namespace

void print_records(const Records& records, const Writer& write) {
  print_section("Classes", "class ", records.classes(), write);
  print_section("Defs", "def ", records.defs(), write);
}

void dump_json(const Records& records, const Writer& write) { JsonWriter(records, write).write_document(); }

}  // namespace lockstep::tblgen
