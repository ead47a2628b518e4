#pragma once

#include <span>
#include <vector>

#include "backend/ir/text/reader.hpp"

namespace lockstep::ir {

/// Reads the blocks of one function.
class BodyReader {
 public:
  BodyReader(Reader& reader, FunctionId id);

  void read(std::span<const Token> parameter_names);
  GlobalId global() const { return function_.global; }
  BlockId use_block(const Token& name);

 private:
  // read_body.cpp
  void read_block();
  void read_statement();
  bool skip_debug_record();
  LocalNames::Entry& define(const Token& name);
  void place(const Token& name);
  Text keep_name(const Token& name);
  Value read_value(TypeId type);
  TypeId read_operand();
  void read_block_operand();
  bool accept_comma();
  void finish();

  // read_instruction.cpp
  Opcode read_opcode();
  void read_operands();
  void read_branch();
  void read_switch();
  void read_phi();
  void read_alloca();
  void read_access(bool is_atomic);
  Atomicity read_ordering(Atomicity atomicity);
  void read_element_address();
  void read_member_access();
  void read_operation();

  // read_call.cpp
  /// False if the call is one that is dropped.
  bool read_call(TailKind tail);
  Value read_inline_assembly();
  void read_arguments();
  void skip_operand_bundles();
  void resolve_intrinsic(const Token& name);
  void resolve_lifetime_markers();

  Reader& reader_;
  Lexer& lexer_;
  Module& module_;
  FunctionId id_;
  /// Built apart from the module, whose table of functions grows when an intrinsic is declared.
  Function function_;
  BlockId block_;
  uint32_t next_number_ = 0;
  /// The names that were used before they were defined.
  std::vector<Token> early_uses_;
  bool has_expressions_ = false;
  bool has_lifetime_markers_ = false;

  // The statement being read.
  Instruction instruction_;
  std::vector<Value> operands_;
  std::vector<Attachment> attachments_;
  std::vector<TypeId> argument_types_;
  Signature signature_;
};

}  // namespace lockstep::ir
