#include "backend/isel/prepare/unsupported.hpp"

#include <fmt/core.h>

#include <ranges>

#include "backend/isel/prepare/values.hpp"

namespace lockstep::isel {
namespace {

/// The run-time library has no division or conversion that is wider, and the architecture no atomic access.
constexpr unsigned widest_library_integer = 128;
constexpr unsigned result_registers_in_a_bank = 8;
/// A value lives in registers, so every use of it makes code in proportion to its size.
constexpr uint64_t most_value_bytes = 65536;
constexpr uint64_t most_lanes = 4096;

void check_signature(const ir::Module& module, ir::Position position, const ir::Signature& signature) {
  for (const ir::AttributesId parameter : signature.parameters) {
    if (module[parameter].byval) refuse(module, position, "a byval argument");
  }
  if (signature.tail == ir::TailKind::MustTail) refuse(module, position, "a musttail call");

  const ir::TypeId result = module.types.result(signature.type);
  refuse_unsupported(module, position, result);
  if (!fits_result_registers(module.types, result)) {
    refuse(module, position, "a result that needs more than eight registers of one bank (return it through sret)");
  }
}

/// Other features only allow more instructions. These forbid what the backend does; it never touches x18.
void check_features(const ir::Module& module, ir::Position position, std::string_view features) {
  for (const auto piece : std::views::split(features, ',')) {
    const std::string_view feature(piece.begin(), piece.end());
    if (feature == "+strict-align" || (feature.starts_with("+reserve-x") && feature != "+reserve-x18")) {
      refuse(module, position, fmt::format("the target feature '{}'", feature));
    }
  }
}

void check_width(const ir::Module& module, const ir::Instruction& instruction, ir::TypeId type) {
  if (module.types.width(type) <= widest_library_integer) return;
  refuse(module, instruction.position,
         fmt::format("{} on {}, which is wider than {} bits,", keyword(instruction.opcode),
                     module.types.to_string(type), widest_library_integer));
}

void check_atomic(const ir::Module& module, const ir::Instruction& instruction, ir::TypeId type) {
  if (instruction.atomicity().ordering == ir::Ordering::NotAtomic) return;
  check_width(module, instruction, type);
  if (instruction.alignment() < module.types.store_size(type)) {
    refuse(module, instruction.position, "an atomic access that is aligned to less than its size");
  }
}

}  // namespace

void refuse(const ir::Module& module, ir::Position position, const std::string& what) {
  throw InputError(module.diagnose(position, what + " is not supported"));
}

bool fits_result_registers(const ir::Types& types, ir::TypeId result) {
  unsigned integers = 0;
  unsigned floats = 0;
  for_each_scalar(types, result,
                  [&](ValueType type, uint64_t) { (type.is_float() ? floats : integers) += part_count(type); });
  return std::max(integers, floats) <= result_registers_in_a_bank;
}

void refuse_unsupported(const ir::Module& module, ir::Position position, ir::TypeId type) {
  const ir::Types& types = module.types;
  if (types.is_sized(type) && types.size(type) > most_value_bytes) {
    refuse(module, position, fmt::format("a value of more than {} bytes (keep it in memory)", most_value_bytes));
  }
  switch (types.kind(type)) {
    case ir::TypeKind::Half:
    case ir::TypeKind::BFloat: refuse(module, position, fmt::format("a value of type {}", types.to_string(type)));
    case ir::TypeKind::Vector:
      if (types.count(type) > most_lanes)
        refuse(module, position, fmt::format("a vector of more than {} lanes", most_lanes));
      [[fallthrough]];
    case ir::TypeKind::Array: refuse_unsupported(module, position, types.element(type)); break;
    case ir::TypeKind::Struct:
      for (const ir::TypeId member : types.members(type)) {
        if (types.scalar_count(member) != 0) refuse_unsupported(module, position, member);
      }
      break;
    default: break;
  }
}

void refuse_unsupported(const ir::Module& module, const ir::Function& function) {
  const ir::Position position = module[function.global].position;
  check_signature(module, position, module[function.signature]);
  check_features(module, position, module[module[function.signature].function].string_value("target-features"));
  for (const ir::Parameter& parameter : function.parameters) refuse_unsupported(module, position, parameter.type);
}

void refuse_unsupported(const ir::Module& module, const ir::Function& function, ir::InstructionId id) {
  const ir::Instruction& instruction = function[id];
  const std::span<const ir::Value> operands = function.operands(id);
  refuse_unsupported(module, instruction.position, instruction.type);
  // Any other operand has been checked where it is defined.
  for (const ir::Value operand : operands) {
    if (operand.constant()) refuse_unsupported(module, instruction.position, module[operand.constant()].type);
  }

  const auto operand_type = [&](size_t index) { return module.type_of(function, operands[index]); };
  switch (instruction.opcode) {
    using enum ir::Opcode;
    case UDiv:
    case SDiv:
    case URem:
    case SRem:
    case FpToSi:
    case FpToUi: check_width(module, instruction, instruction.type); break;
    case SiToFp:
    case UiToFp: check_width(module, instruction, operand_type(0)); break;
    case Load:
    case AtomicRmw: check_atomic(module, instruction, instruction.type); break;
    case Store: check_atomic(module, instruction, operand_type(0)); break;
    case CmpXchg: check_atomic(module, instruction, operand_type(1)); break;
    case Call:
      if (instruction.intrinsic() != ir::Intrinsic::None) break;
      check_signature(module, instruction.position, module[instruction.signature()]);
      break;
    default: break;
  }
}

}  // namespace lockstep::isel
