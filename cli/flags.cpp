#include "cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "backend/support/diagnostic.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::cli {
namespace {

// CLI11 wraps a negative number around, and reads a leading zero as octal.
uint64_t parse_number(const std::string& names, std::string_view text) {
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* last = text.data() + text.size();
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data() + (hexadecimal ? 2 : 0), last, value, hexadecimal ? 16 : 10);
  if (error != std::errc() || end != last) {
    throw CLI::ValidationError(names, fmt::format("'{}' is not a number from 0 to 2^64 - 1", text));
  }
  return value;
}

uint64_t parse_duration(const std::string& names, std::string_view text) {
  constexpr std::string_view units = "smhd";
  constexpr std::array<double, 4> unit_seconds = {1, 60, 3600, 86400};
  constexpr double year_seconds = 366 * 86400;
  const CLI::ValidationError refusal(
      names, fmt::format("'{}' is not a time above zero and up to a year, such as 90s, 10m, 8h or 1h30m", text));
  double seconds = 0;
  for (const char *next = text.data(), *last = next + text.size(); next != last;) {
    double amount = 0;
    const auto [end, error] = std::from_chars(next, last, amount, std::chars_format::fixed);
    const bool is_bare = end == last && next == text.data();
    const size_t unit = end == last ? units.size() : units.find(static_cast<char>(std::tolower(*end)));
    if (error != std::errc() || amount < 0 || (!is_bare && unit >= units.size())) throw CLI::ValidationError(refusal);
    seconds += is_bare ? amount : amount * unit_seconds[unit];
    next = is_bare ? end : end + 1;
  }
  if (!(seconds >= 0.001 && seconds <= year_seconds)) throw CLI::ValidationError(refusal);
  return static_cast<uint64_t>(seconds * 1000);
}

CLI::Option* add_repeated(CLI::App& app, const std::string& names, std::vector<std::string>& values,
                          const std::string& help) {
  return app.add_option(names, values, help)->allow_extra_args(!names.starts_with('-'));
}

/// LLVM's tools take one dash or two before any flag, and '=' before any value, even an empty one.
void append_respelled(const CLI::App& app, const std::string& argument, std::vector<std::string>& arguments) {
  const size_t dashes = std::min(argument.find_first_not_of('-'), argument.size());
  const std::string text = argument.substr(dashes);
  const std::string name = text.substr(0, text.find('='));
  const auto is_flag = [&](const std::string& flag) {
    return (dashes == 1 || dashes == 2) && app.get_option_no_throw(flag) != nullptr;
  };
  const bool is_level = name.size() == 2 && std::isdigit(static_cast<unsigned char>(name[1])) != 0;
  if (is_flag("--" + name)) {
    arguments.push_back("--" + (text == name + '=' ? name : text));
    if (text == name + '=') arguments.emplace_back();
  } else if ((name.size() == 1 || is_level) && is_flag('-' + name.substr(0, 1))) {
    arguments.push_back('-' + name);
    if (text != name) arguments.push_back(text.substr(name.size() + 1));
  } else {
    arguments.push_back(argument);
  }
}

std::string advice(const CLI::App& app) {
  for (const std::string& extra : app.remaining()) {
    if (!extra.starts_with('-')) continue;
    const size_t dashes = std::min(extra.find_first_not_of('-'), extra.size());
    const std::string typed = extra.substr(dashes, extra.find('=') - dashes);
    NearestName nearest(typed);
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) nearest.offer(name);
    }
    if (!nearest.best().empty()) return fmt::format("did you mean '--{}'?", nearest.best());
  }
  return fmt::format("see '{} --help'", app.get_name());
}

}  // namespace

Flags::Flags(std::string_view command, std::string_view summary, std::span<char* const> arguments)
    : app_(std::make_unique<CLI::App>(std::string(summary), fmt::format("lockstep {}", command))),
      arguments_(arguments) {}

Flags::~Flags() = default;

void Flags::add(const std::string& names, bool& value, const std::string& help) { app_->add_flag(names, value, help); }

void Flags::add(const std::string& names, std::string& value, const std::string& help) {
  CLI::Option* option = app_->add_option(names, value, help)->default_str(value);
  if (option->nonpositional()) option->take_last();
}

void Flags::add(const std::string& names, uint64_t& value, const std::string& help) {
  const auto store = [names, &value](const std::string& text) { value = parse_number(names, text); };
  app_->add_option_function<std::string>(names, store, help)->type_name("N")->take_last();
}

void Flags::add_duration(const std::string& names, uint64_t& milliseconds, const std::string& help) {
  const auto store = [names, &milliseconds](const std::string& text) { milliseconds = parse_duration(names, text); };
  app_->add_option_function<std::string>(names, store, help)->type_name("TIME")->take_last();
}

void Flags::add(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  add_repeated(*app_, names, values, help);
}

void Flags::add_list(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  add_repeated(*app_, names, values, help)->delimiter(',');
}

void Flags::add_choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help) {
  app_->add_option(names, value, help)->default_str(value)->check(CLI::IsMember(choices))->take_last();
}

void Flags::require(const std::string& name) { app_->get_option(name)->required(); }

void Flags::add_examples(const std::string& examples) { app_->footer("Examples:\n" + examples); }

void Flags::parse() {
  std::vector<std::string> arguments;
  for (const char* argument : arguments_) append_respelled(*app_, argument, arguments);
  std::ranges::reverse(arguments);
  try {
    app_->parse(arguments);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app_->help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    const Diagnostic hint{.severity = Severity::Note, .message = advice(*app_)};
    throw InputError({.message = error.what(), .file = app_->get_name(), .notes = {hint}});
  }
}

bool Flags::given(const std::string& name) const { return app_->count(name) != 0; }

}  // namespace lockstep::cli
