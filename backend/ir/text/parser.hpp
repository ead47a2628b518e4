#pragma once

#include <string>

#include "backend/ir/module.hpp"
#include "backend/support/source.hpp"

namespace lockstep::ir {

/// Reads and verifies IR text. Throws InputError.
Module parse_module(SourceFile source);

/// The same for a file, or for standard input if the path is "-". Bitcode goes through llvm-dis.
Module read_module(const std::string& path);

/// Whether it names little-endian, 64-bit AArch64 with ELF's conventions, or is empty.
bool is_supported_triple(std::string_view triple);

}  // namespace lockstep::ir
