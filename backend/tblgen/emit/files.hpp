#pragma once

#include <string>
#include <string_view>

#include "backend/tblgen/records/dump.hpp"

namespace lockstep::tblgen {

enum class Rewrite : uint8_t { Always, IfChanged };

/// Writes what `produce` gives, whole or not at all. A file that is not rewritten keeps its time. Throws InputError.
void write_output(const std::string& path, Rewrite rewrite, const std::function<void(const Writer&)>& produce);

/// A Makefile rule that makes `target` depend on every file that the description includes.
std::string dependency_rule(std::string_view target, const Records& records);

}  // namespace lockstep::tblgen
