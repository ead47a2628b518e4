// Edits of the entry function's interface. They cut the program at a value: what follows it goes when it is returned,
// and what leads to it when it is passed in. The result stays within one register, as a case file's must.

#include <algorithm>

#include "backend/ir/edit.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/reduce/edits.hpp"

namespace lockstep::fuzz {
namespace {

using ir::BlockId;
using ir::InstructionId;
using ir::Opcode;
using ir::Value;

constexpr unsigned register_width = 64;
constexpr unsigned widest_parameter = 128;

void set_result(CaseFile& file, ir::TypeId type) {
  ir::Signature signature = file.module[file.module[file.entry].signature];
  signature.result = ir::no_attributes;
  set_signature(file.module, file.entry, type, signature);
}

/// Which part of a value to return.
struct Window {
  /// For an overflow intrinsic's pair.
  uint32_t member = 0;
  unsigned word = 0;
  /// Unless it is a bitcast, the value is so extended to a whole register.
  Opcode extension = Opcode::Bitcast;
};

Value look_through(ir::Builder& builder, Value value, Window window) {
  ir::Module& module = builder.module();
  if (module.types.is_aggregate(builder.type_of(value))) value = builder.extract_value(value, window.member);
  const unsigned width = module.types.width(builder.type_of(value));
  value = convert_bits(builder, value, module.types.integer(width));
  if (window.word != 0) {
    value = builder.binary(Opcode::LShr, value, module.integer(builder.type_of(value), window.word * register_width));
  }
  if (width <= register_width && window.extension == Opcode::Bitcast) return value;
  return convert_bits(builder, value, ir::type::i64, window.extension);
}

/// Cuts the entry function short, so that it returns the value as soon as it has it.
bool return_early(CaseFile& file, Value value, Window window) {
  ir::Function& entry = file.module[file.entry];
  const BlockId block = value.is_argument() ? entry.entry() : block_of(entry, value.instruction());
  const std::vector<InstructionId> instructions = entry[block].instructions;
  bool is_later = value.is_argument();
  for (const InstructionId id : instructions) {
    if (is_later) replace(file, {file.entry, id});
    is_later |= value == id;
  }
  const Value result = insert_before(file.module, {file.entry, entry.terminator(block)},
                                     [&](ir::Builder& builder) { return look_through(builder, value, window); });
  const ir::TypeId type = file.module.type_of(entry, result);
  for (const BlockId other : entry.layout) {
    if (entry[entry.terminator(other)].opcode == Opcode::Ret) {
      set_terminator(entry, other, Opcode::Ret, file.module.zero(type));
    }
  }
  set_terminator(entry, block, Opcode::Ret, result);
  ir::prune_control_flow(file.module, entry);
  set_result(file, type);
  return true;
}

/// Unlike a constant, a new parameter keeps the value hidden from the compiler. False if there is no room for one.
Value add_argument(CaseFile& file, ir::TypeId type, const ir::WideInt& bits) {
  ir::Module& module = file.module;
  ir::Function& entry = module[file.entry];
  std::vector<ir::WideInt> arguments = raw_arguments(file);
  const Value argument = Value::argument(arguments.size());
  arguments.push_back(bits.zext(widest_parameter));
  entry.parameters.push_back({.type = module.types.integer(std::min(module.types.width(type), widest_parameter))});
  set_signature(module, file.entry, module.result_type(entry), module[entry.signature]);
  if (!set_raw_arguments(file, arguments)) return {};
  return insert_before(module, {file.entry, entry[entry.entry()].instructions.front()},
                       [&](ir::Builder& builder) { return convert_bits(builder, argument, type, Opcode::SExt); });
}

bool pass_result(CaseFile& file, Site site, const ir::WideInt& bits) {
  const Value argument = add_argument(file, file.module[site.function][site.instruction].type, bits);
  return argument && replace(file, site, argument);
}

bool pass_operand(CaseFile& file, Site site, size_t position) {
  const ir::ConstantId constant = file.module[site.function].operands(site.instruction)[position].constant();
  const ir::TypeId type = file.module[constant].type;
  const Value argument =
      add_argument(file, type, file.module.types.is_vector(type) ? ir::WideInt() : file.module.bits(constant));
  if (argument) file.module[site.function].operands(site.instruction)[position] = argument;
  return bool(argument);
}

/// Returns `value` through a select, which keeps `other` alive whether or not it is poison.
bool return_beside(CaseFile& file, InstructionId value, InstructionId other) {
  const Value condition = add_argument(file, ir::type::i1, ir::WideInt(1, 0));
  if (!condition) return false;
  const ir::Function& entry = file.module[file.entry];
  const Value chosen = insert_before(file.module, {file.entry, entry.terminator(block_of(entry, value))},
                                     [&](ir::Builder& builder) { return builder.select(condition, other, value); });
  return return_early(file, chosen, {});
}

void propose_pairs(Proposals& proposals) {
  constexpr size_t most_instructions = 16;
  if (proposals.sites.size() > most_instructions) return;
  const ir::Module& module = proposals.file.module;
  const ir::Function& entry = module[proposals.file.entry];
  for (const Site one : proposals.sites) {
    for (const Site other : proposals.sites) {
      if (one == other || one.function != proposals.file.entry || other.function != one.function) continue;
      const ir::TypeId type = entry[one.instruction].type;
      if (type != entry[other.instruction].type || !is_plain_bits(module, type)) continue;
      proposals.add(one, other.instruction.index,
                    [=](CaseFile& copy) { return return_beside(copy, one.instruction, other.instruction); });
    }
  }
}

bool is_used(const ir::Function& function, Value value) {
  return std::ranges::any_of(function.layout, [&](BlockId block) {
    return std::ranges::any_of(function[block].instructions,
                               [&](InstructionId id) { return std::ranges::count(function.operands(id), value) != 0; });
  });
}

void erase_parameter(CaseFile& file, uint32_t number, std::vector<ir::WideInt>& arguments) {
  ir::Function& entry = file.module[file.entry];
  for (uint32_t later = number + 1; later < entry.parameters.size(); ++later) {
    ir::replace_uses(entry, Value::argument(later), Value::argument(later - 1));
  }
  ir::Signature signature = file.module[entry.signature];
  signature.parameters.resize(entry.parameters.size(), ir::no_attributes);
  signature.parameters.erase(signature.parameters.begin() + number);
  entry.parameters.erase(entry.parameters.begin() + number);
  arguments.erase(arguments.begin() + number);
  set_signature(file.module, file.entry, file.module.result_type(entry), signature);
}

bool drop_parameter(CaseFile& file, uint32_t number) {
  if (is_used(file.module[file.entry], Value::argument(number))) return false;
  std::vector<ir::WideInt> arguments = raw_arguments(file);
  erase_parameter(file, number, arguments);
  return set_raw_arguments(file, arguments);
}

/// False if a parameter has no integer that can stand for it.
bool take_integers(CaseFile& file) {
  ir::Module& module = file.module;
  ir::Function& entry = module[file.entry];
  for (uint32_t number = 0; number < entry.parameters.size(); ++number) {
    const ir::TypeId type = entry.parameters[number].type;
    if (!is_plain_bits(module, type) || module.types.width(type) > widest_parameter) return false;
    if (module.types.is_integer(type)) continue;
    const Value argument = Value::argument(number);
    entry.parameters[number].type = module.types.integer(module.types.width(type));
    const Value cast = insert_before(module, {file.entry, entry[entry.entry()].instructions.front()},
                                     [&](ir::Builder& builder) { return convert_bits(builder, argument, type); });
    ir::replace_uses(entry, argument, cast);
    entry.operands(cast.instruction()).front() = argument;
  }
  set_signature(module, file.entry, module.result_type(entry), module[entry.signature]);
  return true;
}

/// False if the result has no bits to return.
bool return_integer(CaseFile& file) {
  ir::Function& entry = file.module[file.entry];
  const ir::TypeId type = file.module.result_type(entry);
  if (!is_plain_bits(file.module, type)) return false;
  const ir::TypeId integer = file.module.types.integer(std::min(file.module.types.width(type), register_width));
  for (const BlockId block : entry.layout) {
    const InstructionId last = entry.terminator(block);
    if (entry[last].opcode != Opcode::Ret) continue;
    const Value result = insert_before(file.module, {file.entry, last}, [&](ir::Builder& builder) {
      return convert_bits(builder, entry.operands(last).front(), integer);
    });
    set_terminator(entry, block, Opcode::Ret, result);
  }
  if (integer != type) set_result(file, integer);
  return true;
}

/// Makes the callee the entry function. Inlining it would lose a fault in how it takes its arguments.
bool enter_at(CaseFile& file, ir::FunctionId callee, std::vector<ir::WideInt> arguments) {
  ir::Module& module = file.module;
  ir::Function& entry = module[file.entry];
  const ir::GlobalId name = entry.global;
  entry = module[callee];
  entry.global = name;
  set_signature(module, file.entry, module.result_type(entry), module[entry.signature]);
  arguments.resize(entry.parameters.size());
  for (size_t number = arguments.size(); number-- > 0;) {
    if (!is_used(entry, Value::argument(number))) erase_parameter(file, number, arguments);
  }
  return take_integers(file) && return_integer(file) && set_raw_arguments(file, arguments);
}

void propose_entry(Proposals& proposals, Site call, ir::FunctionId callee) {
  const ir::Module& module = proposals.file.module;
  const std::span<const Value> operands = module[call.function].operands(call.instruction);
  std::vector<ir::WideInt> arguments;
  for (const Value operand : operands.subspan(1)) {
    ir::WideInt bits;
    if (operand.is_argument()) {
      bits = raw_arguments(proposals.file)[operand.index()];
    } else if (operand.constant() && module[operand.constant()].kind == ir::ConstantKind::Integer) {
      bits = module.bits(operand.constant());
    } else if (const auto seen = proposals.observed.find({call.function, operand.instruction()});
               seen != proposals.observed.end()) {
      bits = seen->second;
    }
    arguments.push_back(bits.zext(widest_parameter));
  }
  proposals.add(call, callee.index, [=](CaseFile& copy) { return enter_at(copy, callee, arguments); });
}

void propose_returns(Proposals& proposals, Site site, ir::TypeId type, uint32_t member) {
  const ir::Module& module = proposals.file.module;
  if (!is_plain_bits(module, type)) return;
  for (unsigned word = 0; word < divide_up(module.types.width(type), register_width); ++word) {
    proposals.add(site, hash_combine(member, word),
                  [=](CaseFile& copy) { return return_early(copy, site.instruction, {member, word}); });
  }
}

void propose_extensions(Proposals& proposals, Value value) {
  const ir::Module& module = proposals.file.module;
  ir::TypeId type = module.type_of(module[proposals.file.entry], value);
  if (module.types.kind(type) == ir::TypeKind::Struct && module.types.count(type) != 0)
    type = module.types.member(type, 0);
  if (!module.types.is_integer(type) || module.types.width(type) >= register_width) return;
  for (const Opcode extension : {Opcode::ZExt, Opcode::SExt}) {
    proposals.add({}, hash_combine(value.bits(), static_cast<uint64_t>(extension)),
                  [=](CaseFile& copy) { return return_early(copy, value, {.extension = extension}); });
  }
}

}  // namespace

void propose_cuts(Proposals& proposals) {
  const CaseFile& file = proposals.file;
  const ir::Types& types = file.module.types;
  for (const Site site : proposals.sites) {
    if (site.function != file.entry) continue;
    const ir::TypeId type = file.module[file.entry][site.instruction].type;
    for (const ir::FunctionId callee : possible_callees(file.module, site)) propose_entry(proposals, site, callee);
    propose_returns(proposals, site, type, 0);
    if (types.kind(type) == ir::TypeKind::Struct && types.count(type) == 2) {
      for (const uint32_t member : {0, 1}) propose_returns(proposals, site, types.member(type, member), member);
    }
    if (!is_plain_bits(file.module, type)) continue;
    const auto observed = proposals.observed.find(site);
    proposals.add(site, 0,
                  [site, bits = observed == proposals.observed.end() ? ir::WideInt() : observed->second](
                      CaseFile& copy) { return pass_result(copy, site, bits); });
  }
  for (uint32_t number = 0; number < file.module[file.entry].parameters.size(); ++number) {
    proposals.add({}, number, [=](CaseFile& copy) { return drop_parameter(copy, number); });
  }
}

void propose_general_cuts(Proposals& proposals) {
  propose_pairs(proposals);
  const ir::Module& module = proposals.file.module;
  const ir::Function& entry = module[proposals.file.entry];
  for (uint32_t number = 0; number < entry.parameters.size(); ++number) {
    propose_extensions(proposals, Value::argument(number));
  }
  for (const Site site : proposals.sites) {
    if (site.function != proposals.file.entry) continue;
    propose_extensions(proposals, site.instruction);
    const std::span<const Value> operands = entry.operands(site.instruction);
    if (is_terminator(entry[site.instruction].opcode) || entry[site.instruction].opcode == Opcode::Alloca) continue;
    for (size_t position = 0; position < operands.size(); ++position) {
      const ir::ConstantId constant = operands[position].constant();
      if (!constant || !is_plain_bits(module, module[constant].type)) continue;
      proposals.add(site, position, [=](CaseFile& copy) { return pass_operand(copy, site, position); });
    }
  }
}

bool drop_unused_parameters(CaseFile& file) {
  bool changed = false;
  for (size_t number = file.module[file.entry].parameters.size(); number-- > 0;)
    changed |= drop_parameter(file, number);
  return changed;
}

void return_byte(CaseFile& file, ir::GlobalId variable, uint64_t offset) {
  ir::Module& module = file.module;
  for (const Site site : all_sites(module)) {
    if (site.function != file.entry || module[file.entry][site.instruction].opcode != Opcode::Ret) continue;
    const Value byte = insert_before(module, site, [&](ir::Builder& builder) {
      const Value address = module.constants.address(variable, static_cast<int64_t>(offset));
      return builder.load(ir::type::i8, address, 1, ir::flag::is_volatile);
    });
    module[file.entry].set_operands(site.instruction, std::span(&byte, 1));
  }
  set_result(file, ir::type::i8);
  for (Input& input : file.inputs) input.expected.reset();
}

}  // namespace lockstep::fuzz
