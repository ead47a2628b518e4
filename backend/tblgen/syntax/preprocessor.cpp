#include "backend/tblgen/syntax/preprocessor.hpp"

#include <fmt/core.h>

namespace lockstep::tblgen {
namespace {

bool ends_directive_name(const Cursor& cursor) {
  return is_blank(*cursor.position) || *cursor.position == '\n' || cursor.at_end() || cursor.at('/', '/') ||
         cursor.at('/', '*');
}

std::string_view read_macro_name(Cursor& cursor, std::string_view directive) {
  cursor.take_while(is_blank);
  if (!is_word_start(*cursor.position)) cursor.fail(fmt::format("expected a macro name after #{}", directive));
  return cursor.take_while(is_word_part);
}

}  // namespace

bool Preprocessor::enabled() const {
  return regions_.empty() ||
         (regions_.back().enclosing_enabled && regions_.back().condition != regions_.back().in_else);
}

bool Preprocessor::read_directive(Cursor& cursor) {
  if (*cursor.position != '#') return false;
  Cursor after = cursor;
  ++after.position;
  const std::string_view name = after.take_while(is_word_part);
  if (!ends_directive_name(after)) return false;

  if (name == "ifdef" || name == "ifndef") {
    const bool defined = macros_->contains(read_macro_name(after, name));
    regions_.push_back({cursor.location(), enabled(), defined == (name == "ifdef")});
  } else if (name == "define" && enabled()) {
    macros_->emplace(read_macro_name(after, name));
  } else if (name != "else" && name != "endif") {
    return false;
  } else if (regions_.empty()) {
    cursor.fail(fmt::format("#{} has no #ifdef or #ifndef before it in this file", name));
  } else if (name == "endif") {
    regions_.pop_back();
  } else if (Region& region = regions_.back(); region.in_else) {
    cursor.sources->fail(cursor.location(), "a second #else for one condition", region.directive, "the first is here");
  } else {
    region.in_else = true;
    region.directive = cursor.location();
  }

  after.skip_blanks();
  if (*after.position != '\n' && !after.at_end()) after.fail(fmt::format("only a comment may follow #{}", name));
  cursor = after;
  return true;
}

bool Preprocessor::obey(Cursor& cursor) {
  if (!read_directive(cursor)) return false;
  while (!enabled() && !cursor.at_end()) {
    ++cursor.position;
    cursor.skip_blanks();
    if (!read_directive(cursor)) cursor.skip_line();
  }
  return true;
}

void Preprocessor::finish(const Cursor& cursor) const {
  if (regions_.empty()) return;
  cursor.sources->fail(cursor.location(), "the file ends without an #endif", regions_.back().directive,
                       "this region is still open");
}

}  // namespace lockstep::tblgen
