#include "backend/tblgen/syntax/cursor.hpp"

#include <algorithm>

namespace lockstep::tblgen {
namespace {

void skip_block_comment(Cursor& cursor) {
  const Cursor start = cursor;
  size_t depth = 0;
  do {
    if (cursor.at_end()) start.fail("this comment is never closed; comments nest, so each '/*' needs its own '*/'");
    if (cursor.at('/', '*')) {
      ++depth;
      ++cursor.position;
    } else if (cursor.at('*', '/')) {
      --depth;
      ++cursor.position;
    }
    ++cursor.position;
  } while (depth != 0);
}

}  // namespace

void Cursor::skip_line() {
  const std::string_view text = rest();
  position += std::min(text.find('\n'), text.size());
}

void Cursor::skip_blanks() {
  while (true) {
    while (is_blank(*position)) ++position;
    if (at('/', '/')) skip_line();
    if (!at('/', '*')) return;
    skip_block_comment(*this);
  }
}

}  // namespace lockstep::tblgen
