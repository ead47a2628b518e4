#pragma once

// The steps of build_instruction_set, in the order that it takes them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {

void build_registers(Model& model);
void build_subtarget(Model& model);

struct ValueName {
  std::string text;
  int32_t value = 0;
  /// Of two for one value, only the first is printed.
  bool printable = true;
  friend bool operator==(const ValueName&, const ValueName&) = default;
};

/// The names that each set of CodecRow::names can be read under, of which codec_names keeps only those printed.
struct NameSet {
  tables::Range printed;
  bool are_registers = false;
  std::vector<ValueName> readable;
};

/// Makes each operand's codec when it is first asked for.
class CodecBuilder {
 public:
  explicit CodecBuilder(Model& model) : model_(model) {}

  tables::CodecId codec(const Record& operand);
  const std::vector<NameSet>& name_sets() const { return name_sets_; }

 private:
  void describe_register(const Record& operand, tables::CodecRow& row);
  void describe_number(const Record& operand, tables::CodecRow& row);
  void describe_composite(const Record& operand, tables::CodecRow& row);
  tables::Range add_names(NameSet set);

  Model& model_;
  std::vector<NameSet> name_sets_;
};

void build_instructions(Model& model, CodecBuilder& codecs);
void build_syntaxes(Model& model, CodecBuilder& codecs);

/// Makes decoder_roots, decoder_nodes and decoder_candidates from the instruction rows.
void build_decoder(Model& model);

/// Gives each instruction the Semantics record that names it.
void build_semantics(Model& model);

/// The bits that are one in a field such as SoftFail; none if there is no such field.
uint32_t mask_field(const Record& record, std::string_view field);

/// Whether the decoder can give this instruction.
bool is_real(const Record& instruction, const tables::InstructionRow& row);

/// Whether the description is written on our core classes. One that is written on LLVM's leaves its operands to C++,
/// and may exceed limits that ours must keep: the tables then hold as much of it as they can.
inline bool has_codecs(const Records& records) { return records.find_class("Codec") != nullptr; }

}  // namespace lockstep::tblgen
