#pragma once

#include <string_view>

#include "backend/support/source.hpp"

namespace lockstep::ir {

bool is_bitcode(std::string_view bytes);

/// The text that the newest llvm-dis on the PATH makes of a file. Throws InputError.
SourceFile disassemble_bitcode(const SourceFile& bitcode);

}  // namespace lockstep::ir
