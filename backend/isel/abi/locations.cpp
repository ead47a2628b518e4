#include "backend/isel/abi/locations.hpp"

#include <algorithm>

#include "backend/isel/prepare/unsupported.hpp"

namespace lockstep::isel {
namespace {

constexpr size_t register_count = Target::argument_register_count;
constexpr uint64_t slot_bytes = 8;
constexpr uint64_t stack_alignment_limit = 16;

Generic extension_of(ValueType scalar, const ir::Attributes& attributes) {
  if (attributes.has(ir::Attribute::SignExt)) return Generic::SExt;
  // A bool is a byte that holds 0 or 1, whether or not the attribute says so.
  return attributes.has(ir::Attribute::ZeroExt) || scalar == i1 ? Generic::ZExt : Generic::AnyExt;
}

/// The one type of the members of an array that goes wholly in registers or wholly on the stack.
std::optional<ValueType> block_member(const ir::Types& types, ir::TypeId type) {
  if (types.kind(type) != ir::TypeKind::Array) return {};
  std::optional<ValueType> member;
  bool is_uniform = true;
  for_each_scalar(types, type, [&](ValueType scalar, uint64_t) {
    is_uniform = is_uniform && member.value_or(scalar) == scalar;
    member = scalar;
  });
  return is_uniform && member && register_type(*member) != i32 ? member : std::nullopt;
}

ir::InstructionId find_va_start(const ir::Function& function) {
  for (const ir::BlockId block : function.layout) {
    for (const ir::InstructionId id : function[block].instructions) {
      if (function[id].intrinsic() == ir::Intrinsic::VaStart) return id;
    }
  }
  return {};
}

}  // namespace

mir::SlotId Location::add_slot(mir::Function& function, mir::Slot::Kind kind) const {
  return function.slots.add({kind, access().bytes, access().bytes, stack_offset});
}

Locations Locations::of_parameters(const Target& target, const ir::Module& module, const ir::Function& function) {
  Locations locations(target, Kind::Arguments);
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    locations.add(module, function.parameters[index].type, module[module[function.signature].parameter(index)]);
  }
  return locations;
}

Locations Locations::of_arguments(const Target& target, const ir::Module& module, const ir::Function& caller,
                                  ir::InstructionId call) {
  const ir::Signature& signature = module[caller[call].signature()];
  const std::span<const ir::Value> operands = caller.operands(call);
  const ir::GlobalId callee = module.global_of(operands.front());
  const ir::Signature& declared =
      callee && module[callee].function ? module[module[module[callee].function].signature] : signature;
  Locations locations(target, Kind::Arguments);
  for (size_t index = 0; index + 1 < operands.size(); ++index) {
    // What the call does not say of an argument, a declaration of the same type may.
    const bool is_silent = signature.parameter(index) == ir::no_attributes && declared.type == signature.type;
    locations.add(module, module.type_of(caller, operands[index + 1]),
                  module[(is_silent ? declared : signature).parameter(index)]);
  }
  return locations;
}

Locations Locations::of_result(const Target& target, const ir::Module& module, ir::SignatureId signature) {
  Locations locations(target, Kind::Results);
  locations.add(module, module.types.result(module[signature].type), module[module[signature].result]);
  return locations;
}

void Locations::add(const ir::Module& module, ir::TypeId type, const ir::Attributes& attributes) {
  if (attributes.sret) {
    locations_.push_back({.scalar = scalars_++, .scalar_type = i64, .reg = target_.indirect_result});
    return;
  }
  const std::optional<ValueType> member = block_member(module.types, type);
  if (!member) {
    for_each_scalar(module.types, type,
                    [&](ValueType scalar, uint64_t) { add(scalar, extension_of(scalar, attributes)); });
    return;
  }
  const uint64_t count = module.types.scalar_count(type);
  size_t& next = member->is_float() ? next_float_ : next_integer_;
  if (next + count * part_count(*member) > register_count) {
    next = register_count;
    const uint64_t wanted = attributes.stack_alignment != 0 ? attributes.stack_alignment : module.types.alignment(type);
    stack_bytes_ = align_up(stack_bytes_, std::clamp(wanted, slot_bytes, stack_alignment_limit));
  }
  for (uint64_t index = 0; index < count; ++index) place(*member, Generic::AnyExt, 1);
}

void Locations::add(ValueType scalar, Generic extension) {
  if (is_wide(scalar) && kind_ == Kind::Arguments) next_integer_ = align_up(next_integer_, 2);
  place(scalar, extension, scalar.bits > 64 ? stack_alignment_limit : slot_bytes);
}

void Locations::place(ValueType scalar, Generic extension, uint64_t stack_alignment) {
  size_t& next = scalar.is_float() ? next_float_ : next_integer_;
  for (unsigned part = 0; part < part_count(scalar); ++part) {
    Location location{scalars_, part, scalar, extension};
    if (next < register_count) {
      location.reg = (scalar.is_float() ? target_.float_registers : target_.integer_registers)[next++];
    } else {
      location.stack_offset = align_up(stack_bytes_, part == 0 ? stack_alignment : slot_bytes);
      stack_bytes_ = location.stack_offset + location.access().bytes;
    }
    locations_.push_back(location);
  }
  ++scalars_;
}

std::optional<mir::Operand> direct_callee(const ir::Module& module, ir::Value callee) {
  const ir::GlobalId global = module.global_of(callee);
  if (!global || module[global].kind == ir::GlobalKind::Variable) return {};
  return mir::Operand{.kind = mir::Operand::Kind::Global, .index = global.index};
}

bool returns_twice(const ir::Module& module, const ir::Function& caller, ir::InstructionId call) {
  const auto says_so = [&](ir::SignatureId signature) {
    return module[module[signature].function].has(ir::Attribute::ReturnsTwice);
  };
  const ir::GlobalId callee = module.global_of(caller.operands(call).front());
  return says_so(caller[call].signature()) ||
         (callee && module[callee].function && says_so(module[module[callee].function].signature));
}

VariadicFrame VariadicFrame::lay_out(const Target& target, const ir::Module& module, const ir::Function& source,
                                     const Locations& named, mir::Function& function) {
  VariadicFrame frame;
  const ir::InstructionId start = find_va_start(source);
  if (!start) return frame;
  if (!module.types.is_variadic(module[source.signature].type)) {
    refuse(module, source[start].position, "llvm.va_start in a function that is not variadic");
  }

  // The va_list is {__stack, __gr_top, __vr_top, __gr_offs, __vr_offs}: each offset counts up to zero from below a top.
  frame.fields.push_back(
      {0, i64, function.slots.add({mir::Slot::Kind::Incoming, slot_bytes, slot_bytes, named.stack_bytes()})});
  const auto save = [&](std::span<const tables::Register> unnamed, ValueType type, int64_t top_field,
                        int64_t offset_field) {
    const int64_t step = type.bits / 8;
    const int64_t bytes = step * std::ssize(unnamed);
    // va_arg rounds an offset up to find an even register, so the top is as aligned as a pair.
    const int64_t top = align_up(std::max<int64_t>(bytes, 1), stack_alignment_limit);
    const mir::SlotId slot =
        function.slots.add({.size = static_cast<uint64_t>(top), .alignment = stack_alignment_limit});
    int64_t offset = top - bytes;
    for (const tables::Register reg : unnamed)
      frame.saves.push_back({reg, type, slot, std::exchange(offset, offset + step)});
    frame.fields.push_back({top_field, i64, slot, top});
    frame.fields.push_back({offset_field, i32, {}, -bytes});
  };
  save(std::span(target.integer_registers).subspan(named.integer_registers_used()), i64, 8, 24);
  save(std::span(target.float_registers).subspan(named.float_registers_used()), f128, 16, 28);
  return frame;
}

}  // namespace lockstep::isel
