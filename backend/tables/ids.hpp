#pragma once

#include <cstdint>

#include "backend/support/id.hpp"

namespace lockstep::tables {

// Rows of TargetTables. The numbers depend on the description, so C++ finds the ones it needs by name at load time.
using Opcode = Id<struct OpcodeTag, uint16_t>;
using Register = Id<struct RegisterTag, uint16_t>;
using RegisterClass = Id<struct RegisterClassTag, uint16_t>;
using Bank = Id<struct BankTag, uint8_t>;
using RuleId = Id<struct RuleTag, uint16_t>;

}  // namespace lockstep::tables
