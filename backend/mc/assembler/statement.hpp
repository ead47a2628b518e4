#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "backend/mc/lexer.hpp"

namespace lockstep::mc {

/// A place in any text that an assembly has read: a file, or the expansion of a macro.
using Origin = uint32_t;

/// Ends the statement; assembly goes on with the next, unless a limit was passed.
struct Fault : std::runtime_error {
  Fault(Origin place, const std::string& message, bool fatal = false)
      : std::runtime_error(message), origin(place), is_fatal(fatal) {}

  Origin origin;
  bool is_fatal;
};

std::string lowered(std::string_view text);

/// The tokens of one statement, and a cursor. Whatever expects something throws Fault if it is not there.
struct Statement {
  std::vector<Token> tokens;
  const Token* cursor = nullptr;
  /// The text that the tokens' offsets refer to, and the origin of its first byte.
  std::string_view text;
  Origin base = 0;
  /// Of the directive or mnemonic.
  Origin start = 0;

  const Token& peek() const { return *cursor; }
  const Token& take() { return at_end() ? *cursor : *cursor++; }
  bool at_end() const { return cursor->kind == TokenKind::End; }
  std::span<Token> rest() { return std::span(tokens).subspan(cursor - tokens.data()); }
  void skip_rest() { cursor = &tokens.back(); }
  Origin origin() const { return base + cursor->offset; }

  bool accept(char mark);
  void expect(char mark);
  void expect_end() const;
  /// At the cursor. A malformed token is reported as such instead.
  [[noreturn]] void fail(const std::string& message) const;

  /// A string, with its escapes worked out.
  std::string string();
  /// An identifier, or a string.
  std::string name();
  /// Like `name`, but it runs to the next comma or space, as ".note.GNU-stack" and "armv8-a+crc" do.
  std::string word();
  /// The text from one token up to, and without, another.
  std::string_view span(const Token* first, const Token* last) const;

  /// Calls `item` for each of the items that commas separate. There may be none.
  template <typename Item>
  void list(const Item& item) {
    if (at_end()) return;
    do {
      item();
    } while (accept(','));
  }
};

inline bool adjoins(const Token& left, const Token& right) { return left.offset + left.text.size() == right.offset; }

/// The bytes that a string token stands for. `origin` is the token's.
std::string unescape(std::string_view quoted, Origin origin);

}  // namespace lockstep::mc
