#pragma once

#include <regex.h>

#include <string>
#include <string_view>

namespace lockstep::tblgen {

/// A POSIX extended regular expression, as `!match`, `!instances` and `instregex` take.
class RegularExpression {
 public:
  explicit RegularExpression(const std::string& text)
      : is_valid_(regcomp(&compiled_, text.c_str(), REG_EXTENDED | REG_NOSUB) == 0) {}
  RegularExpression(const RegularExpression&) = delete;
  RegularExpression& operator=(const RegularExpression&) = delete;
  ~RegularExpression() {
    if (is_valid_) regfree(&compiled_);
  }

  bool is_valid() const { return is_valid_; }
  /// Anywhere in the text.
  bool matches(std::string_view text) const {
    return regexec(&compiled_, std::string(text).c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t compiled_{};
  bool is_valid_;
};

}  // namespace lockstep::tblgen
