#include "backend/tblgen/emit/generators.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/tblgen/emit/origins.hpp"
#include "backend/tblgen/emit/reflect.hpp"
#include "backend/tblgen/match/listing.hpp"

namespace lockstep::tblgen {
namespace {

using namespace tables;

constexpr size_t line_width = 110;
// Larger unsigned numbers are masks and encodings far more often than they are counts.
constexpr uint64_t largest_decimal = 0xfffff;

// The description's text must not be able to end a comment, or to continue it on the next line.
std::string as_comment(std::string_view text) {
  std::string comment;
  for (const char character : text.substr(0, line_width)) {
    const bool joins_star = !comment.empty() && ((character == '/' && comment.back() == '*') ||
                                                 (character == '*' && comment.back() == '/'));
    if (joins_star) comment += ' ';
    comment += character >= ' ' && character <= '~' && character != '\\' ? character : ' ';
  }
  return comment;
}

class TablePrinter {
 public:
  explicit TablePrinter(const TargetTables& tables) : tables_(tables), origins_(tables) {}

  std::string take() { return std::move(text_); }

  void print_table(std::string_view, std::string_view name, std::span<const char> characters) {
    text_ += fmt::format("\nconstexpr std::string_view {}{{\n    \"", name);
    size_t line_start = text_.size();
    for (const char character : characters) {
      if (text_.size() - line_start >= line_width) line_start = text_.append("\"\n    \"").size();
      const bool is_plain =
          character >= ' ' && character <= '~' && character != '"' && character != '\\' && character != '?';
      text_ += is_plain ? std::string(1, character) : fmt::format("\\{:03o}", static_cast<unsigned char>(character));
    }
    text_ += fmt::format("\",\n    {}}};\n", characters.size());
  }

  /// Rows of one number share a line for as long as they share a record.
  template <typename Row>
  void print_table(std::string_view type, std::string_view name, std::span<const Row> rows) {
    text_ += fmt::format("\nconstexpr std::array<{}, {}> {}{{{{\n", type, rows.size(), name);
    for (size_t index = 0; index < rows.size();) {
      const size_t first = index;
      const size_t line_start = text_.size();
      const Origin* origin = origins_.of(rows[first]);
      text_ += ' ';
      do {
        text_ += ' ';
        print(rows[index++]);
        text_ += ',';
      } while (!std::is_aggregate_v<Row> && index < rows.size() && origins_.of(rows[index]) == origin &&
               text_.size() - line_start < line_width);
      text_.append("  // ").append(std::to_string(first));
      if constexpr (std::is_same_v<Row, MatchStep>)
        text_.append(" ").append(as_comment(describe_step(tables_, rows[first])));
      print_origin(origin);
    }
    text_ += "}};\n";
  }

 private:
  void print_origin(const Origin* origin) {
    if (origin != nullptr) text_.append(": ").append(as_comment(tables_[origin->name]));
    if (origin != nullptr && origin->line != 0)
      text_ += fmt::format(", {}:{}", as_comment(tables_[origin->file]), origin->line);
    text_ += '\n';
  }

  void print_remark(std::string_view remark) {
    if (!remark.empty()) text_.append(" /* ").append(as_comment(remark)).append(" */");
  }

  void print_signed(int64_t number) { text_ += number == INT64_MIN ? "INT64_MIN" : std::to_string(number); }

  void print_unsigned(uint64_t number) {
    text_ += number <= largest_decimal ? std::to_string(number) : fmt::format("{:#x}", number);
  }

  void print_enumerator(std::string_view name, uint64_t number) {
    for (const std::string_view prefix : {"lockstep::", "tables::"}) {
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    text_ += name.empty() ? fmt::format("numbered({})", number) : name;
  }

  template <typename IdType>
  void print_id(IdType id) {
    text_ += id ? fmt::format("numbered({})", id.index) : "{}";
    if constexpr (requires { tables_[id].origin; }) print_remark(id ? tables_.name(id) : "");
    if constexpr (std::is_same_v<IdType, WordId>) print_remark(id ? tables_[tables_[id].text] : "");
  }

  template <typename Aggregate>
  void print_members(const Aggregate& aggregate) {
    std::string_view separator;
    const auto print_member = [&](const auto& member) {
      text_ += std::exchange(separator, ", ");
      print(member);
    };
    text_ += '{';
    if constexpr (is_array<Aggregate>) {
      std::ranges::for_each(aggregate, print_member);
    } else {
      for_each_member(aggregate, print_member);
    }
    text_ += '}';
  }

  // The comment on its row gives the names.
  void print(const Origin& origin) {
    text_ += fmt::format("{{{{{}, {}}}, {{{}, {}}}, {}}}", origin.name.offset, origin.name.length, origin.file.offset,
                         origin.file.length, origin.line);
  }

  template <typename Member>
  void print(const Member& member) {
    if constexpr (std::is_same_v<Member, bool>) {
      text_ += member ? "true" : "false";
    } else if constexpr (std::is_enum_v<Member>) {
      print_enumerator(enumerator_name(member), static_cast<uint64_t>(member));
    } else if constexpr (std::is_signed_v<Member>) {
      print_signed(member);
    } else if constexpr (std::is_unsigned_v<Member>) {
      print_unsigned(member);
    } else if constexpr (is_id<Member>) {
      print_id(member);
    } else if constexpr (is_array<Member>) {
      text_ += '{';
      print_members(member);
      text_ += '}';
    } else {
      print_members(member);
      if constexpr (std::is_same_v<Member, Text>) print_remark(tables_[member]);
    }
  }

  const TargetTables& tables_;
  RowOrigins origins_;
  std::string text_;
};

/// Calls `visit(file, row type, name, rows)` on every table.
template <typename Visit>
void for_each_table(const TargetTables& tables, Visit visit) {
#define LOCKSTEP_VISIT_TABLE(Row, member, file) visit(#file, #Row, #member, tables.member);
#define LOCKSTEP_VISIT_SELECTION(Row, member, file) visit(#file, #Row, "selection_" #member, tables.selection.member);
#define LOCKSTEP_VISIT_SCHEDULING(Row, member, file) \
  visit(#file, #Row, "scheduling_" #member, tables.scheduling.member);
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_VISIT_TABLE)
  LOCKSTEP_SELECTION_TABLES(LOCKSTEP_VISIT_SELECTION)
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_VISIT_SCHEDULING)
#undef LOCKSTEP_VISIT_TABLE
#undef LOCKSTEP_VISIT_SELECTION
#undef LOCKSTEP_VISIT_SCHEDULING
}

template <typename Member>
void add_to_hash(uint64_t& hash, const Member& member) {
  if constexpr (std::is_same_v<Member, char>) {
    hash = hash_combine(hash, static_cast<unsigned char>(member));
  } else if constexpr (std::is_scalar_v<Member>) {
    hash = hash_combine(hash, static_cast<uint64_t>(member));
  } else if constexpr (is_id<Member>) {
    hash = hash_combine(hash, member.index);
  } else if constexpr (is_array<Member>) {
    for (const auto& element : member) add_to_hash(hash, element);
  } else {
    for_each_member(member, [&](const auto& part) { add_to_hash(hash, part); });
  }
}

}  // namespace

std::string generate(const TargetTables& tables, const Generator& generator) {
  TablePrinter printer(tables);
  for_each_table(tables, [&](std::string_view file, std::string_view type, std::string_view name, auto rows) {
    if (file == generator.file) printer.print_table(type, name, rows);
  });
  return fmt::format(
      "// Generated by lockstep tblgen -{}; do not edit.\n"
      "// It holds {}.\n"
      "// The row types are in backend/tables. A comment gives a row's number, its record and its source line.\n{}",
      generator.flag, generator.summary, printer.take());
}

uint64_t hash_tables(const TargetTables& tables) {
  uint64_t hash = 0;
  for_each_table(tables, [&](std::string_view, std::string_view, std::string_view, auto rows) {
    hash = hash_combine(hash, rows.size());
    for (const auto& row : rows) add_to_hash(hash, row);
  });
  return hash;
}

}  // namespace lockstep::tblgen
