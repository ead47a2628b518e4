#pragma once

#include "backend/tblgen/records/parse/values.hpp"

namespace lockstep::tblgen {

/// Reads the parts that classes, defs and multiclasses are made of.
class BodyParser {
 public:
  BodyParser(Database& database, Tokens& tokens, Scopes& scopes, ValueParser& values)
      : database_(database), tokens_(tokens), scopes_(scopes), values_(values) {}

  /// `<int a, string b = "">`, if present. `separator` joins the owner's name to each parameter's.
  void parse_parameters(Signature& signature, std::string_view separator);
  /// `;` or `{ ... }`. `owner` is the class whose body the draft is, if any.
  void parse_body(Draft& draft, Class* owner);
  /// Each starts at its keyword.
  void parse_defvar();
  Check parse_check();
  /// After the closing brace of a body.
  void refuse_semicolon();

 private:
  void parse_field(Draft& draft, Class* owner);
  void parse_let(Draft& draft);

  Database& database_;
  Tokens& tokens_;
  Scopes& scopes_;
  ValueParser& values_;
};

}  // namespace lockstep::tblgen
