#pragma once

#include <string>
#include <string_view>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// Leaves the file, and so its time, alone if it already holds these bytes. Throws InputError.
void write_if_changed(const std::string& path, std::string_view bytes);

/// A Makefile rule that makes `target` depend on every file that the description includes.
std::string dependency_rule(std::string_view target, const Records& records);

}  // namespace lockstep::tblgen
