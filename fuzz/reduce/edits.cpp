#include "fuzz/reduce/edits.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "backend/ir/edit.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz {
namespace {

using ir::BlockId;
using ir::FunctionId;
using ir::InstructionId;
using ir::Opcode;
using ir::Value;

struct Site {
  FunctionId function;
  InstructionId instruction;

  friend auto operator<=>(Site, Site) = default;
};

BlockId block_of(const ir::Function& function, InstructionId id) {
  const auto holds = [&](BlockId block) { return std::ranges::count(function[block].instructions, id) != 0; };
  const auto found = std::ranges::find_if(function.layout, holds);
  return found == function.layout.end() ? BlockId() : *found;
}

bool exists(const ir::Function& function, Value value) {
  return !value.instruction() || block_of(function, value.instruction());
}

std::vector<Site> all_sites(const ir::Module& module) {
  std::vector<Site> sites;
  for (const FunctionId id : module.functions.ids()) {
    for (const BlockId block : module[id].layout) {
      for (const InstructionId instruction : module[id][block].instructions) sites.push_back({id, instruction});
    }
  }
  return sites;
}

/// The last integer that each instruction gave on the first input.
std::map<Site, ir::WideInt> observe_values(const CaseFile& file) {
  std::map<Site, ir::WideInt> values;
  const auto record = [&](const oracle::TraceStep& step) {
    const ir::TypeId type = file.module[step.function][step.instruction].type;
    if (!file.module.types.is_integer(type)) return;
    if (const auto value = ir::WideInt::parse(file.module.types.width(type), step.result)) {
      values[{step.function, step.instruction}] = *value;
    }
  };
  oracle::Interpreter(file.module, {.trace = record}).run(file.entry, argument_values(file, file.inputs.front()));
  return values;
}

/// Deletes an instruction, and gives its users the replacement, or zero if there is none.
bool replace(CaseFile& file, Site site, Value replacement = {}) {
  ir::Function& function = file.module[site.function];
  const BlockId block = block_of(function, site.instruction);
  const ir::Instruction& instruction = function[site.instruction];
  if (!block || is_terminator(instruction.opcode) || !exists(function, replacement)) return false;
  if (instruction.type != ir::type::void_type) {
    ir::replace_uses(function, site.instruction, replacement ? replacement : Value(file.module.zero(instruction.type)));
  }
  std::erase(function[block].instructions, site.instruction);
  return true;
}

void set_terminator(ir::Function& function, BlockId block, Opcode opcode, Value operand) {
  function[block].instructions.back() = function.create({.opcode = opcode}, std::span(&operand, 1));
}

/// Gives the entry function a new type, to suit its parameters and this result.
void retype_entry(CaseFile& file, ir::TypeId result, const std::function<void(ir::Signature&)>& adjust) {
  ir::Module& module = file.module;
  ir::Function& entry = module[file.entry];
  std::vector<ir::TypeId> parameters;
  parameters.reserve(entry.parameters.size());
  for (const ir::Parameter& parameter : entry.parameters) parameters.push_back(parameter.type);
  ir::Signature signature = module[entry.signature];
  signature.parameters.resize(std::max(signature.parameters.size(), max_argument_registers), ir::no_attributes);
  adjust(signature);
  signature.parameters.resize(parameters.size());
  module[entry.global].type = signature.type = module.types.function(result, parameters);
  entry.signature = module.intern(signature);
}

/// Cuts the entry function short, so that it returns this instruction's value.
bool return_early(CaseFile& file, InstructionId id) {
  ir::Function& entry = file.module[file.entry];
  const BlockId block = block_of(entry, id);
  if (!block) return false;
  const ir::TypeId type = entry[id].type;
  for (const BlockId other : entry.layout) {
    if (entry[entry.terminator(other)].opcode == Opcode::Ret)
      set_terminator(entry, other, Opcode::Ret, file.module.zero(type));
  }
  std::vector<InstructionId>& instructions = entry[block].instructions;
  const std::vector<InstructionId> rest(std::ranges::find(instructions, id) + 1, instructions.end());
  for (const InstructionId later : rest) replace(file, {file.entry, later});
  set_terminator(entry, block, Opcode::Ret, id);
  ir::prune_control_flow(file.module, entry);
  retype_entry(file, type, [](ir::Signature& signature) { signature.result = ir::no_attributes; });
  return true;
}

bool has_one_register_each(const CaseFile& file) {
  return lay_out_arguments(file.module, file.entry).size() == file.module[file.entry].parameters.size();
}

/// Unlike a constant, a new parameter keeps the value hidden from the compiler.
bool pass_as_argument(CaseFile& file, InstructionId id, const ir::WideInt& value) {
  ir::Function& entry = file.module[file.entry];
  const size_t count = entry.parameters.size();
  if (count == max_argument_registers || !has_one_register_each(file)) return false;
  if (!replace(file, {file.entry, id}, Value::argument(count))) return false;
  entry.parameters.push_back({.type = entry[id].type});
  retype_entry(file, file.module.result_type(entry), [](ir::Signature& /*unchanged*/) {});
  for (Input& input : file.inputs) {
    input.registers.resize(count);
    input.registers.push_back(value.low());
  }
  return true;
}

bool fix_parameter(CaseFile& file, uint32_t number) {
  ir::Function& entry = file.module[file.entry];
  if (number >= entry.parameters.size() || !has_one_register_each(file)) return false;
  const ir::TypeId type = entry.parameters[number].type;
  if (!file.module.types.is_integer(type)) return false;
  ir::replace_uses(entry, Value::argument(number),
                   file.module.number(type, argument_values(file, file.inputs.front())[number]));
  for (uint32_t later = number + 1; later < entry.parameters.size(); ++later) {
    ir::replace_uses(entry, Value::argument(later), Value::argument(later - 1));
  }
  entry.parameters.erase(entry.parameters.begin() + number);
  retype_entry(file, file.module.result_type(entry),
               [&](ir::Signature& signature) { signature.parameters.erase(signature.parameters.begin() + number); });
  for (Input& input : file.inputs) input.registers.erase(input.registers.begin() + number);
  return true;
}

bool branch_always(CaseFile& file, Site site, BlockId target) {
  ir::Function& function = file.module[site.function];
  const BlockId block = block_of(function, site.instruction);
  if (!block) return false;
  set_terminator(function, block, Opcode::Br, target);
  ir::prune_control_flow(file.module, function);
  return true;
}

bool drop_switch_case(CaseFile& file, Site site, Value constant) {
  ir::Function& function = file.module[site.function];
  if (!block_of(function, site.instruction)) return false;
  const std::span<const Value> old = function.operands(site.instruction);
  std::vector<Value> operands(old.begin(), old.end());
  const auto found = std::find(operands.begin() + 2, operands.end(), constant);
  if (found == operands.end()) return false;
  operands.erase(found, found + 2);
  function.set_operands(site.instruction, operands);
  ir::prune_control_flow(file.module, function);
  return true;
}

/// Joins the target of an unconditional branch to its block. The result is valid if nothing else leads to the target.
bool merge_blocks(CaseFile& file, Site site) {
  ir::Function& function = file.module[site.function];
  const BlockId block = block_of(function, site.instruction);
  const BlockId target = function.operands(site.instruction).front().block();
  size_t edges = 0;
  for (const BlockId other : function.layout) {
    function.for_each_successor(other, [&](BlockId successor) { edges += successor == target ? 1 : 0; });
  }
  if (!block || block == target || edges != 1) return false;
  function[block].instructions.pop_back();
  for (const InstructionId id : std::exchange(function[target].instructions, {})) {
    function[block].instructions.push_back(id);
    if (function[id].opcode == Opcode::Phi) replace(file, {site.function, id}, function.operands(id).front());
  }
  std::erase(function.layout, target);
  ir::replace_uses(function, target, block);
  return true;
}

void propose_control_edits(const CaseFile& file, Site site, std::vector<Edit>& edits) {
  const ir::Function& function = file.module[site.function];
  const Opcode opcode = function[site.instruction].opcode;
  if (opcode == Opcode::Br) return edits.push_back([=](CaseFile& copy) { return merge_blocks(copy, site); });
  for (const Value operand : function.operands(site.instruction)) {
    if (operand.block()) {
      edits.emplace_back([=](CaseFile& copy) { return branch_always(copy, site, operand.block()); });
    } else if (opcode == Opcode::Switch && operand.constant()) {
      edits.emplace_back([=](CaseFile& copy) { return drop_switch_case(copy, site, operand); });
    }
  }
}

void propose_replacements(const CaseFile& file, Site site, const ir::WideInt* observed, std::vector<Edit>& edits) {
  const ir::Function& function = file.module[site.function];
  const ir::TypeId type = function[site.instruction].type;
  for (const Value operand : function.operands(site.instruction)) {
    if (operand.block() || operand == site.instruction || file.module.type_of(function, operand) != type) continue;
    edits.emplace_back([=](CaseFile& copy) { return replace(copy, site, operand); });
  }
  edits.emplace_back([=](CaseFile& copy) { return replace(copy, site); });
  if (observed != nullptr) {
    const ir::WideInt value = *observed;
    edits.emplace_back([=](CaseFile& copy) { return replace(copy, site, copy.module.number(type, value)); });
    if (site.function == file.entry && value.width() <= 64) {
      edits.emplace_back([=](CaseFile& copy) { return pass_as_argument(copy, site.instruction, value); });
    }
  }
  if (function[site.instruction].flags != 0) {
    edits.emplace_back(
        [=](CaseFile& copy) { return std::exchange(copy.module[site.function][site.instruction].flags, 0) != 0; });
  }
}

/// Halves, then quarters and so on, which makes quick work of a large file.
void propose_bulk_removals(const std::vector<Site>& sites, std::vector<Edit>& edits) {
  constexpr size_t smallest_bulk = 8;
  for (size_t size = sites.size() / 2; size >= smallest_bulk; size /= 2) {
    for (size_t end = sites.size(); end >= size; end -= size) {
      edits.emplace_back([bulk = std::vector(sites.begin() + end - size, sites.begin() + end)](CaseFile& copy) {
        return std::ranges::count_if(bulk, [&](Site site) { return replace(copy, site); }) != 0;
      });
    }
  }
}

void mark_globals(const ir::Module& module, ir::ConstantId id, IdVector<ir::GlobalId, uint8_t>& is_used) {
  const ir::Constant& constant = module[id];
  if (constant.kind == ir::ConstantKind::Address || constant.kind == ir::ConstantKind::BlockAddress) {
    is_used[constant.global()] = 1;
  }
  for (const ir::ConstantId element : module.constants.elements(id)) mark_globals(module, element, is_used);
}

bool sweep_once(CaseFile& file) {
  ir::Module& module = file.module;
  bool changed = false;
  IdVector<ir::GlobalId, uint8_t> is_used(module.globals.size());
  is_used[module[file.entry].global] = 1;
  for (ir::Function& function : module.functions) {
    IdVector<InstructionId, uint8_t> has_user(function.instructions.size());
    for (const BlockId block : function.layout) {
      for (const InstructionId id : function[block].instructions) {
        for (const Value operand : function.operands(id)) {
          if (operand.instruction() && operand != id) has_user[operand.instruction()] = 1;
          if (operand.constant()) mark_globals(module, operand.constant(), is_used);
        }
      }
    }
    const auto is_dead = [&](InstructionId id) { return has_user[id] == 0 && !ir::has_side_effects(function, id); };
    for (const BlockId block : function.layout) changed |= std::erase_if(function[block].instructions, is_dead) != 0;
  }
  for (const ir::Global& global : module.globals) {
    if (global.initializer) mark_globals(module, global.initializer, is_used);
  }
  for (const ir::GlobalId id : module.globals.ids()) {
    if (is_used[id] != 0 || !module.is_defined(id)) continue;
    ir::Global& global = module[id];
    if (global.kind == ir::GlobalKind::Alias) global.kind = ir::GlobalKind::Variable;
    if (global.function) module[global.function].layout.clear();
    global.initializer = {};
    global.linkage = ir::Linkage::External;
    changed = true;
  }
  return changed;
}

}  // namespace

std::vector<Edit> propose_edits(const CaseFile& file) {
  std::vector<Edit> edits;
  if (file.inputs.size() > 1) {
    for (const Input& input : file.inputs) {
      edits.emplace_back([=](CaseFile& copy) { return std::exchange(copy.inputs, {input}).size() > 1; });
    }
    return edits;
  }
  const std::vector<Site> sites = all_sites(file.module);
  const std::map<Site, ir::WideInt> observed = observe_values(file);
  propose_bulk_removals(sites, edits);
  for (const Site site : sites) {
    const auto value = observed.find(site);
    if (site.function == file.entry && value != observed.end() && value->second.width() <= 64) {
      edits.emplace_back([=](CaseFile& copy) { return return_early(copy, site.instruction); });
    }
  }
  for (const Site site : std::views::reverse(sites)) {
    const auto value = observed.find(site);
    if (is_terminator(file.module[site.function][site.instruction].opcode)) {
      propose_control_edits(file, site, edits);
    } else {
      propose_replacements(file, site, value == observed.end() ? nullptr : &value->second, edits);
    }
  }
  // These renumber the parameters, so they come after every edit that names one.
  for (uint32_t number = max_argument_registers; number-- > 0;) {
    edits.emplace_back([=](CaseFile& copy) { return fix_parameter(copy, number); });
  }
  return edits;
}

bool sweep_unused(CaseFile& file) {
  bool changed = false;
  while (sweep_once(file)) changed = true;
  return changed;
}

}  // namespace lockstep::fuzz
