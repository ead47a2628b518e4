#pragma once

#include <optional>
#include <string>
#include <vector>

#include "oracle/interpreter/routine.hpp"

namespace lockstep::oracle::interpreter {

/// The state of a run. Guest calls push frames on its own stack, never on the host's.
class Machine {
 public:
  Machine(const ir::Module& module, InterpreterOptions options);

  const ir::Module& module() const { return module_; }
  Memory& memory() { return memory_; }
  Image& image() { return image_; }

  // execute.cpp
  /// Starts a run from the initial memory.
  void reset();
  /// Runs a function to its end, within the current run. `arguments` are the cells of its parameters.
  Interpretation run(ir::FunctionId function, std::span<const Cell> arguments);
  /// The chosen bits of a cell that decides what happens next. Poison and undef are undefined behaviour there.
  uint64_t decide(const Cell& cell, std::string_view what) {
    if (cell.taint != Taint::None) depend_on(cell.taint, what);
    return cell.bits;
  }
  void depend_on(Taint taint, std::string_view what);
  /// Counts work that takes time in proportion to a size.
  void spend(uint64_t bytes);
  void print(std::string_view text);

  // access.cpp
  const Byte* readable(const Cell& pointer, uint64_t size, uint64_t alignment = 1);
  Byte* writable(const Cell& pointer, uint64_t size, uint64_t alignment = 1);
  Cell load(const Cell& pointer, unsigned width);
  void store(const Cell& pointer, unsigned width, const Cell& value);
  void copy(const Cell& to, const Cell& from, uint64_t size, bool may_overlap);
  void fill(const Cell& to, const Cell& byte, uint64_t size);

  // calls.cpp
  void set_jump(const Cell& buffer);
  void long_jump(const Cell& buffer, const Cell& value);

 private:
  struct Frame {
    const Routine* routine = nullptr;
    /// The call that it waits at.
    const Step* step = nullptr;
    size_t first_register = 0;
    size_t first_allocation = 0;
    /// Below this lie its arguments, which llvm.stackrestore cannot release.
    size_t stack_floor = 0;
    /// Tells it from the frames that were at the same depth before.
    uint64_t serial = 0;
    /// A va_list, as va_start gives it.
    Provenance variable_arguments = 0;
  };
  struct JumpTarget {
    size_t depth;
    uint64_t serial;
    const Step* step;
    size_t allocation_count;
    friend bool operator==(const JumpTarget&, const JumpTarget&) = default;
  };

  const Cell* cells(const Slot& slot) const { return (slot.is_constant ? constants_ : frame_cells_) + slot.first; }
  const Cell& cell(size_t index) const { return *cells(step_->operands[index]); }
  Operand operand(size_t index) const { return {cells(step_->operands[index]), step_->operands[index].width}; }
  Cell* result() const { return frame_cells_ + step_->result.first; }
  const ir::Instruction& instruction() const { return *step_->instruction; }
  std::span<const ir::Value> values() const { return frames_.back().routine->function->operands(instruction()); }

  Shape shape(ir::TypeId type) const { return shape_of(module_.types, type); }

  // execute.cpp
  void execute();
  void compute();
  void execute_other();
  void jump(const Slot& target);
  void switch_on_value();
  void jump_indirectly();
  void select();
  void freeze();
  void element_address();
  void access_member();
  void apply_float_flags();
  void trace(const Step& step);
  void locate(Interpretation& interpretation) const;
  void conclude(Interpretation& interpretation, ir::TypeId type);

  // access.cpp
  Object& find_accessed(const Cell& pointer, uint64_t size, uint64_t alignment, std::string_view access);
  Object& allocate_on_stack(uint64_t size, uint64_t alignment);
  void release_stack(size_t count);
  void allocate();
  void load();
  void store();
  void read_modify_write();
  void compare_exchange();

  // constraints.cpp
  void constrain(Cell* value, ir::TypeId type, ir::AttributesId id);
  void constrain_loaded();
  void require_defined(const Cell* value, ir::TypeId type);

  // calls.cpp
  const Routine& routine(ir::FunctionId function);
  void call();
  void gather_arguments();
  ir::FunctionId find_callee();
  void enter(ir::FunctionId function);
  void leave();
  void finish_call();
  void resume();
  void run_inline_assembly(ir::ConstantId assembly);

  // intrinsics.cpp
  void run_intrinsic();
  void compute_intrinsic();
  void compute_intrinsic(std::span<const Argument> arguments, unsigned width, unsigned second_width, Cell* target);
  void run_query();
  void load_relative();
  void mark_lifetime(bool is_alive);

  // vectors.cpp
  void execute_on_vectors();
  void for_each_lane(void (Machine::*execute_scalar)());
  std::pair<unsigned, Taint> lane_index(size_t operand_number) const;
  void extract_lane();
  void insert_lane();
  void shuffle();
  void compute_intrinsic_by_lanes();
  void reduce();
  void reduce_partly();
  std::pair<unsigned, Taint> find_active_lane(const Argument& mask, bool is_last) const;
  void count_inactive_lanes();
  void extract_last_active();

  // varargs.cpp
  Provenance save_variable_arguments(size_t named_count);

  const ir::Module& module_;
  InterpreterOptions options_;
  Memory memory_;
  Image image_;
  IdVector<ir::FunctionId, std::optional<Routine>> routines_;

  std::vector<Frame> frames_;
  std::vector<Cell> registers_;
  std::vector<Provenance> allocations_;
  std::vector<JumpTarget> jump_targets_;
  /// The step that is running, the one after it, and the cells of their frame.
  const Step* step_ = nullptr;
  const Step* next_ = nullptr;
  Cell* frame_cells_ = nullptr;
  const Cell* constants_ = nullptr;

  /// Stands in for a step on vectors while one of its lanes runs.
  Step lane_step_;
  std::vector<Slot> lane_operands_;
  /// Values on their way into a call, out of one, or along an edge.
  std::vector<Cell> passing_;
  std::vector<Argument> arguments_;
  uint64_t steps_ = 0;
  std::string output_;
  /// The first place where the path depended on a choice.
  std::optional<Interpretation> divergence_;
};

}  // namespace lockstep::oracle::interpreter
