#pragma once

#include <span>
#include <vector>

#include "backend/sched/graph.hpp"
#include "backend/sched/memory.hpp"
#include "backend/sched/phi_order.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// Instructions of one block that may be reordered.
struct Region {
  mir::BlockId block;
  std::span<const mir::InstructionId> instructions;
  /// The last is a call, a branch or the like. It stays last, and is here so that what it reads is ready in time.
  bool is_closed = false;
  /// It is all of a block that branches to itself.
  bool is_loop = false;
};

/// Finds what must stay in order within regions of one function, before allocation or after it.
class GraphBuilder {
 public:
  /// `phis` is null where their order does not matter.
  GraphBuilder(const mir::Function& function, const Processor& processor, const Conventions& conventions,
               const Options& options, bool is_allocated, const PhiOrder* phis);

  /// Valid until the next call.
  const Graph& build(const Region& region);

 private:
  /// A register unit or, after those, a virtual register.
  using Place = uint32_t;
  static constexpr uint32_t no_read = ~uint32_t{0};

  struct PlaceState {
    NodeIndex writer = no_node;
    const tables::WriteRow* write = nullptr;
    /// The latest of its reads since that write.
    uint32_t last_read = no_read;
  };
  struct Read {
    Place place;
    NodeIndex node;
    tables::ReadRow row;
    /// No earlier node of the region wrote the place.
    bool is_exposed;
    uint32_t previous;
  };

  Place place_of(mir::VirtualRegister reg) const { return unit_count_ + reg.index; }
  template <typename Visit>
  void for_each_place(const mir::Operand& operand, const Visit& visit) const;
  void add_edge(const Edge& edge);
  void add_read(NodeIndex node, const mir::Operand& operand, tables::ReadRow row, bool is_implicit);
  void add_write(NodeIndex node, const mir::Operand& operand, const tables::WriteRow& row, bool is_implicit);
  void follow_phi_readers(NodeIndex node, const mir::Operand& result);
  void add_registers(NodeIndex node);
  void add_memory(NodeIndex node);
  void add_node(mir::InstructionId id, bool closes_region);
  void find_fusion(NodeIndex node);
  void add_carried_edges(mir::BlockId block);

  const mir::Function& function_;
  const Processor& processor_;
  const tables::TargetTables& tables_;
  const Conventions& conventions_;
  const Options& options_;
  const bool is_allocated_;
  const PhiOrder* phis_;
  /// No unit has a number as great as this.
  const uint32_t unit_count_;
  /// Blank between regions.
  std::vector<PlaceState> places_;
  std::vector<Place> written_;
  std::vector<Read> reads_;
  std::vector<bool> has_successor_;
  MemoryOrder memory_;
  Graph graph_;
};

}  // namespace lockstep::sched
