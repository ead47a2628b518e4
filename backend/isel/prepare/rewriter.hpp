#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "backend/ir/builder.hpp"

// The parts of `prepare`.

namespace lockstep::isel {

/// One instruction that is being replaced, and the builder that writes in its place. It may add blocks.
class Rewriter : public ir::Builder {
 public:
  using Builder::Builder;

  /// Copies, since building moves the function's pools.
  ir::Instruction original;
  std::vector<ir::Value> operands;

  /// Takes up an instruction to replace.
  Rewriter& start(ir::InstructionId id);
  /// Gives the instructions from this index on the original's position and debug location.
  void inherit_place(size_t first_new);

  const ir::Types& types() const { return module().types; }
  unsigned width(ir::Value value) const { return types().width(type_of(value)); }
  ir::Value integer(ir::TypeId type, int64_t value) const { return module().integer(type, value); }
  ir::Value byte_offset(ir::Value address, ir::Value bytes);
  /// Truncates an integer, or extends it by `extension`.
  ir::Value resize(ir::Value value, ir::TypeId type, ir::Opcode extension);
  /// Between integers, pointers and floating-point numbers of one width.
  ir::Value reinterpret(ir::Value value, ir::TypeId type);
  ir::Value call_library(const std::string& name, ir::TypeId result, std::span<const ir::Value> arguments);
  ir::Value call_library(const std::string& name, ir::TypeId result, std::initializer_list<ir::Value> arguments) {
    return call_library(name, result, std::span(arguments));
  }
  /// A stack slot that lasts as long as the function.
  ir::Value temporary(ir::TypeId type);
  /// The same, but shared by all who ask for the type: it holds nothing from one instruction to the next.
  ir::Value scratch_slot(ir::TypeId type);
  [[noreturn]] void refuse(const std::string& what) const;

 private:
  std::unordered_map<ir::TypeId, ir::Value> scratch_slots_;
};

/// Nothing if the instruction stays. Otherwise its replacement, which is false where it has no result.
using Expansion = std::optional<ir::Value>;

Expansion expand_intrinsic(Rewriter& rewriter);
ir::Value expand_memory_intrinsic(Rewriter& rewriter);
Expansion expand_float_intrinsic(Rewriter& rewriter);
ir::Value expand_inline_assembly(Rewriter& rewriter);
Expansion expand_atomic(Rewriter& rewriter);
Expansion expand_switch(Rewriter& rewriter);
/// Tries each destination in turn.
ir::Value expand_indirect_branch(Rewriter& rewriter);

}  // namespace lockstep::isel
