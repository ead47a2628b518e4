#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::oracle {

/// For one batch given to binutils or llvm-mc, which need a fraction of a second.
constexpr unsigned tool_limit_seconds = 120;

struct Program {
  std::string path;
  std::string version;
};

/// The first of the names that is installed, and whose `--version` mentions `maker` and then a number.
std::optional<Program> find_tool(const std::vector<std::string>& names, std::string_view maker);

/// Takes the first line off the text, and gives it without the blanks around it.
std::string_view take_line(std::string_view& text);
std::string_view trim(std::string_view text);

}  // namespace lockstep::oracle
