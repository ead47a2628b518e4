#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/mir/block_order.hpp"
#include "backend/regalloc/register_file.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::regalloc {

/// Counts through the blocks in order. A block has one position for its phis, one for each other instruction, and a
/// last one at which the phis of its successors read their inputs.
using Position = uint32_t;

struct Value {
  mir::BlockId block;
  Position defined = 0;
  /// It is dead at every position after this one.
  Position end = 0;
  /// In Liveness::uses, in order.
  uint32_t first_use = 0;
  uint32_t use_count = 0;
  /// The instruction that computes it from nothing, if there is one.
  mir::InstructionId recipe;
  /// The phi that most often reads it, as far as we can tell.
  mir::VirtualRegister feeds;
  /// A register in which the calling convention wants it.
  Unit wanted_in = no_unit;
  bool crosses_call = false;
  /// It is stored to its slot where it is defined, so from then on a register that holds it may be taken at any time.
  bool is_spilled = false;
};

struct BlockSpan {
  Position start = 0;
  Position end = 0;
  /// Without its phis. A live value is missing only if the list was full, and then it is spilled.
  std::vector<mir::VirtualRegister> live_in;
};

struct Liveness {
  IdVector<mir::VirtualRegister, Value> values;
  IdVector<mir::BlockId, BlockSpan> blocks;
  std::vector<Position> uses;
  /// For each position, the number of calls before it.
  std::vector<uint32_t> calls_before;

  std::span<const Position> uses_of(mir::VirtualRegister reg) const {
    return {uses.data() + values[reg].first_use, values[reg].use_count};
  }
  /// Strictly between.
  bool has_call_between(Position from, Position to) const {
    return from < to && calls_before[to] != calls_before[from + 1];
  }
};

/// Lists at most `capacity` live values for a block, which keeps time and memory linear.
Liveness compute_liveness(const mir::Function& function, const mir::BlockOrder& order,
                          const tables::TargetTables& tables, const RegisterFile& file, size_t capacity);

}  // namespace lockstep::regalloc
