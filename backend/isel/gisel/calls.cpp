#include "backend/isel/gisel/calls.hpp"

namespace lockstep::isel::gisel {
namespace {

using Operands = std::vector<mir::Operand>;

/// Stores the parts that go on the stack, and adds the others to `operands`.
void send(Builder& builder, const Locations& locations, std::span<const Register> scalars, Operands& operands) {
  Register whole;
  for (const Location& location : locations) {
    if (location.part == 0)
      whole = builder.resize(scalars[location.scalar], location.extended_type(), location.extension);
    const Register part = is_wide(location.scalar_type) ? builder.build(Generic::ExtractPart, i64,
                                                                        {whole, mir::Operand::immediate(location.part)})
                                                        : whole;
    if (location.reg) {
      operands.push_back(mir::Operand::use(part, location.reg));
    } else {
      const mir::SlotId slot = location.add_slot(builder.function(), mir::Slot::Kind::Outgoing);
      builder.perform(Generic::Store, {part, builder.address_of(slot)}, location.access());
    }
  }
}

/// Adds a result to `operands` for each part that comes in a register.
void expect(Builder& builder, const Locations& locations, Operands& operands) {
  for (const Location& location : locations) {
    if (location.reg) operands.push_back(mir::Operand::def(builder.add_register(location.type()), location.reg));
  }
}

/// `next` is the first of the operands that `expect` added.
Registers receive(Builder& builder, const Locations& locations, Operands::const_iterator next) {
  Registers scalars;
  Registers parts;
  for (const Location& location : locations) {
    if (location.reg) {
      parts.push_back((next++)->reg());
    } else {
      const mir::SlotId slot = location.add_slot(builder.function(), mir::Slot::Kind::Incoming);
      parts.push_back(builder.build(Generic::Load, location.type(), {builder.address_of(slot)}, location.access()));
    }
    if (!location.is_last_part()) continue;
    scalars.push_back(is_wide(location.scalar_type)
                          ? builder.merge(location.scalar_type, parts)
                          : builder.resize(parts.front(), location.scalar_type, Generic::AnyExt));
    parts.clear();
  }
  return scalars;
}

}  // namespace

Registers receive_parameters(Builder& builder, const Locations& locations, const VariadicFrame& variadic) {
  Operands operands;
  expect(builder, locations, operands);
  size_t next_unnamed = operands.size();
  for (const VariadicFrame::Save& save : variadic.saves) {
    operands.push_back(mir::Operand::def(builder.add_register(save.type), save.reg));
  }
  builder.emit(opcode_of(Generic::Arguments), operands);
  for (const VariadicFrame::Save& save : variadic.saves) {
    const Register address = builder.offset(builder.address_of(save.slot), save.offset);
    builder.perform(Generic::Store, {operands[next_unnamed++].reg(), address}, plain_access(save.type));
  }
  return receive(builder, locations, operands.begin());
}

Registers emit_call(Builder& builder, const Target& target, const mir::Operand& callee, const Locations& arguments,
                    std::span<const Register> scalars, const Locations& results) {
  Operands operands;
  operands.reserve(2 + scalars.size());
  operands.push_back(callee);
  send(builder, arguments, scalars, operands);
  const size_t first_result = operands.size();
  expect(builder, results, operands);
  builder.emit(callee.is_virtual() ? target.call_indirect : target.call, operands);
  return receive(builder, results, operands.begin() + first_result);
}

Register call_library(Builder& builder, const Target& target, std::string_view name, ValueType result,
                      std::span<const Register> arguments) {
  Locations locations(target, Locations::Kind::Arguments);
  for (const Register argument : arguments) locations.add(builder.type_of(argument));
  Locations results(target, Locations::Kind::Results);
  results.add(result);
  return emit_call(builder, target, builder.function().library_symbol(name), locations, arguments, results).front();
}

void emit_return(Builder& builder, const Target& target, const Locations& locations,
                 std::span<const Register> scalars) {
  Operands operands;
  send(builder, locations, scalars, operands);
  builder.emit(target.return_to_caller, operands);
}

}  // namespace lockstep::isel::gisel
