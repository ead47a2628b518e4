#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace lockstep::cli {

/// Thrown by `Flags::parse` once it has printed the help.
struct HelpShown : std::exception {};

/// One command's flags. It keeps CLI11, which is slow to compile, in one file.
///
/// `names` is spelled as for CLI11: "-o,--output", or a bare word for a positional argument. A long flag may be given
/// with one dash, as LLVM's tools allow. A variable keeps its value when its flag is absent.
class Flags {
 public:
  Flags(std::string_view command, std::string_view summary, std::span<char* const> arguments);
  ~Flags();

  /// Takes `--name`, `--name=0|1` and `--name=false|true`.
  void add(const std::string& names, bool& value, const std::string& help);
  void add(const std::string& names, std::string& value, const std::string& help);
  void add(const std::string& names, uint64_t& value, const std::string& help);
  /// Takes "90", "0.5s", "10m", "1h30m" or "2d": from a millisecond to a year.
  void add_duration(const std::string& names, uint64_t& milliseconds, const std::string& help);
  /// A flag that may be repeated, or any number of positional arguments.
  void add(const std::string& names, std::vector<std::string>& values, const std::string& help);
  /// Like a repeated flag, and each value is split at commas.
  void add_list(const std::string& names, std::vector<std::string>& values, const std::string& help);
  void add_choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
                  const std::string& help);
  void require(const std::string& name);
  /// Shown at the end of the help.
  void add_examples(const std::string& examples);

  /// Throws InputError or HelpShown.
  void parse();
  bool given(const std::string& name) const;

 private:
  std::unique_ptr<CLI::App> app_;
  std::span<char* const> arguments_;
};

}  // namespace lockstep::cli
