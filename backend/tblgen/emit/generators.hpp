#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tblgen {

/// One generated file. The X-macros beside the tables say which tables it holds.
struct Generator {
  /// As `llvm-tblgen` spells it, without the dash.
  std::string_view flag;
  /// The file is named <Target>Gen<file>.inc.
  std::string_view file;
  std::string_view summary;
};

inline constexpr std::array<Generator, 10> generators = {{
    {"gen-register-info", "RegisterInfo", "registers, sub-registers and register classes"},
    {"gen-register-bank", "RegisterBank", "register banks"},
    {"gen-instr-info", "InstrInfo", "instructions and operands, and the pools of strings and expressions"},
    {"gen-emitter", "MCCodeEmitter", "operand codecs and their places in the word"},
    {"gen-disassembler", "DisassemblerTables", "decoder trees"},
    {"gen-asm-writer", "AsmWriter", "the pieces that instructions are printed from"},
    {"gen-asm-matcher", "AsmMatcher", "syntaxes, aliases and the words of the assembly language"},
    {"gen-subtarget", "SubtargetInfo", "features, processors and scheduling models"},
    {"gen-global-isel", "GlobalISel", "selection rules and the GlobalISel match tables"},
    {"gen-dag-isel", "DAGISel", "the SelectionDAG matcher tables"},
}};

/// C++ that defines the generator's tables as constants; pipeline/builtin_tables.cpp shows how it is included.
std::string generate(const tables::TargetTables& tables, const Generator& generator);

/// Of every row. It is the same on every machine.
uint64_t hash_tables(const tables::TargetTables& tables);

}  // namespace lockstep::tblgen
