#pragma once

#include <cstdio>
#include <string_view>

namespace lockstep::cli {

/// Writes diagnostics or a summary. On a terminal, unless NO_COLOR is set, their labels and verdicts are coloured.
void print_coloured(std::FILE* stream, std::string_view text);

}  // namespace lockstep::cli
