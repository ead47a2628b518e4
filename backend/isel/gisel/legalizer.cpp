#include "backend/isel/gisel/legalizer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "backend/isel/gisel/passes.hpp"
#include "backend/isel/prepare/library.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::isel::gisel {
namespace {

enum class Action : uint8_t { Legal, WidenScalar, NarrowScalar, Lower, Library };

/// The legaliser's rules. What they call legal, the patterns in the description must cover.
Action action_for(const Legalizer& legalizer, const Operation& operation) {
  if (operation.type.is_vector()) return Action::Legal;
  const bool has_wide_type = is_wide(operation.type) || is_wide(operation.input_type);
  if (needs_library(operation.opcode, operation.type, operation.input_type)) return Action::Library;
  switch (operation.opcode) {
    using enum Generic;
    case UAddOverflows:
    case SAddOverflows:
    case USubOverflows:
    case SSubOverflows:
    case UMulOverflows:
    case SMulOverflows:
    case UAddSat:
    case SAddSat:
    case USubSat:
    case SSubSat:
    case FunnelLeft: return Action::Lower;
    case FunnelRight:
      return is_legal(operation.type) && legalizer.known_amount(operation[2]) ? Action::Legal : Action::Lower;
    case SMin:
    case SMax:
    case UMin:
    case UMax:
    case Abs:
      if (has_wide_type) return Action::Lower;
      break;
    case Bitcast:
      if (operation.type == operation.input_type) return Action::Lower;
      break;
    default: break;
  }
  if (has_wide_type) return Action::NarrowScalar;
  return is_legal(operation.type) && is_legal(operation.input_type) ? Action::Legal : Action::WidenScalar;
}

/// Most instructions are of a few kinds that are legal at every width that a register has.
bool is_plainly_legal(const mir::Function& function, mir::InstructionId id) {
  const Generic operation = as_generic(function.instructions[id].opcode);
  if (!is_leaf(operation) && operation != Generic::Load && operation != Generic::Store && operation != Generic::Add &&
      operation != Generic::Branch) {
    return false;
  }
  return std::ranges::all_of(function.operands(id), [&](const mir::Operand& operand) {
    return !operand.is_virtual() || function.registers[operand.reg()].type == i64 ||
           function.registers[operand.reg()].type == i32;
  });
}

}  // namespace

void Legalizer::run() {
  std::vector<mir::InstructionId> instructions;
  for (const mir::BlockId next : mir::order_blocks(function()).blocks) {
    block = next;
    instructions = function().blocks[block].instructions;
    function().blocks[block].instructions.clear();
    for (const mir::InstructionId id : instructions) {
      origin = function().instructions[id].origin;
      insert(id);
    }
  }
  complete_phis();
}

void Legalizer::insert(mir::InstructionId id) {
  const tables::Opcode opcode = function().instructions[id].opcode;
  if (opcode == Generic::Phi) return split_phi(id);
  if (!is_generic(opcode) || opcode == Generic::Arguments || is_plainly_legal(function(), id)) return keep(id);

  const Operation operation = read(id);
  if (opcode == Generic::Merge && is_wide(operation.type)) {
    Registers merged;
    for (const mir::Operand& input : function().operands(id).subspan(1)) merged.push_back(input.reg());
    return replace(operation.result, merged);
  }
  switch (action_for(*this, operation)) {
    case Action::Legal: return keep(id);
    case Action::WidenScalar:
      note(Rewrite::Widen, operation);
      return replace(operation.result, std::array{widen_scalar(*this, operation)});
    case Action::NarrowScalar:
      note(Rewrite::Narrow, operation);
      return replace(operation.result, narrow_scalar(*this, operation));
    case Action::Lower:
      note(Rewrite::Lower, operation);
      return replace(operation.result, parts(lower(*this, operation)));
    case Action::Library:
      note(Rewrite::Library, operation);
      return replace(operation.result, parts(lower_to_library(*this, operation)));
  }
}

Operation Legalizer::read(mir::InstructionId id) const {
  Operation operation{.opcode = as_generic(function().instructions[id].opcode),
                      .memory = function().instructions[id].memory};
  for (const mir::Operand& operand : function().operands(id)) {
    if (operand.is_virtual_def()) {
      operation.result = operand.reg();
      operation.type = type_of(operand.reg());
    } else if (operation.input_count < operation.inputs.size()) {
      operation.inputs[operation.input_count++] = operand;
    }
  }
  if (operation.inputs[0].is_virtual()) operation.input_type = type_of(operation[0]);
  return operation;
}

void Legalizer::note(Rewrite action, const Operation& operation) const {
  context_.note({action, operation.opcode, operation.result ? operation.type : operation.input_type, origin});
}

void Legalizer::keep(mir::InstructionId id) {
  for (mir::Operand& operand : function().operands(id)) {
    if (operand.is_virtual_use()) operand.index = part(operand.reg()).index;
  }
  append(id);
}

void Legalizer::replace(Register value, std::span<const Register> legal_parts) {
  if (!value) return;
  const uint32_t first = part_pool_.size();
  for (const Register legal : legal_parts) part_pool_.push_back(part(legal));
  if (value.index >= first_parts_.size()) first_parts_.resize(function().registers.size(), unreplaced);
  first_parts_[value] = first;
}

Register Legalizer::part(Register value, size_t index) const {
  const bool is_replaced = value.index < first_parts_.size() && first_parts_[value] != unreplaced;
  return is_replaced ? part_pool_[first_parts_[value] + index] : value;
}

Registers Legalizer::parts(Register value) const {
  Registers all(part_count(type_of(value)));
  for (size_t index = 0; index < all.size(); ++index) all[index] = part(value, index);
  return all;
}

Register Legalizer::top_part(Register value, Generic extension) {
  const unsigned index = part_count(type_of(value)) - 1;
  const unsigned width = type_of(value).bits - 64 * index;
  const Register top = part(value, index);
  if (width == type_of(top).bits || extension == Generic::AnyExt) return top;
  const bool is_signed = extension == Generic::SExt;
  if (const std::optional<int64_t> known = constant_of(top)) {
    return constant(type_of(top), is_signed ? sign_extend(*known, width) : *known & low_mask(width));
  }
  if (active_bits(top) <= (is_signed ? width - 1 : width)) return top;
  return is_signed ? build(Generic::SExtInReg, type_of(top), {top, mir::Operand::immediate(width)})
                   : binary(Generic::And, top, low_mask(width));
}

std::optional<uint64_t> Legalizer::known_amount(Register value) const {
  for (size_t index = 1; index < part_count(type_of(value)); ++index) {
    if (constant_of(part(value, index)) != 0) return {};
  }
  const std::optional<int64_t> low = constant_of(part(value));
  return low ? std::optional(*low & low_mask(type_of(value).bits)) : std::nullopt;
}

Register Legalizer::load_bytes(ValueType type, Register address, int64_t first, mir::MemoryAccess access) {
  const auto low_bytes = std::bit_floor(access.bytes);
  const Generic load = 8 * low_bytes == type.bits ? Generic::Load : Generic::ZExtLoad;
  const Register low = build(load, type, {offset(address, first)}, {low_bytes, access.is_ordered});
  access.bytes -= low_bytes;
  if (access.bytes == 0) return low;
  return binary(Generic::Or, low,
                binary(Generic::Shl, load_bytes(type, address, first + low_bytes, access), 8 * low_bytes));
}

void Legalizer::store_bytes(Register value, Register address, int64_t first, mir::MemoryAccess access) {
  const auto low_bytes = std::bit_floor(access.bytes);
  // The rules store bytes, halves and words from 32-bit values.
  const Register stored = low_bytes == 8 ? value : resize(value, i32, Generic::AnyExt);
  perform(Generic::Store, {stored, offset(address, first)}, {low_bytes, access.is_ordered});
  access.bytes -= low_bytes;
  if (access.bytes != 0) store_bytes(binary(Generic::LShr, value, 8 * low_bytes), address, first + low_bytes, access);
}

// An input may be defined later in the walk, so each new phi keeps the old inputs until the walk is over.
void Legalizer::split_phi(mir::InstructionId id) {
  const Register result = function().operands(id).front().reg();
  if (is_legal(type_of(result))) {
    phis_.push_back({id, 0});
    return append(id);
  }
  context_.note({Rewrite::SplitPhi, Generic::Phi, type_of(result), origin});
  std::vector<mir::Operand> operands(function().operands(id).begin(), function().operands(id).end());
  Registers results;
  for (size_t index = 0; index < part_count(type_of(result)); ++index) {
    results.push_back(add_register(register_type(type_of(result))));
    operands.front() = mir::Operand::def(results.back());
    phis_.push_back({function().create(function().instructions[id], operands), index});
    append(phis_.back().id);
  }
  replace(result, results);
}

void Legalizer::complete_phis() {
  for (const auto& [id, index] : phis_) {
    for (mir::Operand& operand : function().operands(id)) {
      if (operand.is_virtual_use()) operand.index = part(operand.reg(), index).index;
    }
  }
}

void legalize(const Context& context, mir::Function& function) { Legalizer(context, function).run(); }

}  // namespace lockstep::isel::gisel
