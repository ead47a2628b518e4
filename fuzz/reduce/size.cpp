#include "fuzz/reduce/size.hpp"

#include <algorithm>
#include <set>

#include "fuzz/reduce/surgery.hpp"

namespace lockstep::fuzz {
namespace {

using ir::Opcode;

size_t strangeness(const ir::Types& types, ir::TypeId type) {
  constexpr size_t narrow = 2;
  constexpr size_t odd = 100;
  constexpr size_t wide = 1'000;
  constexpr size_t vector = 100'000;
  const unsigned width = types.width(type);
  if (types.is_vector(type)) return vector * types.count(type) + strangeness(types, types.element(type));
  if (width <= 1 || type == ir::type::ptr) return 0;
  if (width > 64) return width == 128 ? wide : wide + width;
  if (width < 8 || !std::has_single_bit(width)) return odd + width;
  return width == 32 ? 1 : width == 64 ? narrow + 1 : narrow;
}

size_t count_digits(const ir::Module& module, ir::ConstantId id) {
  const ir::ConstantKind kind = module[id].kind;
  if (kind == ir::ConstantKind::Integer) return fuzz::count_digits(module.bits(id));
  if (kind == ir::ConstantKind::Float) return module.bits(id).population();
  const std::span<const ir::ConstantId> elements = module.constants.elements(id);
  size_t digits = kind == ir::ConstantKind::Zero ? 0 : 1;
  for (const ir::ConstantId element : std::set(elements.begin(), elements.end()))
    digits += 1 + count_digits(module, element);
  return digits;
}

bool is_plainest(const ir::Instruction& instruction) {
  if (instruction.opcode == Opcode::ICmp) return instruction.predicate() == ir::Predicate::Eq;
  if (instruction.opcode == Opcode::FCmp) return instruction.predicate() == ir::Predicate::FOeq;
  return instruction.opcode == Opcode::Add || instruction.opcode == Opcode::FAdd;
}

size_t count_declared_details(const CaseFile& file) {
  const ir::Signature& signature = file.module[file.module[file.entry].signature];
  size_t details =
      std::ranges::count_if(signature.parameters, [](ir::AttributesId id) { return id != ir::no_attributes; });
  details += signature.result != ir::no_attributes || signature.function != ir::no_attributes ? 1 : 0;
  for (const ir::Global& global : file.module.globals) {
    if (!global.initializer) continue;
    details += file.module[global.initializer].kind == ir::ConstantKind::Zero ? 1 : 2;
    const bool is_plain = global.linkage == ir::Linkage::External && global.visibility == ir::Visibility::Default &&
                          global.thread_local_mode == ir::ThreadLocal::No;
    details += is_plain ? 0 : 1;
  }
  return details;
}

/// Whether it is the shift that brings a high word of a wide value down to be returned.
bool picks_returned_word(const ir::Module& module, const ir::Function& function, ir::InstructionId id) {
  const std::optional<int64_t> amount = module.signed_value(function.operands(id)[1]);
  if (!amount || *amount == 0 || *amount % 64 != 0) return false;
  const std::vector<ir::InstructionId>& block = function[block_of(function, id)].instructions;
  return block.size() >= 3 && block.end()[-3] == id && function[block.end()[-2]].opcode == Opcode::Trunc &&
         function[block.back()].opcode == Opcode::Ret;
}

}  // namespace

bool is_glue(const ir::Module& module, const ir::Function& function, ir::InstructionId id) {
  using enum Opcode;
  const Opcode opcode = function[id].opcode;
  if (opcode == LShr) return picks_returned_word(module, function, id);
  if (opcode == Trunc || opcode == ZExt || opcode == SExt) return !module.types.is_vector(function[id].type);
  return opcode == Bitcast || opcode == ExtractValue || opcode == Ret || opcode == Br || opcode == Unreachable;
}

size_t count_digits(const ir::WideInt& number) {
  const ir::WideInt magnitude = number.is_negative() ? -number : number;
  return number.width() - magnitude.leading_zeros() + magnitude.population() + (number.is_negative() ? 1 : 0);
}

Size measure(const CaseFile& file) {
  const ir::Module& module = file.module;
  // A result of two registers counts as an input more, since a case file's should fit in x0.
  const bool has_wide_result = module.types.width(module.result_type(module[file.entry])) > 64;
  Size size{.inputs = file.inputs.size() + (has_wide_result ? 1 : 0),
            .details = count_declared_details(file),
            .parameters = module[file.entry].parameters.size()};
  std::set<ir::TypeId> operation_types;
  std::set<ir::TypeId> other_types;
  for (const Site site : all_sites(module)) {
    const ir::Function& function = module[site.function];
    const ir::Instruction& instruction = function[site.instruction];
    const bool glues = is_glue(module, function, site.instruction);
    std::set<ir::TypeId>& types = glues ? other_types : operation_types;
    ++size.instructions;
    size.operations += glues ? 0 : 1;
    size.special_operations += glues || is_plainest(instruction) ? 0 : 1;
    size.details += std::popcount(instruction.flags);
    types.insert(instruction.type);
    for (const ir::Value operand : function.operands(site.instruction)) {
      types.insert(module.type_of(function, operand));
      size.details += operand.block() ? 1 : 0;
      size.constants += operand.constant() ? 1 : 0;
      size.constant_digits += operand.constant() ? count_digits(module, operand.constant()) : 0;
    }
  }
  for (const ir::TypeId type : operation_types) size.operation_types += strangeness(module.types, type);
  for (const ir::TypeId type : other_types) size.other_types += strangeness(module.types, type);
  return size;
}

}  // namespace lockstep::fuzz
