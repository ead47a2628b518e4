// Edits within one instruction or signature.

#include <fmt/core.h>

#include <utility>

#include "backend/support/bits.hpp"
#include "fuzz/reduce/edits.hpp"

namespace lockstep::fuzz {
namespace {

using ir::Opcode;
using ir::Value;
using ir::WideInt;

std::vector<WideInt> simpler_numbers(const ir::Module& module, ir::ConstantId constant) {
  const ir::TypeId type = module[constant].type;
  const unsigned width = module.types.width(type);
  const WideInt one(width, 1);
  if (module.types.is_float(type)) {
    const WideInt unit = type == ir::type::f32 ? WideInt(width, 0x3f800000) : WideInt(width, 0x3ff0).shl(width - 16);
    return {WideInt(width, 0), type == ir::type::f128 ? WideInt(width, 0x3fff).shl(width - 16) : unit};
  }
  const WideInt value = module.bits(constant);
  std::vector<WideInt> numbers = {WideInt(width, 0), one, WideInt::all_ones(width), WideInt(width, 2),
                                  WideInt(width, 3)};
  if (value.is_zero()) return {};
  numbers.push_back(one.shl(value.trailing_zeros()));
  numbers.push_back(one.shl(width - 1 - value.leading_zeros()));
  for (unsigned kept = 4; kept < width; kept *= 2) {
    numbers.insert(numbers.end(), {value.zext(kept).zext(width), value.ashr(width - kept), value.lshr(kept).shl(kept)});
  }
  return numbers;
}

void propose_constants(Proposals& proposals, Site site, size_t position, ir::ConstantId constant) {
  const ir::Module& module = proposals.file.module;
  const ir::TypeId type = module[constant].type;
  const auto propose = [&](uint64_t variant, const std::function<Value(ir::Module&)>& make) {
    proposals.add(site, hash_combine(position, variant), [=](CaseFile& copy) {
      copy.module[site.function].operands(site.instruction)[position] = make(copy.module);
      return true;
    });
  };
  const ir::ConstantKind kind = module[constant].kind;
  if (kind == ir::ConstantKind::Integer || kind == ir::ConstantKind::Float) {
    for (const WideInt& number : simpler_numbers(module, constant)) {
      propose(hash_combine(number.low(), number.word(1)), [=](ir::Module& copy) { return copy.number(type, number); });
    }
  } else if (is_plain_bits(module, type)) {
    propose(0, [=](ir::Module& copy) { return copy.zero(type); });
    for (const ir::ConstantId lane : module.constants.elements(constant)) {
      propose(lane.index, [=](ir::Module& copy) {
        return copy.constants.aggregate(type, std::vector(copy.types.count(type), lane));
      });
    }
  }
}

/// An operation that any other could stand in for then has the same name in every reduced program.
bool make_plainest(CaseFile& file, Site site) {
  ir::Function& function = file.module[site.function];
  ir::Instruction& instruction = function[site.instruction];
  if (instruction.opcode == Opcode::ICmp || instruction.opcode == Opcode::FCmp) {
    const ir::Predicate equal = instruction.opcode == Opcode::ICmp ? ir::Predicate::Eq : ir::Predicate::FOeq;
    instruction.modifier = static_cast<uint8_t>(equal);
    return true;
  }
  std::vector<Value> operands = copy_operands(function, site.instruction);
  std::erase_if(operands, [&](Value operand) { return file.module.type_of(function, operand) != instruction.type; });
  if (operands.empty() || instruction.opcode == Opcode::Phi || !is_plain_bits(file.module, instruction.type))
    return false;
  const bool is_float = file.module.types.is_float(file.module.types.lane(instruction.type));
  instruction = {.opcode = is_float ? Opcode::FAdd : Opcode::Add, .type = instruction.type};
  operands.resize(2, operands.front());
  function.set_operands(site.instruction, operands);
  return true;
}

/// `slot` is a parameter's number, or one more than the last for the result and the function.
bool drop_attributes(CaseFile& file, size_t slot) {
  ir::Function& entry = file.module[file.entry];
  ir::Signature signature = file.module[entry.signature];
  if (slot < signature.parameters.size()) {
    signature.parameters[slot] = ir::no_attributes;
  } else {
    signature.result = signature.function = ir::no_attributes;
  }
  const ir::SignatureId plainer = file.module.intern(signature);
  return std::exchange(entry.signature, plainer) != plainer;
}

bool make_variable_plain(CaseFile& file, ir::GlobalId id, bool clears) {
  ir::Global& variable = file.module[id];
  if (clears) {
    variable.initializer = file.module.zero(variable.type);
    return true;
  }
  variable.linkage = ir::Linkage::External;
  variable.visibility = ir::Visibility::Default;
  variable.thread_local_mode = ir::ThreadLocal::No;
  return true;
}

}  // namespace

void propose_plainer_instructions(Proposals& proposals) {
  const ir::Module& module = proposals.file.module;
  for (const Site site : proposals.sites) {
    const uint16_t flags = module[site.function][site.instruction].flags;
    const auto keep = [&](uint16_t kept) {
      proposals.add(site, kept, [=](CaseFile& copy) {
        copy.module[site.function][site.instruction].flags = kept;
        return true;
      });
    };
    if (flags != 0) keep(0);
    for (unsigned rest = flags; rest != 0 && !std::has_single_bit(flags); rest &= rest - 1)
      keep(flags & ~(rest & -rest));
  }
  for (size_t slot = 0; slot <= module[proposals.file.entry].parameters.size(); ++slot) {
    proposals.add({}, slot, [=](CaseFile& copy) { return drop_attributes(copy, slot); });
  }
  for (const ir::GlobalId id : module.globals.ids()) {
    if (module[id].kind != ir::GlobalKind::Variable || !module[id].initializer) continue;
    proposals.add({}, id.index, [=](CaseFile& copy) { return make_variable_plain(copy, id, true); });
    proposals.add({}, id.index, [=](CaseFile& copy) { return make_variable_plain(copy, id, false); });
  }
}

void name_plainly(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    size_t count = 0;
    const auto name = [&](std::string_view stem) { return module.add_text(fmt::format("{}{}", stem, count++)); };
    for (ir::Parameter& parameter : function.parameters) parameter.name = name("a");
    count = 0;
    for (const ir::BlockId block : function.layout)
      function[block].name = function.layout.size() > 1 ? name("b") : ir::Text();
    count = 0;
    function.instruction_names.resize(function.instructions.size());
    for (const ir::BlockId block : function.layout) {
      for (const ir::InstructionId id : function[block].instructions) {
        if (function[id].type != ir::type::void_type) function.instruction_names[id] = name("v");
      }
    }
  }
}

void propose_substitutions(Proposals& proposals) {
  for (const Site site : proposals.sites) {
    proposals.add(site, 0, [=](CaseFile& copy) { return make_plainest(copy, site); });
    const ir::Function& function = proposals.file.module[site.function];
    const std::span<const Value> operands = function.operands(site.instruction);
    if (function[site.instruction].opcode == Opcode::Alloca) continue;
    for (size_t position = 0; position < operands.size(); ++position) {
      if (operands[position].constant()) propose_constants(proposals, site, position, operands[position].constant());
    }
  }
}

}  // namespace lockstep::fuzz
