#pragma once

#include <string>
#include <vector>

#include "backend/ir/initializer.hpp"
#include "backend/mc/object/streamer.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::aarch64 {

/// How code finds an address, in the small code model.
enum class Access : uint8_t { Direct, GlobalOffsetTable, LocalExec, InitialExec };

/// A larger offset could leave the range that the code model promises for the symbol itself.
constexpr int64_t max_folded_offset = int64_t{1} << 20;

/// What a module's globals are called in the output, where they go, and how they are reached.
class Symbols {
 public:
  Symbols(const ir::Module& module, bool is_position_independent, mc::Streamer& streamer);

  /// Of a Global, Library or BlockAddress operand.
  Access access(const mir::Operand& operand) const;
  mc::SymbolId of(ir::GlobalId global);
  mc::SymbolId of(ir::Label label);
  /// The blocks of a function whose addresses are constants of the module.
  std::vector<ir::BlockId> addressed_blocks(ir::GlobalId function) const;

  /// Whether this module's output defines it.
  bool is_emitted(ir::GlobalId global) const;
  /// Switches to the section of this name or, for a member of a comdat group, to one of its own.
  void enter_section(const std::string& name, ir::GlobalId owner);
  /// Gives a symbol its binding, visibility and type.
  void describe(ir::GlobalId global, mc::SymbolType type);
  /// The same for those that have been referred to but are defined elsewhere.
  void describe_references();

 private:
  const ir::Module& module_;
  bool is_position_independent_;
  mc::Streamer& streamer_;
  IdVector<ir::GlobalId, mc::SymbolId> symbols_;
  /// Sorted.
  std::vector<std::pair<ir::GlobalId, ir::BlockId>> addressed_blocks_;
};

}  // namespace lockstep::aarch64
