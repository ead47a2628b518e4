#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "backend/mc/lexer.hpp"
#include "backend/support/interner.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::mc {

/// What the assembler must know of a target beyond its tables. Every name is given in lower case.
struct Dialect {
  /// The features of an architecture in `.arch` or a processor in `.cpu`; nothing if the name is malformed.
  std::optional<tables::FeatureSet> (*architecture)(const tables::TargetTables& tables, std::string_view name);
  tables::FeatureSet (*processor)(const tables::TargetTables& tables, std::string_view name);
  /// The features after an extension such as "crc" or "nofp".
  tables::FeatureSet (*extend)(const tables::TargetTables& tables, tables::FeatureSet features, std::string_view name);

  /// How many bytes `mnemonic destination, =value` loads; 0 if there is no such form.
  unsigned (*literal_bytes)(std::string_view mnemonic, std::string_view destination);
  /// One instruction that does the same with no literal; empty if there is none.
  std::string (*move_literal)(std::string_view mnemonic, std::string_view destination, uint64_t value);

  /// Rewrites a spelling that only GNU as takes, in an instruction that did not parse. False if there is none.
  /// `spellings` keeps any new text.
  bool (*respell)(std::span<Token> tokens, Interner& spellings);
  /// Whether a relocation operator fixes the instruction's shift, so that none may be written.
  bool (*implies_shift)(std::string_view modifier);

  /// DWARF's numbers for the registers that describe the frame at a function's entry.
  uint8_t stack_pointer_column;
  uint8_t return_address_column;
};

}  // namespace lockstep::mc
