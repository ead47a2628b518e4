#include "backend/ir/verifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "backend/ir/analysis/dominators.hpp"
#include "backend/ir/initializer.hpp"
#include "backend/ir/names.hpp"
#include "backend/ir/typing.hpp"
#include "backend/ir/verify_instruction.hpp"

namespace lockstep::ir {
namespace {

constexpr size_t max_faults = 20;

[[noreturn]] void fail_at(const Module& module, GlobalId global, Position position, const std::string& message) {
  if (position) throw InputError(module.diagnose(position, message));
  throw InputError(module.diagnose(module[global].position,
                                   fmt::format("in '{}': {}", spell_name("@", module[global].name), message)));
}

/// Checks a body in steps, each of which makes the next one safe. It throws the first fault.
class BodyVerifier {
 public:
  BodyVerifier(const Module& module, const Function& function)
      : module_(module),
        function_(function),
        places_(function.instructions.size()),
        is_laid_out_(function.blocks.size()) {}

  void run() {
    for (const BlockId block : function_.layout) check_structure(block);
    for (const BlockId block : function_.layout) {
      for (const InstructionId id : function_[block].instructions) check_instruction(id);
    }
    for (const BlockId block : function_.blocks.ids()) {
      if ((!is_laid_out_[block] || block == function_.entry()) &&
          module_.constants.find_block_address(function_.global, block)) {
        fail(function_[block].position, "a blockaddress names the entry, or a block that is not in the function");
      }
    }
    for (const BlockId block : function_.layout) {
      function_.for_each_successor(block, [&](BlockId target) {
        if (target == function_.entry()) fail(function_.terminator(block), "nothing may branch to the entry block");
      });
    }
    for (const BlockId block : function_.layout) {
      for (const InstructionId id : function_[block].instructions) {
        if (function_[id].opcode == Opcode::Phi) check_phi(id, flow().predecessors(block));
        check_dominance(id);
      }
    }
  }

 private:
  struct Place {
    BlockId block;
    uint32_t index = 0;
  };
  struct Edges {
    uint32_t count = 0;
    Value value;
  };

  [[noreturn]] void fail(Position position, const std::string& message) const {
    fail_at(module_, function_.global, position, message);
  }
  [[noreturn]] void fail(InstructionId id, const std::string& message) const { fail(function_[id].position, message); }

  // Unoptimised code keeps its values in memory, and so seldom needs these two.
  const ControlFlow& flow() { return flow_ ? *flow_ : flow_.emplace(function_); }
  const DominatorTree& dominators() { return dominators_ ? *dominators_ : dominators_.emplace(flow()); }

  void check_structure(BlockId block) {
    const std::vector<InstructionId>& list = function_[block].instructions;
    if (is_laid_out_[block]) fail(function_[block].position, "a block is laid out twice");
    is_laid_out_[block] = true;
    if (list.empty()) fail(function_[block].position, "a block is empty");
    for (uint32_t index = 0; index < list.size(); ++index) {
      const InstructionId id = list[index];
      if (places_[id].block) fail(id, "an instruction is listed twice");
      places_[id] = {block, index};
      if (is_terminator(function_[id].opcode) != (index + 1 == list.size()))
        fail(id, "a block has one terminator, at its end");
      if (function_[id].opcode == Opcode::Phi && index > 0 && function_[list[index - 1]].opcode != Opcode::Phi) {
        fail(id, "a phi must come before the other instructions of its block");
      }
    }
  }

  bool exists(Value value) const {
    switch (value.kind()) {
      case Value::Kind::Instruction: return value.index() < places_.size() && places_[value.instruction()].block;
      case Value::Kind::Argument: return value.index() < function_.parameters.size();
      case Value::Kind::Constant: return value.index() < module_.constants.size();
      default: return value.index() < is_laid_out_.size() && is_laid_out_[value.block()];
    }
  }

  void check_instruction(InstructionId id) {
    const Instruction& instruction = function_[id];
    operand_types_.clear();
    for (const Value operand : function_.operands(instruction)) {
      if (!exists(operand))
        fail(id, fmt::format("an operand of '{}' is not in the function", keyword(instruction.opcode)));
      if (const ConstantId constant = operand.constant()) {
        const bool is_callee = instruction.opcode == Opcode::Call && operand_types_.empty();
        if (has_expression(module_, constant) ||
            (module_[constant].kind == ConstantKind::InlineAssembly && !is_callee)) {
          fail(id, "this kind of constant cannot be an operand");
        }
      }
      operand_types_.push_back(module_.type_of(function_, operand));
    }
    const std::string fault = find_instruction_fault(module_, function_, instruction, operand_types_);
    if (!fault.empty()) fail(id, fault);
  }

  void check_phi(InstructionId id, std::span<const BlockId> predecessors) {
    const std::span<const Value> inputs = function_.operands(id);
    if (inputs.size() != 2 * predecessors.size()) {
      fail(id, fmt::format("this phi has {} inputs, but {} edges lead to its block", inputs.size() / 2,
                           predecessors.size()));
    }
    edges_.resize(function_.blocks.size());
    for (const BlockId predecessor : predecessors) edges_[predecessor] = {edges_[predecessor].count + 1, {}};
    for (size_t at = 0; at < inputs.size(); at += 2) {
      Edges& edges = edges_[inputs[at + 1].block()];
      if (edges.count == 0) fail(id, fmt::format("no edge is left for input {} of this phi", at / 2 + 1));
      if (edges.value && edges.value != inputs[at]) fail(id, "this phi has two different values for one predecessor");
      edges = {edges.count - 1, inputs[at]};
    }
  }

  void check_dominance(InstructionId id) {
    const std::span<const Value> operands = function_.operands(id);
    const bool is_phi = function_[id].opcode == Opcode::Phi;
    for (size_t at = 0; at < operands.size(); ++at) {
      const InstructionId definition = operands[at].instruction();
      if (!definition) continue;
      const Place from = places_[definition];
      const Place use = is_phi ? places_[function_.terminator(operands[at + 1].block())] : places_[id];
      if (from.block == use.block ? from.index < use.index : from.block == function_.entry()) continue;
      if (!flow().is_reachable(places_[id].block)) return;
      if (from.block != use.block && dominators().dominates(from.block, use.block)) continue;
      const std::string message =
          fmt::format("an operand of '{}' is not defined on every path to it", keyword(function_[id].opcode));
      if (!function_[id].position || !function_[definition].position) fail(id, message);
      Diagnostic error = module_.diagnose(function_[id].position, message);
      error.notes.push_back(module_.diagnose(function_[definition].position, "it is defined here", Severity::Note));
      throw InputError(std::move(error));
    }
  }

  const Module& module_;
  const Function& function_;
  IdVector<InstructionId, Place> places_;
  IdVector<BlockId, bool> is_laid_out_;
  IdVector<BlockId, Edges> edges_;
  std::vector<TypeId> operand_types_;
  std::optional<ControlFlow> flow_;
  std::optional<DominatorTree> dominators_;
};

std::string find_signature_fault(const Module& module, const Function& function) {
  if (function.intrinsic != Intrinsic::None) return {};
  const Signature& signature = module[function.signature];
  if (!std::ranges::equal(function.parameters, module.types.members(signature.type), {}, &Parameter::type)) {
    return "the parameters do not match the function's type";
  }
  // clang declares a function with an incomplete parameter type if nothing calls it.
  const auto check = [&](TypeId type, AttributesId attributes) {
    const bool is_excused = function.is_declaration() && module.types.kind(type) == TypeKind::Opaque;
    return is_excused ? std::string() : find_passing_fault(module, type, attributes);
  };
  const TypeId result = module.result_type(function);
  std::string fault = result == type::void_type ? "" : check(result, signature.result);
  for (size_t at = 0; at < function.parameters.size() && fault.empty(); ++at) {
    fault = check(function.parameters[at].type, signature.parameter(at));
  }
  return fault;
}

std::string find_special_variable_fault(const Module& module, const Global& global) {
  const Types& types = module.types;
  const bool is_array = types.kind(global.type) == TypeKind::Array;
  if (global.name == "llvm.global_ctors" || global.name == "llvm.global_dtors") {
    const bool is_table = is_array && std::ranges::equal(types.members(types.element(global.type)),
                                                         std::array{type::i32, type::ptr, type::ptr});
    return is_table ? "" : "this must be an array of { i32, ptr, ptr }";
  }
  return global.linkage == Linkage::Appending && !is_array ? "only an array can have appending linkage" : "";
}

std::string find_global_fault(const Module& module, GlobalId id) {
  const Global& global = module[id];
  const bool is_defined = module.is_defined(id);
  if (global.name.empty() || module.find_global(global.name) != id) return "its name is empty or not its own";
  if (is_defined ? global.linkage == Linkage::ExternWeak
                 : global.linkage != Linkage::External && global.linkage != Linkage::ExternWeak) {
    return is_defined ? "a definition cannot be extern_weak" : "a declaration must be external or extern_weak";
  }
  if (global.has_local_linkage() && global.visibility != Visibility::Default)
    return "a private or internal symbol has default visibility";
  if (global.kind != GlobalKind::Variable &&
      (global.linkage == Linkage::Common || global.linkage == Linkage::Appending)) {
    return "only a variable can be common or appending";
  }
  if (global.kind == GlobalKind::Function) return find_signature_fault(module, module[global.function]);
  if (global.kind == GlobalKind::Alias)
    return module.is_defined(resolve_alias(module, id).global) ? "" : "an alias must name a definition";
  if (is_defined) {
    if (module[global.initializer].type != global.type) return "the initialiser has another type than the variable";
    const std::vector<DataPiece> pieces = flatten_initializer(module, id);
    const auto is_blank = [](const DataPiece& piece) {
      return piece.kind == DataPiece::Kind::Zeros || piece.kind == DataPiece::Kind::Undefined;
    };
    if (global.linkage == Linkage::Common && !std::ranges::all_of(pieces, is_blank))
      return "a common variable must be zero";
  }
  return find_special_variable_fault(module, global);
}

}  // namespace

std::vector<Diagnostic> find_faults(const Module& module) {
  std::vector<Diagnostic> faults;
  for (const GlobalId id : module.globals.ids()) {
    try {
      const std::string fault = find_global_fault(module, id);
      if (!fault.empty()) fail_at(module, id, module[id].position, fault);
      if (module[id].function && module.is_defined(id)) BodyVerifier(module, module[module[id].function]).run();
    } catch (const InputError& error) {
      faults.push_back(error.diagnostics().front());
      if (faults.size() == max_faults) break;
    }
  }
  return faults;
}

void verify(const Module& module) {
  std::vector<Diagnostic> faults = find_faults(module);
  if (!faults.empty()) throw InputError(std::move(faults));
}

}  // namespace lockstep::ir
