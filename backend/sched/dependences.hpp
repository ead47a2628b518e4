#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::sched {

/// Nodes are numbered by their place in the region, and every dependence leads to a later one.
struct Dependence {
  enum class Kind : uint8_t { True, Anti, Output, Memory };
  uint16_t from = 0;
  uint16_t to = 0;
  Kind kind = Kind::True;
  uint8_t latency = 0;
};

/// Finds what must stay in order within regions of a function in SSA form. Virtual registers give true dependences;
/// the implicit registers, such as the flags, give anti and output ones too.
class DependenceFinder {
 public:
  DependenceFinder(const mir::Function& function, const tables::TargetTables& tables,
                   const tables::MachineModelRow& model);

  /// In the order of `to`, and valid until the next call. Memory costs the square of the region's size.
  std::span<const Dependence> find(std::span<const mir::InstructionId> region);

 private:
  static constexpr uint16_t no_node = 0xffff;

  struct Writer {
    uint16_t node = no_node;
    uint8_t latency = 0;
  };
  struct ImplicitRegister {
    tables::Register reg;
    Writer writer;
    std::vector<uint16_t> readers;
  };
  struct Access {
    uint16_t node;
    bool is_store;
    bool is_ordered;
    /// Zero unless the address is known to be `base + offset`.
    uint8_t bytes;
    mir::Operand base;
    int64_t offset;
  };

  ImplicitRegister& implicit(tables::Register reg);
  void add_registers(uint16_t node, mir::InstructionId id);
  void add_memory(uint16_t node, mir::InstructionId id);
  bool conflict(const Access& first, const Access& second) const;

  const mir::Function& function_;
  const tables::TargetTables& tables_;
  const tables::MachineModelRow& model_;
  /// Blank between regions.
  IdVector<mir::VirtualRegister, Writer> writers_;
  std::vector<ImplicitRegister> implicit_;
  std::vector<Access> accesses_;
  std::vector<Dependence> dependences_;
};

}  // namespace lockstep::sched
