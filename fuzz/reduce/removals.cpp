#include <algorithm>
#include <ranges>
#include <utility>

#include "backend/ir/edit.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/reduce/edits.hpp"

namespace lockstep::fuzz {
namespace {

using ir::BlockId;
using ir::InstructionId;
using ir::Opcode;
using ir::Value;

bool branch_always(CaseFile& file, Site site, BlockId target) {
  ir::Function& function = file.module[site.function];
  const BlockId block = block_of(function, site.instruction);
  set_terminator(function, block, Opcode::Br, target);
  ir::prune_control_flow(file.module, function);
  return true;
}

bool drop_switch_case(CaseFile& file, Site site, Value constant) {
  ir::Function& function = file.module[site.function];
  std::vector<Value> operands = copy_operands(function, site.instruction);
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
  if (block == target || edges != 1) return false;
  function[block].instructions.pop_back();
  for (const InstructionId id : std::exchange(function[target].instructions, {})) {
    function[block].instructions.push_back(id);
    if (function[id].opcode == Opcode::Phi) replace(file, {site.function, id}, function.operands(id).front());
  }
  std::erase(function.layout, target);
  ir::replace_uses(function, target, block);
  return true;
}

/// Moves what follows the call to a new block, and leaves its own without a terminator.
BlockId split_after(ir::Function& function, BlockId block, InstructionId call) {
  const BlockId rest = function.add_block();
  std::vector<InstructionId>& instructions = function[block].instructions;
  const auto place = std::ranges::find(instructions, call);
  function[rest].instructions.assign(place + 1, instructions.end());
  instructions.erase(place, instructions.end());
  for (const BlockId other : function.layout) {
    for (const InstructionId id : function[other].instructions) {
      if (function[id].opcode == Opcode::Phi) std::ranges::replace(function.operands(id), Value(block), Value(rest));
    }
  }
  return rest;
}

bool inline_call(CaseFile& file, Site site, ir::FunctionId callee_id) {
  const ir::Function callee = file.module[callee_id];
  ir::Function& caller = file.module[site.function];
  const std::vector<Value> call = copy_operands(caller, site.instruction);
  if (call.size() <= callee.parameters.size()) return false;
  const BlockId block = block_of(caller, site.instruction);
  const BlockId rest = split_after(caller, block, site.instruction);
  std::map<Value, Value> copies;
  for (uint32_t number = 0; number + 1 < call.size(); ++number) copies[Value::argument(number)] = call[number + 1];
  for (const BlockId old : callee.layout) {
    copies[old] = caller.add_block();
    for (const InstructionId id : callee[old].instructions) copies[id] = caller.create(callee[id], {});
  }
  std::vector<Value> results;
  for (const BlockId old : callee.layout) {
    const BlockId copy = copies[old].block();
    for (const InstructionId id : callee[old].instructions) {
      std::vector<Value> operands = copy_operands(callee, id);
      for (Value& operand : operands) operand = operand.constant() ? operand : copies[operand];
      caller.set_operands(copies[id].instruction(), operands);
      caller[copy].instructions.push_back(copies[id].instruction());
      if (callee[id].opcode != Opcode::Ret) continue;
      if (!operands.empty()) results.insert(results.end(), {operands.front(), copy});
      set_terminator(caller, copy, Opcode::Br, rest);
    }
  }
  caller[block].instructions.push_back(caller.create({.opcode = Opcode::Br}, std::span(&copies[callee.entry()], 1)));
  if (results.empty()) return caller[site.instruction].type == ir::type::void_type;
  const InstructionId phi = caller.create({.opcode = Opcode::Phi, .type = caller[site.instruction].type}, results);
  caller[rest].instructions.insert(caller[rest].instructions.begin(), phi);
  ir::replace_uses(caller, site.instruction, phi);
  merge_blocks(file, {site.function, caller.terminator(block)});
  if (results.size() == 2) merge_blocks(file, {site.function, caller.terminator(caller.operands(phi)[1].block())});
  return true;
}

void propose_control_edits(Proposals& proposals, Site site) {
  const ir::Function& function = proposals.file.module[site.function];
  const Opcode opcode = function[site.instruction].opcode;
  if (opcode == Opcode::Br) return proposals.add(site, 0, [=](CaseFile& copy) { return merge_blocks(copy, site); });
  for (const Value operand : function.operands(site.instruction)) {
    if (operand.block()) {
      proposals.add(site, operand.bits(), [=](CaseFile& copy) { return branch_always(copy, site, operand.block()); });
    } else if (opcode == Opcode::Switch && operand.constant()) {
      proposals.add(site, operand.bits(), [=](CaseFile& copy) { return drop_switch_case(copy, site, operand); });
    }
  }
}

/// Replaces an instruction by one of its operands, cut or extended if need be.
bool bypass(CaseFile& file, Site site, Value operand) {
  const ir::Function& function = file.module[site.function];
  const ir::Instruction instruction = function[site.instruction];
  const ir::TypeId type = file.module.type_of(function, operand);
  if (type == instruction.type) return replace(file, site, operand);
  if (instruction.opcode == Opcode::Phi || operand.constant() || !is_plain_bits(file.module, type) ||
      !is_plain_bits(file.module, instruction.type)) {
    return false;
  }
  const auto convert = [&](ir::Builder& builder) { return convert_bits(builder, operand, instruction.type); };
  return replace(file, site, insert_before(file.module, site, convert));
}

/// The observed bits as a constant.
Value as_constant(ir::Module& module, ir::TypeId type, const ir::WideInt& bits) {
  if (!module.types.is_vector(type)) return module.number(type, bits);
  const ir::TypeId lane = module.types.lane(type);
  std::vector<ir::ConstantId> lanes(module.types.count(type));
  for (size_t at = 0; at < lanes.size(); ++at)
    lanes[at] = module.number(lane, bits.lshr(at * module.types.width(lane)));
  return module.constants.aggregate(type, lanes);
}

void propose_replacements(Proposals& proposals, Site site) {
  const ir::Module& module = proposals.file.module;
  const ir::Instruction& instruction = module[site.function][site.instruction];
  const std::span<const Value> operands = module[site.function].operands(site.instruction);
  for (const Value operand : operands) {
    if (operand.block() || operand == site.instruction) continue;
    proposals.add(site, operand.bits(), [=](CaseFile& copy) { return bypass(copy, site, operand); });
  }
  proposals.add(site, 0, [=](CaseFile& copy) { return replace(copy, site); });
  if (const auto observed = proposals.observed.find(site); observed != proposals.observed.end()) {
    proposals.add(site, 0, [site, type = instruction.type, bits = observed->second](CaseFile& copy) {
      return replace(copy, site, as_constant(copy.module, type, bits));
    });
  }
  for (const ir::FunctionId id : possible_callees(module, site)) {
    proposals.add(site, id.index, [=](CaseFile& copy) { return inline_call(copy, site, id); });
  }
}

/// Halves, then quarters and so on, which makes quick work of a large file.
void propose_bulk_removals(Proposals& proposals) {
  constexpr size_t smallest_bulk = 8;
  const std::vector<Site>& sites = proposals.sites;
  for (size_t size = sites.size() / 2; size >= smallest_bulk; size /= 2) {
    for (size_t end = sites.size(); end >= size; end -= size) {
      proposals.add(sites[end - 1], size,
                    [bulk = std::vector(sites.begin() + end - size, sites.begin() + end)](CaseFile& copy) {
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
    if (!function.is_declaration()) changed |= ir::prune_control_flow(module, function);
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

void Proposals::add(Site site, uint64_t variant, std::function<bool(CaseFile&)> apply, std::source_location proposer) {
  uint64_t key = hash_combine(std::hash<std::string_view>()(proposer.function_name()), proposer.line());
  for (const uint64_t part : {uint64_t{site.function.index}, uint64_t{site.instruction.index}, variant}) {
    key = hash_combine(key, part);
  }
  edits.push_back({key, std::move(apply)});
}

void propose_removals(Proposals& proposals) {
  propose_bulk_removals(proposals);
  for (const Site site : std::views::reverse(proposals.sites)) {
    if (is_terminator(proposals.file.module[site.function][site.instruction].opcode)) {
      propose_control_edits(proposals, site);
    } else {
      propose_replacements(proposals, site);
    }
  }
}

bool sweep_unused(CaseFile& file) {
  bool changed = false;
  while (sweep_once(file)) changed = true;
  return changed;
}

}  // namespace lockstep::fuzz
