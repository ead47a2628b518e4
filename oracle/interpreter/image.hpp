#pragma once

#include <span>
#include <vector>

#include "oracle/interpreter/cell.hpp"
#include "oracle/interpreter/lanes.hpp"

namespace lockstep::oracle::interpreter {

/// What the variables stdout and stderr hold, where the module only declares them.
constexpr uint64_t standard_output = 1;
constexpr uint64_t standard_error = 2;

constexpr uint32_t max_frame_cells = 1 << 23;

/// One scalar or vector of a value: where it lies in memory, and among the value's cells.
struct Member {
  uint64_t offset;
  uint32_t cell;
  Shape shape;
  ir::TypeId type;
};

/// One scalar of a value, or one lane of a vector in it.
struct Part {
  uint32_t cell;
  uint32_t width;
  bool is_float;
};

/// A module as it is loaded: its globals in memory, and its types and constants as cells.
class Image {
 public:
  Image(const ir::Module& module, const IdVector<ir::GlobalId, uint64_t>& addresses, Memory& memory);

  /// The type must be small enough for a value. The spans stay valid.
  std::span<const Member> members(ir::TypeId type);
  std::span<const Part> parts(ir::TypeId type);
  uint32_t cell_count(ir::TypeId type);
  Provenance object_of(ir::GlobalId global) const { return objects_[global]; }
  void evaluate(ir::ConstantId id, Cell* cells);

 private:
  void add_global(ir::GlobalId id, uint64_t address, uint64_t& free_address);
  void fill(ir::GlobalId id);
  void write(ir::ConstantId id, Byte* bytes);
  void evaluate_expression(ir::ConstantId id, Cell* cells);
  Cell address_of(const ir::Constant& constant);

  const ir::Module& module_;
  Memory& memory_;
  IdVector<ir::GlobalId, Provenance> objects_;
  IdVector<ir::ConstantId, Provenance> labels_;
  IdVector<ir::TypeId, std::vector<Member>> members_;
  IdVector<ir::TypeId, std::vector<Part>> parts_;
};

}  // namespace lockstep::oracle::interpreter
