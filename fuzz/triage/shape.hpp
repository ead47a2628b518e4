#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/gen/case_file.hpp"

namespace lockstep::fuzz {

/// What a program does, without its widths, constants or order. Both lists are sorted, and have no repeats.
struct Shape {
  /// Such as "sdiv" or "icmp signed".
  std::vector<std::string> operations;
  /// Such as "exact", "signext" or "odd width".
  std::vector<std::string> traits;

  bool contains(const Shape& other) const;
  /// Such as "sdiv, srem (exact)".
  std::string to_string() const;
};

/// All that the program has.
Shape shape_of(const CaseFile& file);
/// What is essential to a reduced program: its glue counts only if it has nothing else.
Shape signature_of(const CaseFile& file);

/// Whether a new signature is taken for the bug of an earlier one: one has all that the other has. Where several
/// operations meet, their types and predicates do not count.
bool is_variant(Shape one, Shape other);

/// Programs that have this shape in them may show a cause.
struct Pattern {
  /// The family of compilers and the symptom, such as "llc GlobalISel: wrong code".
  std::string context;
  Shape shape;

  std::string to_string() const;
};

std::optional<Pattern> parse_pattern(std::string_view text);

/// Whether a failure of this kind shows that the code computes the wrong thing. One bug can cause any of them.
bool is_wrong_code(std::string_view kind);
/// Ends the cause of a crash or a hang that gave no hint of its place.
constexpr std::string_view without_message = ", with no message";
/// Ends the cause of a failure that no program gives on its own.
constexpr std::string_view only_jointly = ", only in a module of several programs";
/// Whether a failure's own cause tells its bug from others, as an assertion's text does.
bool is_telling(std::string_view kind, std::string_view cause);
std::string context_of(std::string_view family, std::string_view kind, std::string_view cause);

}  // namespace lockstep::fuzz
