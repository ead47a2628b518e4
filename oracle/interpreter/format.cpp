#include <fmt/core.h>

#include <cstdio>

#include "backend/ir/names.hpp"
#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/library.hpp"

namespace lockstep::oracle::interpreter {
namespace {

constexpr int64_t max_field = 1 << 20;

class Formatter {
 public:
  Formatter(Machine& machine, std::string_view format, const NextArgument& next)
      : machine_(machine), rest_(format), next_(next) {}

  std::string run() {
    std::string text;
    while (!rest_.empty()) {
      if (accept('%') && !rest_.starts_with('%')) {
        text += convert();
      } else {
        text += rest_[0];
        rest_.remove_prefix(1);
      }
    }
    return text;
  }

 private:
  bool accept(char character) {
    if (!rest_.starts_with(character)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_all(std::string_view characters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  uint64_t next_integer(unsigned width) { return machine_.decide(next_(false, width)[0], "the output"); }

  int read_count() {
    int64_t count = 0;
    if (accept('*')) count = sign_extend(next_integer(32), 32);
    for (const char digit : take_all("0123456789")) count = std::min(count * 10 + (digit - '0'), max_field + 1);
    if (std::abs(count) > max_field) throw Stop{Outcome::OutOfFuel, "a field of printf is too wide"};
    return static_cast<int>(count);
  }

  /// The host's printf gets only flags and a conversion that were checked here, with a value of the matching type.
  template <typename Value>
  std::string print(std::string_view conversion, Value value) const {
    const std::string format = fmt::format("%{}*.*{}", flags_, conversion);
    std::string text(std::snprintf(nullptr, 0, format.c_str(), field_, precision_, value), '\0');
    std::snprintf(text.data(), text.size() + 1, format.c_str(), field_, precision_, value);
    return text;
  }

  std::string convert() {
    flags_ = take_all("-+ #0");
    field_ = read_count();
    precision_ = accept('.') ? read_count() : -1;
    const std::string_view length = take_all("hljztL");
    const char conversion = rest_.empty() ? '\0' : rest_[0];
    accept(conversion);
    const unsigned width = length.empty() ? 32 : length == "h" ? 16 : length == "hh" ? 8 : 64;
    const auto is_one_of = [&](std::string_view set) { return set.find(conversion) != std::string_view::npos; };
    if (is_one_of("diuoxX")) {
      const uint64_t bits = next_integer(std::max(width, 32U)) & low_mask(width);
      return print(fmt::format("ll{}", conversion),
                   is_one_of("di") ? sign_extend(bits, width) : static_cast<long long>(bits));
    }
    if (is_one_of("aAeEfFgG")) {
      const unsigned float_width = length == "L" ? 128 : 64;
      const std::array<Cell, 2> cells = next_(true, float_width);
      machine_.depend_on(cells[0].taint, "the output");
      const Quad value = to_quad({cells.data(), float_width});
      if (length != "L") return print({&conversion, 1}, static_cast<double>(value));
      return print(fmt::format("L{}", conversion), static_cast<long double>(value));
    }
    if (conversion == 'c' && length.empty()) return print("c", static_cast<int>(next_integer(32)));
    if (conversion == 's' && length.empty()) {
      return print("s", read_string(machine_, next_(false, 64)[0], precision_ < 0 ? ~uint64_t{0} : precision_).c_str());
    }
    if (conversion == 'p') {
      const uint64_t address = next_integer(64);
      return print("s", address == 0 ? "(nil)" : fmt::format("{:#x}", address).c_str());
    }
    throw Stop{Outcome::Unsupported, fmt::format("printf's conversion {} is not interpreted",
                                                 ir::quote(fmt::format("%{}{}", length, conversion)))};
  }

  Machine& machine_;
  std::string_view rest_;
  const NextArgument& next_;
  std::string_view flags_;
  int field_ = 0;
  int precision_ = 0;
};

}  // namespace

std::string format_text(Machine& machine, const Cell& format, const NextArgument& next) {
  return Formatter(machine, read_string(machine, format), next).run();
}

}  // namespace lockstep::oracle::interpreter
