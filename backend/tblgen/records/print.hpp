#pragma once

#include <string>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// These append what `llvm-tblgen` prints.
void print_value(std::string& text, const Value& value);
/// Without the leading `def` or `class`.
void print_record(std::string& text, const Record& record);

/// For messages: a value cut to a readable length, and the same with its type.
std::string abbreviate(const Value& value);
std::string describe(const Value& value);

}  // namespace lockstep::tblgen
