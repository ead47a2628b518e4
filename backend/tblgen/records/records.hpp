#pragma once

// The read-only view of a TableGen description, once every record is resolved. Every pointer and view lasts as long
// as the `Records` that it came from. A getter throws InputError, located at the record and the field, when the field
// is missing, unset or of another type.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/support/diagnostic.hpp"
#include "backend/support/source.hpp"
#include "backend/tblgen/records/value.hpp"
#include "backend/tblgen/syntax/location.hpp"

namespace lockstep::tblgen {

struct Database;
class Layout;
struct Lineage;

/// A file as it was found on the include path, and a place in it.
struct Place {
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;
};

/// A class or a def.
struct Record {
  std::string_view name;
  /// Defs count from 0 in the order of `Records::defs`, and classes in that of `Records::classes`.
  uint32_t index = 0;
  bool is_class = false;
  bool is_anonymous = false;
  /// The `def` or `class` itself, then each `defm` that instantiated it, innermost first. Never empty.
  std::span<const Location> locations;

  const Database* database = nullptr;
  const Layout* layout = nullptr;
  const Lineage* lineage = nullptr;
  /// The record has the first `field_count` fields of the layout; each has a value, and the place that gave it.
  uint32_t field_count = 0;
  const Value* const* values = nullptr;
  const Location* origins = nullptr;

  /// Whether it derives from the class, directly or not. False when there is no such class.
  bool is_a(std::string_view class_name) const;
  bool is_a(const Record& base) const;
  /// Every class that it derives from, bases before the classes that derive from them.
  std::span<const Record* const> superclasses() const;
  std::span<const Record* const> direct_superclasses() const;

  std::vector<std::string_view> field_names() const;
  /// Null when there is no such field.
  const Value* find(std::string_view field) const;
  /// The field exists and is not `?`.
  bool is_set(std::string_view field) const;

  /// Any value, even `?`.
  const Value& get(std::string_view field) const;
  bool get_bit(std::string_view field) const;
  /// Of a bit, an int or known bits.
  int64_t get_int(std::string_view field) const;
  /// Of a string or code.
  std::string_view get_string(std::string_view field) const;
  const Record& get_def(std::string_view field) const;
  /// A value of kind Dag.
  const Value& get_dag(std::string_view field) const;
  /// Least significant first.
  std::vector<Bit> get_bits(std::string_view field) const;
  Values get_list(std::string_view field) const;
  std::vector<const Record*> get_defs(std::string_view field) const;
  std::vector<int64_t> get_ints(std::string_view field) const;
  std::vector<std::string_view> get_strings(std::string_view field) const;

  /// These give the fallback, or null, for a field that is missing or `?`.
  bool bit_or(std::string_view field, bool fallback) const;
  int64_t int_or(std::string_view field, int64_t fallback) const;
  std::string_view string_or(std::string_view field, std::string_view fallback = {}) const;
  const Record* find_def(std::string_view field) const;

  /// The outermost `defm`, or else the `def`: the line that made this record and no other like it.
  Place place() const;
  /// Where the field was last given a value; the record's own location when there is no such field.
  Location field_location(std::string_view field) const;

  /// At the outermost `defm` or the `def`, with a note for each step of the instantiation.
  Diagnostic diagnose(std::string message, Severity severity = Severity::Error) const;
  /// The same, with a note where the field was set if that is another line.
  Diagnostic diagnose_field(std::string_view field, std::string message, Severity severity = Severity::Error) const;
  [[noreturn]] void fail(std::string message) const;
  [[noreturn]] void fail_field(std::string_view field, std::string message) const;
};

struct ReadOptions {
  std::vector<std::string> include_directories;
  /// Names defined for the preprocessor.
  std::vector<std::string> macros;
};

/// Moving it moves no record.
class Records {
 public:
  /// Reads a file ("-" is standard input) and all that it includes. Throws InputError.
  static Records read(const std::string& path, const ReadOptions& options = {});
  static Records parse(SourceFile source, const ReadOptions& options = {});

  Records(Records&&) noexcept;
  Records& operator=(Records&&) noexcept;
  ~Records();

  /// In the order of their definition.
  std::span<const Record* const> defs() const;
  std::span<const Record* const> classes() const;
  /// The defs that derive from the class, in the order of their definition; none when there is no such class.
  std::vector<const Record*> derived_from(std::string_view class_name) const;
  const Record* find_def(std::string_view name) const;
  const Record* find_class(std::string_view name) const;
  /// Throws InputError, with the nearest name, when there is none.
  const Record& def(std::string_view name) const;

  /// The files read, the root first, as found on the include path.
  std::vector<std::string_view> files() const;
  /// What is legal but probably not meant: template arguments that are never used.
  std::vector<Diagnostic> warnings() const;
  Place place(Location location) const;
  Diagnostic diagnose(Location location, std::string message, Severity severity = Severity::Error) const;

  const Database& database() const { return *database_; }

 private:
  explicit Records(std::unique_ptr<Database> database);

  std::unique_ptr<Database> database_;
};

}  // namespace lockstep::tblgen
