#pragma once

#include <regex.h>

#include <string>
#include <string_view>

namespace lockstep::tblgen {

/// A POSIX extended regular expression, as `!match`, `!instances` and `instregex` take.
class RegularExpression {
 public:
  explicit RegularExpression(const std::string& text);
  RegularExpression(const RegularExpression&) = delete;
  RegularExpression& operator=(const RegularExpression&) = delete;
  ~RegularExpression();

  /// Why it cannot be used; empty if it can.
  const std::string& fault() const { return fault_; }
  /// Anywhere in the text.
  bool matches(std::string_view text) const;

 private:
  regex_t compiled_{};
  std::string fault_;
};

}  // namespace lockstep::tblgen
