#pragma once

#include <array>
#include <span>
#include <vector>

#include "backend/isel/abi/target.hpp"
#include "backend/isel/prepare/values.hpp"

namespace lockstep::isel {

/// One register's worth of an argument or a result.
struct Location {
  /// Which scalar, counting through all the arguments, and which of its parts.
  uint32_t scalar = 0;
  uint32_t part = 0;
  ValueType scalar_type;
  /// How the sender fills the parts above the scalar's own bits. A receiver relies on none of it.
  Generic extension = Generic::AnyExt;
  /// False for a part on the stack.
  tables::Register reg;
  uint32_t stack_offset = 0;

  ValueType type() const { return register_type(scalar_type); }
  /// The scalar, extended to fill its parts.
  ValueType extended_type() const {
    return is_wide(scalar_type) ? ValueType::integer(64 * part_count(scalar_type)) : type();
  }
  bool is_last_part() const { return part + 1 == part_count(scalar_type); }
  mir::MemoryAccess access() const { return plain_access(type()); }
  mir::SlotId add_slot(mir::Function& function, mir::Slot::Kind kind) const;
};

/// Stages B and C of AAPCS64's parameter passing, on arguments as clang lowers them to IR: a homogeneous aggregate is
/// an array of its members, a small structure is an integer or an array of two, and a large one is a pointer.
class Locations {
 public:
  enum class Kind : uint8_t { Arguments, Results };

  Locations(const Target& target, Kind kind) : target_(target), kind_(kind) {}
  static Locations of_parameters(const Target& target, const ir::Module& module, const ir::Function& function);
  static Locations of_arguments(const Target& target, const ir::Module& module, const ir::Function& caller,
                                ir::InstructionId call);
  static Locations of_result(const Target& target, const ir::Module& module, ir::SignatureId signature);

  void add(ValueType scalar, Generic extension = Generic::AnyExt);

  auto begin() const { return locations_.begin(); }
  auto end() const { return locations_.end(); }
  size_t integer_registers_used() const { return next_integer_; }
  size_t float_registers_used() const { return next_float_; }
  uint32_t stack_bytes() const { return align_up(stack_bytes_, 8); }

 private:
  void add(const ir::Module& module, ir::TypeId type, const ir::Attributes& attributes);
  void place(ValueType scalar, Generic extension, uint64_t stack_alignment);

  const Target& target_;
  Kind kind_;
  std::vector<Location> locations_;
  uint32_t scalars_ = 0;
  size_t next_integer_ = 0;
  size_t next_float_ = 0;
  uint32_t stack_bytes_ = 0;
};

/// The operand of a direct call, or nothing if the callee must be in a register.
std::optional<mir::Operand> direct_callee(const ir::Module& module, ir::Value callee);
bool returns_twice(const ir::Module& module, const ir::Function& caller, ir::InstructionId call);

/// What a variadic function does so that va_arg can find its unnamed arguments.
struct VariadicFrame {
  /// At entry, `reg` is stored at `offset` in `slot`.
  struct Save {
    tables::Register reg;
    ValueType type;
    mir::SlotId slot;
    int64_t offset = 0;
  };
  /// va_start stores `value`, plus the address of `slot` if there is one, at `offset` in the va_list.
  struct Field {
    int64_t offset = 0;
    ValueType type;
    mir::SlotId slot;
    int64_t value = 0;
  };

  std::vector<Save> saves;
  std::vector<Field> fields;

  /// Empty unless the function calls va_start. Throws InputError if it does and is not variadic.
  static VariadicFrame lay_out(const Target& target, const ir::Module& module, const ir::Function& source,
                               const Locations& named, mir::Function& function);
};

}  // namespace lockstep::isel
