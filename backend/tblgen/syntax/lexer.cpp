#include "backend/tblgen/syntax/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include "backend/tblgen/syntax/limits.hpp"

namespace lockstep::tblgen {
namespace {

bool is_hexadecimal_digit(char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; }
bool is_binary_digit(char c) { return c == '0' || c == '1'; }

Token number(const Cursor& start, TokenKind kind, std::string_view digits, int base) {
  const bool negative = *start.position == '-';
  uint64_t magnitude = 0;
  if (std::from_chars(digits.begin(), digits.end(), magnitude, base).ec != std::errc() ||
      (negative && magnitude > uint64_t{1} << 63)) {
    start.fail("this number does not fit in 64 bits");
  }
  return {kind, start.location(), digits, static_cast<int64_t>(negative ? 0 - magnitude : magnitude)};
}

// A name may start with digits, so `0x1f` is a number and `0xy` and `8bit` are names.
Token scan_number_or_name(Cursor& cursor) {
  const Cursor start = cursor;
  if (cursor.at('0', 'x') && is_hexadecimal_digit(cursor.position[2])) {
    cursor.position += 2;
    return number(start, TokenKind::Integer, cursor.take_while(is_hexadecimal_digit), 16);
  }
  if (cursor.at('0', 'b') && is_binary_digit(cursor.position[2])) {
    cursor.position += 2;
    return number(start, TokenKind::BinaryInteger, cursor.take_while(is_binary_digit), 2);
  }
  const std::string_view digits = cursor.take_while(is_digit);
  if (!is_word_start(*cursor.position)) return number(start, TokenKind::Integer, digits, 10);
  cursor = start;
  return {TokenKind::Identifier, start.location(), cursor.take_while(is_word_part)};
}

Token scan_sign(Cursor& cursor) {
  const Cursor start = cursor;
  ++cursor.position;
  if (is_digit(*cursor.position)) return number(start, TokenKind::Integer, cursor.take_while(is_digit), 10);
  return {*start.position == '-' ? TokenKind::Minus : TokenKind::Plus, start.location()};
}

Token scan_string(Cursor& cursor) {
  const Cursor start = cursor;
  for (++cursor.position; *cursor.position != '"'; ++cursor.position) {
    if (*cursor.position == '\n' || cursor.at_end()) start.fail("this string is not closed on its line");
    if (*cursor.position != '\\') continue;
    ++cursor.position;
    if (std::string_view("\\'\"tn").find(*cursor.position) == std::string_view::npos) {
      cursor.fail(R"(unknown escape; a string may hold \\, \', \", \t and \n)");
    }
  }
  return {TokenKind::String, start.location(), {start.position + 1, cursor.position++}};
}

Token scan_code(Cursor& cursor) {
  const Location location = cursor.location();
  const std::string_view text = cursor.rest().substr(2);
  const size_t length = text.find("}]");
  if (length == std::string_view::npos) cursor.fail("this code block is never closed with '}]'");
  cursor.position += length + 4;
  return {TokenKind::Code, location, text.substr(0, length)};
}

Token scan_marked_name(Cursor& cursor, TokenKind kind) {
  const Location location = cursor.location();
  if (!is_word_start(cursor.position[1])) cursor.fail(fmt::format("expected a name after '{}'", *cursor.position));
  ++cursor.position;
  return {kind, location, cursor.take_while(is_word_part)};
}

TokenKind punctuation_at(const Cursor& cursor) {
  switch (*cursor.position) {
    case '[': return TokenKind::LeftSquare;
    case ']': return TokenKind::RightSquare;
    case '{': return TokenKind::LeftBrace;
    case '}': return TokenKind::RightBrace;
    case '(': return TokenKind::LeftParenthesis;
    case ')': return TokenKind::RightParenthesis;
    case '<': return TokenKind::Less;
    case '>': return TokenKind::Greater;
    case ':': return TokenKind::Colon;
    case ';': return TokenKind::Semicolon;
    case ',': return TokenKind::Comma;
    case '.': return cursor.rest().starts_with("...") ? TokenKind::Ellipsis : TokenKind::Dot;
    case '=': return TokenKind::Equal;
    case '?': return TokenKind::Question;
    case '#': return TokenKind::Paste;
    default: break;
  }
  const auto byte = static_cast<unsigned char>(*cursor.position);
  cursor.fail(std::isprint(byte) != 0 ? fmt::format("unexpected character '{}'", *cursor.position)
                                      : fmt::format("unexpected byte {:#04x}", byte));
}

Token scan(Cursor& cursor) {
  const Location location = cursor.location();
  const char first = *cursor.position;
  if (is_word_start(first)) {
    const std::string_view word = cursor.take_while(is_word_part);
    return {classify_word(word), location, word};
  }
  if (is_digit(first)) return scan_number_or_name(cursor);
  if (first == '-' || first == '+') return scan_sign(cursor);
  if (first == '"') return scan_string(cursor);
  if (first == '$') return scan_marked_name(cursor, TokenKind::VariableName);
  if (first == '!') return scan_marked_name(cursor, TokenKind::Bang);
  if (cursor.at('[', '{')) return scan_code(cursor);
  if (cursor.at_end()) return {TokenKind::End, location};
  const TokenKind kind = punctuation_at(cursor);
  cursor.position += kind == TokenKind::Ellipsis ? 3 : 1;
  return {kind, location};
}

bool is_file(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent);
}

// Empty when it is nowhere.
std::string find_include(const std::string& name, std::span<const std::string> directories) {
  if (is_file(name)) return name;
  for (const std::filesystem::path directory : directories) {
    if (is_file(directory / name)) return directory / name;
  }
  return {};
}

std::string include_remedy(const std::string& name, const std::filesystem::path& includer) {
  for (auto folder = includer.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_file(folder / name)) return fmt::format("add -I {}", folder.string());
  }
  return "name the folder that holds it with -I";
}

}  // namespace

Lexer::Lexer(Sources& sources, SourceFile root, std::span<const std::string> include_directories,
             std::span<const std::string> macros)
    : sources_(sources), include_directories_(include_directories), macros_(macros.begin(), macros.end()) {
  for (const std::string& macro : macros) {
    if (!is_word_start(macro[0]) || !std::ranges::all_of(macro, is_word_part)) {
      throw InputError(fmt::format("'{}' is not a macro name; -D takes a name and no value", macro));
    }
  }
  open(std::move(root));
}

void Lexer::open(SourceFile source) {
  open_files_.push_back({{&sources_, &sources_.add(std::move(source))}, Preprocessor(macros_)});
  at_line_start_ = true;
}

void Lexer::include(const Token& name) {
  if (name.kind != TokenKind::String) sources_.fail(name.location, "expected a file name in quotes after 'include'");
  std::string wanted;
  append_unescaped(wanted, name.text);
  const std::string path = find_include(wanted, include_directories_);
  if (path.empty()) {
    const std::string remedy = include_remedy(wanted, open_files_.back().cursor.file->source.name());
    sources_.fail(name.location, fmt::format("cannot find the include file '{}'; {}", wanted, remedy));
  }
  // A file may include itself under a guard, so a cycle is an error only once it fails to end.
  if (open_files_.size() == limits::include_depth) {
    const bool cycle =
        std::ranges::any_of(open_files_, [&](const OpenFile& file) { return file.cursor.file->source.name() == path; });
    sources_.fail(name.location, cycle
                                     ? fmt::format("include cycle: '{}' includes itself; guard it with #ifndef", wanted)
                                     : fmt::format("includes are nested past the limit of {}", limits::include_depth));
  }
  if (sources_.files().size() > limits::includes) {
    sources_.fail(name.location, fmt::format("the number of includes is past the limit of {}", limits::includes));
  }
  open(SourceFile::read(path == "-" ? "./-" : path));
}

Token Lexer::next_in_file() {
  auto& [cursor, preprocessor] = open_files_.back();
  while (true) {
    cursor.skip_blanks();
    if (*cursor.position == '\n') {
      ++cursor.position;
      at_line_start_ = true;
    } else if (*cursor.position != '#' || !at_line_start_ || !preprocessor.obey(cursor)) {
      at_line_start_ = false;
      return scan(cursor);
    }
  }
}

Token Lexer::next() {
  while (true) {
    const Token token = next_in_file();
    if (token.kind == TokenKind::Include) {
      include(next_in_file());
      continue;
    }
    if (token.kind != TokenKind::End) return token;
    open_files_.back().preprocessor.finish(open_files_.back().cursor);
    if (open_files_.size() == 1) return token;
    open_files_.pop_back();
  }
}

}  // namespace lockstep::tblgen
