#pragma once

#include "backend/mc/assembler/assembler.hpp"

namespace lockstep::mc {

/// Decodes a text of byte values, as llvm-mc does: "0x28 0xa8 0x00 0x11", with optional commas, square brackets round
/// whole instructions, and comments after '#'. With `bare_hexadecimal`, it is pairs of digits: "28a80011".
Assembled disassemble(const SourceFile& source, const InstructionSet& set, Streamer& out, bool bare_hexadecimal);

}  // namespace lockstep::mc
