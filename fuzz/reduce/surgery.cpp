#include "fuzz/reduce/surgery.hpp"

#include <algorithm>
#include <array>

#include "backend/ir/edit.hpp"
#include "backend/support/bits.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz {

using ir::BlockId;
using ir::InstructionId;
using ir::Opcode;
using ir::Value;

std::vector<Site> all_sites(const ir::Module& module) {
  std::vector<Site> sites;
  for (const ir::FunctionId id : module.functions.ids()) {
    for (const BlockId block : module[id].layout) {
      for (const InstructionId instruction : module[id][block].instructions) sites.push_back({id, instruction});
    }
  }
  return sites;
}

std::vector<ir::FunctionId> possible_callees(const ir::Module& module, Site call) {
  const ir::Function& caller = module[call.function];
  const ir::Instruction& instruction = caller[call.instruction];
  if (instruction.opcode != Opcode::Call || instruction.intrinsic() != ir::Intrinsic::None) return {};
  const ir::GlobalId named = module.global_of(caller.operands(call.instruction).front());
  std::vector<ir::FunctionId> callees;
  for (const ir::FunctionId id : module.functions.ids()) {
    const ir::Function& callee = module[id];
    const bool fits =
        named ? callee.global == named : module[callee.global].type == module[instruction.signature()].type;
    if (fits && !callee.is_declaration() && id != call.function) callees.push_back(id);
  }
  return callees;
}

BlockId block_of(const ir::Function& function, InstructionId id) {
  const auto holds = [&](BlockId block) { return std::ranges::count(function[block].instructions, id) != 0; };
  const auto found = std::ranges::find_if(function.layout, holds);
  return found == function.layout.end() ? BlockId() : *found;
}

std::vector<Value> copy_operands(const ir::Function& function, InstructionId id) {
  const std::span<const Value> operands = function.operands(id);
  return {operands.begin(), operands.end()};
}

bool replace(CaseFile& file, Site site, Value replacement) {
  ir::Function& function = file.module[site.function];
  const BlockId block = block_of(function, site.instruction);
  const ir::Instruction& instruction = function[site.instruction];
  if (!block || is_terminator(instruction.opcode)) return false;
  if (instruction.type != ir::type::void_type) {
    ir::replace_uses(function, site.instruction, replacement ? replacement : Value(file.module.zero(instruction.type)));
  }
  std::erase(function[block].instructions, site.instruction);
  return true;
}

void set_terminator(ir::Function& function, BlockId block, Opcode opcode, Value operand) {
  function[block].instructions.back() = function.create({.opcode = opcode}, std::span(&operand, 1));
}

Value insert_before(ir::Module& module, Site site, const std::function<Value(ir::Builder&)>& build) {
  const BlockId block = block_of(module[site.function], site.instruction);
  const auto instructions = [&]() -> auto& { return module[site.function][block].instructions; };
  const std::vector<InstructionId> rest(std::ranges::find(instructions(), site.instruction), instructions().end());
  instructions().resize(instructions().size() - rest.size());
  ir::Builder builder(module, site.function);
  builder.set_block(block);
  const Value built = build(builder);
  instructions().insert(instructions().end(), rest.begin(), rest.end());
  return built;
}

bool is_plain_bits(const ir::Module& module, ir::TypeId type) {
  const ir::Types& types = module.types;
  return (types.is_integer(types.lane(type)) || types.is_float(types.lane(type))) &&
         types.width(type) <= ir::max_integer_width;
}

Value convert_bits(ir::Builder& builder, Value value, ir::TypeId type, Opcode extension) {
  ir::Types& types = builder.module().types;
  const auto cast = [&](Opcode opcode, ir::TypeId to) {
    if (builder.type_of(value) != to) value = builder.cast(opcode, value, to);
  };
  const unsigned from_width = types.width(builder.type_of(value));
  if (from_width != types.width(type)) {
    cast(Opcode::Bitcast, types.integer(from_width));
    cast(from_width < types.width(type) ? extension : Opcode::Trunc, types.integer(types.width(type)));
  }
  cast(Opcode::Bitcast, type);
  return value;
}

std::map<Site, ir::WideInt> observe_values(const CaseFile& file) {
  // The trace shows integers exactly, so a copy of the module casts every other value to one.
  ir::Module module = file.module;
  std::map<Site, Site> observed_by;
  const std::vector<Site> sites = all_sites(module);
  for (size_t index = 0; index < sites.size(); ++index) {
    const Site site = sites[index];
    const ir::TypeId type = module[site.function][site.instruction].type;
    if (!is_plain_bits(module, type)) continue;
    size_t next = index + 1;
    while (module[site.function][sites[next].instruction].opcode == Opcode::Phi) ++next;
    const Value bits =
        module.types.is_integer(type)
            ? site.instruction
            : insert_before(module, sites[next], [&](ir::Builder& builder) {
                return convert_bits(builder, site.instruction, module.types.integer(module.types.width(type)));
              });
    observed_by[{site.function, bits.instruction()}] = site;
  }
  std::map<Site, ir::WideInt> values;
  const auto record = [&](const oracle::TraceStep& step) {
    const auto site = observed_by.find({step.function, step.instruction});
    if (site == observed_by.end()) return;
    const unsigned width = module.types.width(module[step.function][step.instruction].type);
    if (const auto value = ir::WideInt::parse(width, step.result)) values[site->second] = *value;
  };
  oracle::Interpreter(module, {.trace = record}).run(file.entry, argument_values(file, file.inputs.front()));
  return values;
}

std::vector<ir::WideInt> raw_arguments(const CaseFile& file) {
  std::vector<ir::WideInt> arguments;
  size_t next = 0;
  for (const ir::Parameter& parameter : file.module[file.entry].parameters) {
    const size_t count = divide_up(file.module.types.width(parameter.type), 64);
    next = align_up(next, count) + count;
    arguments.emplace_back(128, std::span(file.inputs.front().registers).subspan(next - count, count));
  }
  return arguments;
}

bool set_raw_arguments(CaseFile& file, const std::vector<ir::WideInt>& arguments) {
  std::vector<uint64_t> registers;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const size_t count = divide_up(file.module.types.width(file.module[file.entry].parameters[index].type), 64);
    registers.resize(align_up(registers.size(), count));
    for (size_t word = 0; word < count; ++word) registers.push_back(arguments[index].word(word));
  }
  if (registers.size() > max_argument_registers) return false;
  const ArgumentLayout layout = lay_out_arguments(file.module, file.entry);
  for (size_t index = 0; index < registers.size(); ++index) {
    registers[index] = extend_as_promised(layout[index], registers[index]);
  }
  file.inputs = {{.registers = std::move(registers)}};
  return true;
}

void set_signature(ir::Module& module, ir::FunctionId id, ir::TypeId result, ir::Signature signature) {
  ir::Function& function = module[id];
  std::vector<ir::TypeId> parameters;
  parameters.reserve(function.parameters.size());
  for (const ir::Parameter& parameter : function.parameters) parameters.push_back(parameter.type);
  signature.parameters.resize(parameters.size(), ir::no_attributes);
  signature.type = module.types.function(result, parameters, module.types.is_variadic(signature.type));
  module[function.global].type = signature.type;
  function.signature = module.intern(signature);
}

}  // namespace lockstep::fuzz
