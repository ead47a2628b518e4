#pragma once

#include <span>
#include <vector>

#include "backend/regalloc/moves.hpp"
#include "backend/regalloc/registers.hpp"

namespace lockstep::regalloc {

/// What the registers hold where each block starts and ends, and the moves that make the two agree on every edge.
class Edges {
 public:
  Edges(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file,
        const mir::BlockOrder& order, Liveness& liveness, Registers& registers);

  /// Fills the registers as the block will find them. A phi that gets no register is spilled.
  void enter(mir::BlockId block);
  void leave(mir::BlockId block);
  /// Once every block has its final instructions, but for its phis: replaces those with moves, splitting edges.
  void resolve(Mover& mover);

 private:
  struct Holding {
    mir::VirtualRegister reg;
    Unit unit;
  };
  struct Boundary {
    /// In holdings_.
    uint32_t entry = 0;
    uint32_t entry_end = 0;
    uint32_t exit = 0;
    uint32_t exit_end = 0;
    bool is_left = false;
  };
  /// A value that may start a block in a register.
  struct Candidate {
    mir::VirtualRegister reg;
    /// Where it, or its input, is at the end of the model predecessor.
    Unit unit;
    bool is_phi;
    uint64_t distance;
  };
  struct Split {
    mir::BlockId from;
    mir::BlockId to;
    mir::BlockId middle;
  };

  std::span<const Holding> entry_of(mir::BlockId block) const;
  std::span<const Holding> exit_of(mir::BlockId block) const;
  std::span<const mir::InstructionId> phis_of(mir::BlockId block) const;
  void record();
  void load(std::span<const Holding> holdings);
  void unload(std::span<const Holding> holdings);

  void inherit(mir::BlockId block);
  void gather_candidates(mir::BlockId block);
  void place_candidates(mir::BlockId block);

  void resolve_into(mir::BlockId block, Mover& mover);
  bool ends_in_lone_jump(mir::BlockId block) const;
  void insert_on_edge(mir::BlockId from, mir::BlockId to);
  void redirect(std::span<const Split> splits, IdVector<mir::BlockId, mir::BlockId>& replacement);

  mir::Function& function_;
  const tables::TargetTables& tables_;
  const RegisterFile& file_;
  const mir::BlockOrder& order_;
  Liveness& liveness_;
  Registers& registers_;
  IdVector<mir::BlockId, Boundary> boundaries_;
  std::vector<Holding> holdings_;
  /// Both are blank between uses.
  IdVector<mir::VirtualRegister, Unit> loaded_;
  IdVector<mir::VirtualRegister, uint32_t> votes_;
  IdVector<mir::BlockId, uint32_t> predecessor_number_;
  std::vector<Candidate> candidates_;
  std::vector<Move> phi_moves_;
  std::vector<Move> moves_;
  std::vector<mir::InstructionId> code_;
  std::vector<Split> splits_;
};

}  // namespace lockstep::regalloc
