#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "backend/tables/syntax.hpp"

namespace lockstep::tblgen {

/// One element of an AsmString.
struct AsmItem {
  tables::PieceKind kind = tables::PieceKind::Punctuation;
  /// The white space before it.
  std::string space;
  /// As written; of a variable, its name.
  std::string text;
  /// Of a variable: the "8b" of "$Vd.8b".
  std::string suffix;
};

/// An AsmString with one choice made for each optional group.
struct AsmVariant {
  std::vector<AsmItem> items;
  /// The variables of the groups that it leaves out.
  std::vector<std::string> omitted;
};

struct AsmStringError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Every variant. Of LLVM's {a|b}, only the first dialect is kept. Throws AsmStringError.
std::vector<AsmVariant> read_asm_string(std::string_view text);

}  // namespace lockstep::tblgen
