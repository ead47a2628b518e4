#pragma once

#include <span>
#include <string>
#include <vector>

#include "backend/ir/module.hpp"
#include "backend/ir/text/dialect.hpp"

namespace lockstep::ir {

/// Spells a module's types, constants, attributes and names. It remembers which globals and groups it has mentioned.
class ValuePrinter {
 public:
  /// The names of a function's values. Those without a name of their own, or with one that is taken, are numbered.
  struct Locals {
    std::vector<std::string> parameters;
    IdVector<BlockId, std::string> blocks;
    IdVector<InstructionId, std::string> instructions;
  };

  /// The names of the bitcasts that typed pointers need start with this.
  static constexpr std::string_view cast_prefix = ".cast.";

  /// With a `suffix` for the names of definitions, attributes are spelled in place and not in groups.
  explicit ValuePrinter(const Module& module, Dialect dialect = {}, std::string_view suffix = {});

  const Module& module() const { return module_; }
  Dialect dialect() const { return dialect_; }
  const std::string& type(TypeId id);
  const std::string& global_name(GlobalId id) const { return global_names_[id]; }
  bool was_mentioned(GlobalId id) const { return was_mentioned_[id]; }
  /// Its name, which then counts as mentioned.
  const std::string& mention(GlobalId id);
  Locals name_locals(const Function& function) const;

  /// Each of these appends to `out`. All but the constants start with a space, unless there is nothing to say.
  void constant(std::string& out, ConstantId id);
  void typed_constant(std::string& out, ConstantId id);
  void attributes(std::string& out, AttributesId id);
  void group_reference(std::string& out, AttributesId id);
  void attachments(std::string& out, AttachmentsId id, std::string_view separator) const;
  /// The definitions of the groups that were referred to.
  void groups(std::string& out);

 private:
  void address(std::string& out, const Constant& value);
  void aggregate(std::string& out, ConstantId id);
  void expression(std::string& out, ConstantId id);

  const Module& module_;
  Dialect dialect_;
  bool has_groups_;
  IdVector<TypeId, std::string> types_;
  IdVector<GlobalId, std::string> global_names_;
  IdVector<GlobalId, bool> was_mentioned_;
  IdVector<GlobalId, IdVector<BlockId, std::string>> addressed_block_names_;
  std::vector<AttributesId> groups_;
  IdVector<AttributesId, uint32_t> group_numbers_;
};

/// Appends one instruction, without indentation or a line break.
void print_instruction(std::string& out, ValuePrinter& printer, const Function& function,
                       const ValuePrinter::Locals& locals, InstructionId id);

}  // namespace lockstep::ir
