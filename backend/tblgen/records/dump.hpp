#pragma once

#include <functional>
#include <string_view>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// Takes the output piece by piece; a large target's is never whole in memory.
using Writer = std::function<void(std::string_view)>;

/// What `llvm-tblgen --print-records` prints.
void print_records(const Records& records, const Writer& write);

/// What `llvm-tblgen --dump-json` prints: version 1 of its format, on one line, with keys in order.
void dump_json(const Records& records, const Writer& write);

}  // namespace lockstep::tblgen
