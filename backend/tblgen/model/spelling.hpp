#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend/tblgen/model/asm_string.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {

/// A SyntaxRow before it is compiled: see the note in tables/syntax.hpp.
struct Spelling {
  struct Variable {
    std::string name;
    tables::CodecId codec;
  };
  struct Equation {
    size_t variable = 0;
    /// Expr text.
    std::string source;
  };

  /// The instruction or the alias.
  const Record* record = nullptr;
  tables::Opcode opcode;
  std::string mnemonic;
  std::vector<AsmItem> items;
  std::vector<AsmItem> comment;
  std::vector<Variable> variables;
  std::vector<Equation> views;
  std::vector<Equation> bindings;
  /// False for one that only repeats another under a second name, such as b.cs.
  bool printable = true;

  /// The number of variables if there is none.
  size_t find(std::string_view name) const;
};

/// Every spelling that the AsmString of an instruction, or an InstAlias, stands for; the shortest first.
std::vector<Spelling> spell_instruction(Model& model, CodecBuilder& codecs, tables::Opcode opcode);
std::vector<Spelling> spell_alias(Model& model, CodecBuilder& codecs, const Record& alias);

}  // namespace lockstep::tblgen
