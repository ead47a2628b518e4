#pragma once

#include "backend/isel/dag/passes.hpp"
#include "backend/isel/prepare/skeleton.hpp"

namespace lockstep::isel::dag {

/// The nodes of the IR's values, in the graph of the block that is being built. A graph knows only its own block, so
/// a value that another block uses, and every phi, also lives in virtual registers.
class BlockValues {
 public:
  BlockValues(Workspace& work, Skeleton& skeleton);

  void start_block(ir::BlockId block);
  /// Adds a node for each scalar of the value.
  void append(ir::Value value, Nodes& scalars);
  void define(ir::Value value, std::span<const NodeId> scalars);
  /// Hands the successors' phis their inputs, and returns every copy to a register that the block must make.
  Nodes& finish_block();

 private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Home {
    ir::BlockId block;
    bool is_used_elsewhere = false;
    /// In `scalars_`, while its own block is being built.
    uint32_t first_scalar = none;
    /// The registers of its parts are numbered in a row.
    uint32_t first_register = none;
  };

  Home& home(ir::Value value);
  void find_homes();
  ir::TypeId type_of(ir::Value value) const;
  uint32_t add_registers(ir::TypeId type);
  uint32_t first_register(ir::Value value);
  void copy_to_registers(std::span<const NodeId> scalars, uint32_t first);
  NodeId constant(const ScalarConstant& scalar);

  Workspace& work_;
  Skeleton& skeleton_;
  const ir::Function& source_;
  /// Of the instructions, then of the parameters.
  std::vector<Home> homes_;
  ir::BlockId block_;
  Nodes scalars_;
  Nodes copies_;
  Nodes parts_;
  std::vector<ScalarConstant> constants_;
};

}  // namespace lockstep::isel::dag
