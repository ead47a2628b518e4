#include "backend/tblgen/model/asm_string.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace lockstep::tblgen {
namespace {

using tables::PieceKind;

constexpr size_t max_optional_groups = 6;

bool is_digit(char character) { return character >= '0' && character <= '9'; }
bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// Reads the text once, with the optional groups chosen by the bits of `present`.
class Reader {
 public:
  Reader(std::string_view text, unsigned present) : rest_(text), present_(present) {}

  AsmVariant read() {
    while (!rest_.empty()) read_next();
    if (!open_.empty()) throw AsmStringError("a '{' is never closed; write '\\{' for the character itself");
    return std::move(variant_);
  }

  /// Whether `present` asks for a group within one that it leaves out, and so repeats another variant.
  bool is_repeat() const { return is_repeat_; }
  size_t group_count() const { return group_count_; }

 private:
  enum class Group : uint8_t { Shown, Omitted, OtherDialect };

  bool accept(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  template <typename Predicate>
  std::string take(Predicate belongs) {
    const std::string_view taken = rest_.substr(0, std::ranges::find_if_not(rest_, belongs) - rest_.begin());
    rest_.remove_prefix(taken.size());
    return std::string(taken);
  }

  bool within(Group group) const { return std::ranges::count(open_, group) != 0; }
  bool is_shown() const { return !within(Group::Omitted) && !within(Group::OtherDialect); }

  void add(PieceKind kind, std::string text, std::string suffix = "") {
    if (is_shown()) {
      variant_.items.push_back({kind, std::exchange(space_, ""), std::move(text), std::move(suffix)});
    } else if (kind == PieceKind::Variable && !within(Group::OtherDialect)) {
      variant_.omitted.push_back(std::move(text));
    }
  }

  void open_optional() {
    if (group_count_ == max_optional_groups) throw AsmStringError("there may be at most 6 optional groups");
    const bool shown = (present_ >> group_count_++ & 1) != 0;
    is_repeat_ |= shown && !is_shown();
    open_.push_back(shown ? Group::Shown : Group::Omitted);
  }

  void read_variable() {
    const bool braced = accept("{");
    std::string name = take(is_word_character);
    if (braced) take([](char character) { return character != '}'; });
    if (name.empty() || (braced && !accept("}"))) throw AsmStringError("expected $name or ${name} after '$'");
    const bool has_suffix = rest_.size() > 1 && rest_[0] == '.' && is_word_character(rest_[1]) && accept(".");
    add(PieceKind::Variable, std::move(name), has_suffix ? take(is_word_character) : "");
  }

  void read_number() {
    std::string text = accept("#") ? "#" : "";
    text += take([](char character) { return is_digit(character) || character == '.'; });
    const bool is_float = text.find('.') != std::string::npos;
    constexpr size_t max_length = 9;
    if (text.size() > max_length || (is_float && text.find_first_not_of("#0.") != std::string::npos)) {
      throw AsmStringError("a number in the text must be a small integer or 0.0");
    }
    add(is_float ? PieceKind::FloatZero : PieceKind::Integer, std::move(text));
  }

  void read_next() {
    const char next = rest_[0];
    if (next == ' ' || next == '\t') {
      const std::string space = take([](char character) { return character == ' ' || character == '\t'; });
      if (is_shown()) space_ += space;
    } else if (accept("{?")) {
      open_optional();
    } else if (accept("{")) {
      open_.push_back(Group::Shown);
    } else if (!open_.empty() && accept("|")) {
      open_.back() = Group::OtherDialect;
    } else if (!open_.empty() && accept("}")) {
      open_.pop_back();
    } else if (accept("$")) {
      read_variable();
    } else if (is_digit(next) || (next == '#' && rest_.size() > 1 && is_digit(rest_[1]))) {
      read_number();
    } else if (is_word_character(next) || next == '.') {
      add(PieceKind::Keyword, take([](char character) { return is_word_character(character) || character == '.'; }));
    } else {
      if (rest_.size() > 1) accept("\\");
      add(PieceKind::Punctuation, std::string(1, rest_[0]));
      rest_.remove_prefix(1);
    }
  }

  std::string_view rest_;
  unsigned present_;
  size_t group_count_ = 0;
  bool is_repeat_ = false;
  std::vector<Group> open_;
  std::string space_;
  AsmVariant variant_;
};

}  // namespace

std::vector<AsmVariant> read_asm_string(std::string_view text) {
  std::vector<AsmVariant> variants;
  for (unsigned present = 0, count = 1; present < count; ++present) {
    Reader reader(text, present);
    AsmVariant variant = reader.read();
    if (!reader.is_repeat()) variants.push_back(std::move(variant));
    count = 1U << reader.group_count();
  }
  return variants;
}

}  // namespace lockstep::tblgen
