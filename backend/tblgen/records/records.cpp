#include "backend/tblgen/records/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/records/parse/statements.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

std::optional<uint32_t> find_field(const Record& record, std::string_view name) {
  const Symbol* symbol = record.database->pool.find_symbol(name);
  return symbol == nullptr ? std::nullopt : record.layout->find(symbol, record.field_count);
}

Place place_of(const Sources& sources, Location location) {
  const Sources::File& file = sources.file_of(location);
  const auto [line, column] = file.source.position(location.index - file.start.index);
  return {file.source.name(), line, column};
}

[[noreturn]] void refuse(const Record& record, std::string_view field, std::string_view wanted, const Value& found) {
  record.fail_field(field, fmt::format("the field '{}' of '{}' must hold {}, but it {}", field, record.name, wanted,
                                       found.is(ValueKind::Unset) ? "is not set" : "has " + describe(found)));
}

const Value& require(const Record& record, std::string_view field, const Value& value, ValueKind kind,
                     std::string_view wanted) {
  if (!value.is(kind)) refuse(record, field, wanted, value);
  return value;
}
// The result would outlive a temporary.
const Value& require(const Record&, std::string_view, const Value&&, ValueKind, std::string_view) = delete;

int64_t require_integer(const Record& record, std::string_view field, const Value& value, std::string_view wanted) {
  int64_t number = 0;
  if (!to_integer(value, number)) refuse(record, field, wanted, value);
  return number;
}

}  // namespace

bool to_integer(const Value& value, int64_t& result) {
  const std::optional<int64_t> number = known_integer(value);
  if (!number || value.operand_count > 64) return false;
  result = *number;
  return true;
}

Bit to_bit(const Value& value) {
  if (value.is(ValueKind::Unset)) return {};
  if (value.is(ValueKind::Bit)) return {value.integer() != 0 ? Bit::Kind::One : Bit::Kind::Zero};
  if (value.is(ValueKind::Variable)) return {Bit::Kind::Variable, value.text()};
  if (value.is(ValueKind::BitOf) && value.operands()[0]->is(ValueKind::Variable)) {
    return {Bit::Kind::Variable, value.operands()[0]->text(), static_cast<uint32_t>(value.integer())};
  }
  return {Bit::Kind::Expression};
}

bool Record::is_a(std::string_view class_name) const {
  return std::ranges::find(lineage->all, class_name, &Record::name) != lineage->all.end();
}

bool Record::is_a(const Record& base) const { return std::ranges::find(lineage->all, &base) != lineage->all.end(); }

std::span<const Record* const> Record::superclasses() const { return lineage->all; }

std::span<const Record* const> Record::direct_superclasses() const { return lineage->direct; }

std::vector<std::string_view> Record::field_names() const {
  std::vector<std::string_view> names(field_count);
  for (size_t field = 0; field < field_count; ++field) names[field] = (*layout)[field].name->text;
  return names;
}

const Value* Record::find(std::string_view field) const {
  const std::optional<uint32_t> found = find_field(*this, field);
  return found ? values[*found] : nullptr;
}

bool Record::is_set(std::string_view field) const {
  const Value* value = find(field);
  return value != nullptr && !value->is(ValueKind::Unset);
}

const Value& Record::get(std::string_view field) const {
  const Value* value = find(field);
  if (value == nullptr) fail(fmt::format("'{}' needs a field '{}'", name, field));
  return *value;
}

bool Record::get_bit(std::string_view field) const { return require_integer(*this, field, get(field), "a bit") != 0; }

int64_t Record::get_int(std::string_view field) const {
  return require_integer(*this, field, get(field), "an integer");
}

std::string_view Record::get_string(std::string_view field) const {
  return require(*this, field, get(field), ValueKind::String, "a string").text();
}

const Record& Record::get_def(std::string_view field) const {
  return *require(*this, field, get(field), ValueKind::Def, "a record").def();
}

const Value& Record::get_dag(std::string_view field) const {
  return require(*this, field, get(field), ValueKind::Dag, "a dag");
}

std::vector<Bit> Record::get_bits(std::string_view field) const {
  const Values elements = require(*this, field, get(field), ValueKind::Bits, "bits").elements();
  std::vector<Bit> bits(elements.size());
  std::ranges::transform(elements, bits.begin(), [](const Value* bit) { return to_bit(*bit); });
  return bits;
}

Values Record::get_list(std::string_view field) const {
  return require(*this, field, get(field), ValueKind::List, "a list").elements();
}

std::vector<const Record*> Record::get_defs(std::string_view field) const {
  std::vector<const Record*> defs;
  for (const Value* element : get_list(field)) {
    defs.push_back(require(*this, field, *element, ValueKind::Def, "only records").def());
  }
  return defs;
}

std::vector<int64_t> Record::get_ints(std::string_view field) const {
  std::vector<int64_t> numbers;
  for (const Value* element : get_list(field))
    numbers.push_back(require_integer(*this, field, *element, "only integers"));
  return numbers;
}

std::vector<std::string_view> Record::get_strings(std::string_view field) const {
  std::vector<std::string_view> strings;
  for (const Value* element : get_list(field)) {
    strings.push_back(require(*this, field, *element, ValueKind::String, "only strings").text());
  }
  return strings;
}

bool Record::bit_or(std::string_view field, bool fallback) const { return is_set(field) ? get_bit(field) : fallback; }

int64_t Record::int_or(std::string_view field, int64_t fallback) const {
  return is_set(field) ? get_int(field) : fallback;
}

std::string_view Record::string_or(std::string_view field, std::string_view fallback) const {
  return is_set(field) ? get_string(field) : fallback;
}

const Record* Record::find_def(std::string_view field) const { return is_set(field) ? &get_def(field) : nullptr; }

Place Record::place() const { return place_of(database->sources, locations.back()); }

Location Record::field_location(std::string_view field) const {
  const std::optional<uint32_t> found = find_field(*this, field);
  return found ? origins[*found] : locations.back();
}

Diagnostic Record::diagnose(std::string message, Severity severity) const {
  const Sources& sources = database->sources;
  Diagnostic diagnostic = sources.diagnose(locations.back(), std::move(message), severity);
  for (size_t step = locations.size() - 1; step-- > 0;) {
    const char* note = step == 0 ? "which instantiates this def" : "which instantiates this defm";
    diagnostic.notes.push_back(sources.diagnose(locations[step], note, Severity::Note));
  }
  return diagnostic;
}

Diagnostic Record::diagnose_field(std::string_view field, std::string message, Severity severity) const {
  Diagnostic diagnostic = diagnose(std::move(message), severity);
  Diagnostic note =
      database->sources.diagnose(field_location(field), fmt::format("'{}' is set here", field), Severity::Note);
  if (note.line != diagnostic.line || note.file != diagnostic.file) diagnostic.notes.push_back(std::move(note));
  return diagnostic;
}

void Record::fail(std::string message) const { throw InputError(diagnose(std::move(message))); }

void Record::fail_field(std::string_view field, std::string message) const {
  throw InputError(diagnose_field(field, std::move(message)));
}

Records::Records(std::unique_ptr<Database> database) : database_(std::move(database)) {}
Records::Records(Records&&) noexcept = default;
Records& Records::operator=(Records&&) noexcept = default;
Records::~Records() = default;

Records Records::read(const std::string& path, const ReadOptions& options) {
  return parse(SourceFile::read(path), options);
}

Records Records::parse(SourceFile source, const ReadOptions& options) {
  const std::string name = source.name();
  try {
    auto database = std::make_unique<Database>();
    Lexer lexer(database->sources, std::move(source), options.include_directories, options.macros);
    parse_statements(*database, lexer);
    return Records(std::move(database));
  } catch (const std::bad_alloc&) {
    throw InputError({.message = "the description needs more memory than this process may have", .file = name});
  }
}

std::span<const Record* const> Records::defs() const { return database_->defs; }

std::span<const Record* const> Records::classes() const { return database_->classes; }

std::vector<const Record*> Records::derived_from(std::string_view class_name) const {
  std::vector<const Record*> found;
  if (const Record* base = find_class(class_name)) {
    std::ranges::copy_if(defs(), std::back_inserter(found), [&](const Record* def) { return def->is_a(*base); });
  }
  return found;
}

const Record* Records::find_def(std::string_view name) const {
  const Symbol* symbol = database_->pool.find_symbol(name);
  return symbol == nullptr || symbol->def == nullptr ? nullptr : symbol->def->def();
}

const Record* Records::find_class(std::string_view name) const {
  const Class* found = database_->find_class(database_->pool.find_symbol(name));
  return found == nullptr ? nullptr : &found->record;
}

const Record& Records::def(std::string_view name) const {
  const Record* found = find_def(name);
  if (found == nullptr) database_->sources.fail({}, undefined_record(*database_, name, *database_->empty_lineage.type));
  return *found;
}

std::vector<std::string_view> Records::files() const {
  std::vector<std::string_view> names;
  for (const Sources::File& file : database_->sources.files()) names.emplace_back(file.source.name());
  return names;
}

std::vector<Diagnostic> Records::warnings() const {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(database_->warnings.size());
  for (const auto& [location, message] : database_->warnings)
    diagnostics.push_back(diagnose(location, message, Severity::Warning));
  return diagnostics;
}

Place Records::place(Location location) const { return place_of(database_->sources, location); }

Diagnostic Records::diagnose(Location location, std::string message, Severity severity) const {
  return database_->sources.diagnose(location, std::move(message), severity);
}

}  // namespace lockstep::tblgen
