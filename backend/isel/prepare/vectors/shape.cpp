// One walk, definitions before uses. Each value that has a vector in it becomes a list of leaves, and each instruction
// that touches one is written again in terms of them. Only phis are completed afterwards.

#include "backend/isel/prepare/vectors/shape.hpp"

#include <algorithm>
#include <utility>

#include "backend/ir/analysis/loops.hpp"
#include "backend/ir/edit.hpp"
#include "backend/isel/prepare/unsupported.hpp"
#include "backend/isel/prepare/values.hpp"
#include "backend/isel/prepare/vectors/calls.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"

namespace lockstep::isel {
namespace vectors {
namespace {

using ir::Opcode;

/// Calls `visit` with the types of an instruction's result and operands.
template <typename Visit>
void for_each_type(const ir::Module& module, const ir::Function& function, ir::InstructionId id, const Visit& visit) {
  visit(function[id].type);
  for (const ir::Value operand : function.operands(id)) {
    if (!operand.block()) visit(module.type_of(function, operand));
  }
}

bool touches_vector(const ir::Module& module, const ir::Function& function, ir::InstructionId id) {
  bool found = false;
  for_each_type(module, function, id, [&](ir::TypeId type) { found = found || module.types.has_vector(type); });
  return found;
}

template <typename Test>
bool any_instruction(const ir::Function& function, const Test& test) {
  return std::ranges::any_of(
      function.layout, [&](ir::BlockId block) { return std::ranges::any_of(function[block].instructions, test); });
}

Leaves select_leaves(VectorBuilder& builder) {
  const ir::Value condition = builder.operands[0];
  Leaves leaves = builder.leaves(builder.operands[1]);
  const Leaves others = builder.leaves(builder.operands[2]);
  for (size_t index = 0; index < leaves.size(); ++index) {
    const Vector& yes = leaves[index];
    const Vector mask = builder.type_of(condition) == ir::type::i1
                            ? builder.splat({ir::type::i1, yes.count, yes.container}, condition)
                            : builder.vector(condition);
    leaves[index] = select(builder, mask, yes, others[index]);
  }
  return leaves;
}

// A poison lane may lie in bits that no instruction has written, and may not be filled as the others are.
Leaves freeze(VectorBuilder& builder) {
  Leaves leaves = builder.leaves(builder.operands[0]);
  for (Vector& leaf : leaves) {
    if (leaf.container == 0) continue;
    leaf = builder.map_parts(leaf, Fill::Unknown, [&](unsigned index) {
      return builder.logic(Opcode::Or, leaf.parts[index], leaf.parts[index]);
    });
  }
  return leaves;
}

Leaves access_member(VectorBuilder& builder) {
  const bool is_insert = builder.original.opcode == Opcode::InsertValue;
  const std::span<const ir::Value> operands = builder.operands;
  Leaves leaves = builder.leaves(operands[0]);
  const auto first = leaves.begin() +
                     first_scalar(builder.module(), builder.type_of(operands[0]), operands.subspan(is_insert ? 2 : 1));
  if (!is_insert) return {first, first + builder.types().scalar_count(builder.original.type)};
  std::ranges::copy(builder.leaves(operands[1]), first);
  return leaves;
}

Vector insert_element(VectorBuilder& builder) {
  const Values& operands = builder.operands;
  const Vector vector = builder.vector(operands[0]);
  const ir::ConstantId start = operands[0].constant();
  if (!start || !builder.module().signed_value(operands[2]))
    return insert_at(builder, vector, operands[2], operands[1]);
  const uint64_t place = builder.module().bits(operands[2].constant()).at_most(UINT64_MAX);
  return builder.map_lanes(
      vector, [&](unsigned index) { return index == place ? operands[1] : builder.module().element(start, index); });
}

/// For an instruction whose result is one vector or one scalar.
Vector compute(VectorBuilder& builder) {
  const Opcode opcode = builder.original.opcode;
  const Values& operands = builder.operands;
  if (opcode == Opcode::Add || opcode == Opcode::Sub || opcode == Opcode::Mul) {
    return arithmetic(builder, opcode, operands[0], operands[1]);
  }
  if (opcode == Opcode::ICmp && builder.original.type == ir::type::i1) return builder.vector(test_mask(builder));
  if (opcode == Opcode::ShuffleVector) return expand_shuffle(builder);
  if (opcode == Opcode::GetElementPtr) return element_addresses(builder);
  if (opcode == Opcode::InsertElement) return insert_element(builder);

  const Vector first = builder.vector(operands[0]);
  switch (opcode) {
    using enum Opcode;
    case ExtractElement: return builder.vector(extract_at(builder, first, operands[1]));
    case Bitcast: return bitcast(builder, first, builder.original.type);
    case FNeg: return negate_floats(builder, first);
    case ICmp:
    case FCmp: return compare(builder, builder.original.predicate(), first, builder.vector(operands[1]));
    default:
      if (is_cast(opcode)) return convert(builder, opcode, first, builder.types().lane(builder.original.type));
      return binary(builder, opcode, first, builder.vector(operands[1]));
  }
}

Leaves expand(VectorBuilder& builder) {
  const Values& operands = builder.operands;
  const uint16_t volatility = builder.original.flags & ir::flag::is_volatile;
  switch (builder.original.opcode) {
    using enum Opcode;
    case Ret: expand_return(builder); return {};
    case Store:
      store(builder, builder.type_of(operands[0]), builder.leaves(operands[0]), operands[1], volatility);
      return {};
    case Load: return load(builder, builder.original.type, operands[0], volatility);
    case Call:
      return builder.original.intrinsic() == ir::Intrinsic::None ? expand_call(builder) : expand_intrinsic(builder);
    case Select: return select_leaves(builder);
    case Freeze: return freeze(builder);
    case ExtractValue:
    case InsertValue: return access_member(builder);
    default: return {compute(builder)};
  }
}

class FunctionShaper {
 public:
  FunctionShaper(ir::Module& module, ir::FunctionId id)
      : builder_(module, id), flow_(function()), dominators_(flow_), loops_(flow_, dominators_) {}

  void run() {
    builder_.original.position = builder_.module()[function().global].position;
    const std::vector<ir::InstructionId> stand_ins = rewrite_parameters(builder_);
    for (const ir::BlockId block : flow_.reverse_postorder()) {
      const std::vector<ir::InstructionId> instructions = std::exchange(function()[block].instructions, {});
      enter(block);
      if (block == function().entry()) receive_parameters(builder_, stand_ins);
      for (const ir::InstructionId id : instructions) rewrite(id);
    }
    for (const ir::InstructionId phi : phis_) complete_phi(phi);
    ir::replace_instructions(function(), replacements_);
    ir::erase_unneeded(function(), [&](ir::InstructionId id) { return has_side_effects(function(), id); });
  }

 private:
  ir::Function& function() const { return builder_.function(); }

  void enter(ir::BlockId block) {
    const ir::LoopId loop = loops_.loop_of(block);
    builder_.enter(block, loop ? dominators_.parent(loops_[loop].header) : block);
  }

  void rewrite(ir::InstructionId id) {
    if (!touches_vector(builder_.module(), function(), id) && !is_mask_test(builder_, id))
      return function()[builder_.block()].instructions.push_back(id);
    const size_t first_new = function().instructions.size();
    builder_.start(id);
    const ir::TypeId type = builder_.original.type;
    for_each_type(builder_.module(), function(), id,
                  [&](ir::TypeId used) { refuse_unsupported(builder_.module(), builder_.original.position, used); });
    Leaves leaves = builder_.original.opcode == Opcode::Phi ? start_phi(id) : expand(builder_);
    if (builder_.types().has_vector(type)) {
      builder_.define(id, std::move(leaves));
    } else if (type != ir::type::void_type) {
      const ir::Value replacement = builder_.assemble(type, leaves);
      replacements_.resize(function().instructions.size());
      replacements_[id] = replacement;
    }
    builder_.inherit_place(first_new);
  }

  /// A mask is always filled where paths meet, as that is how nearly every use wants it.
  Leaves start_phi(ir::InstructionId id) {
    phis_.push_back(id);
    const std::vector<ir::Scalar> scalars = builder_.leaf_types(builder_.original.type);
    Leaves leaves;
    for (const ir::Scalar& scalar : scalars) {
      Vector& leaf = leaves.emplace_back(builder_.shape(scalar.type));
      if (leaf.container != 0 && leaf.lane == ir::type::i1) leaf.fill = Fill::Sign;
      const ir::TypeId type = leaf.container == 0 ? leaf.lane : builder_.part_type(leaf);
      while (leaf.parts.size() < leaf.part_count()) leaf.parts.push_back(builder_.phi(type));
    }
    return leaves;
  }

  /// The parts that a value has on the way from a block to a phi.
  Values incoming_parts(ir::Value value, ir::BlockId from, const Leaves& phi) {
    const ir::InstructionId terminator = function().terminator(from);
    function()[from].instructions.pop_back();
    enter(from);
    Values parts;
    auto wanted = phi.begin();
    for (const Vector& leaf : builder_.leaves(value)) {
      for (const ir::Value part : builder_.contained(builder_.filled(leaf, wanted->fill), wanted->container).parts) {
        parts.push_back(builder_.materialize(part));
      }
      ++wanted;
    }
    function()[from].instructions.push_back(terminator);
    return parts;
  }

  void complete_phi(ir::InstructionId id) {
    const size_t first_new = function().instructions.size();
    builder_.start(id);
    const Leaves leaves = builder_.leaves(id);
    // Two edges from one block must bring the same values.
    std::map<ir::Value, Values> incoming;
    const Values& operands = builder_.operands;
    for (size_t index = 0; index < operands.size(); index += 2) {
      const auto [entry, is_new] = incoming.try_emplace(operands[index + 1]);
      if (is_new) entry->second = incoming_parts(operands[index], operands[index + 1].block(), leaves);
    }
    size_t number = 0;
    Values inputs = operands;
    for (const Vector& leaf : leaves) {
      for (const ir::Value phi : leaf.parts) {
        for (size_t index = 0; index < inputs.size(); index += 2) inputs[index] = incoming[inputs[index + 1]][number];
        function().set_operands(phi.instruction(), inputs);
        ++number;
      }
    }
    builder_.inherit_place(first_new);
  }

  VectorBuilder builder_;
  ir::ControlFlow flow_;
  ir::DominatorTree dominators_;
  ir::LoopForest loops_;
  std::vector<ir::InstructionId> phis_;
  IdVector<ir::InstructionId, ir::Value> replacements_;
};

/// What a hand has written in the backend's own terms may name any type, and the selectors know only these.
void refuse_unshaped(const ir::Module& module, const ir::Function& function, ir::InstructionId id) {
  for_each_type(module, function, id, [&](ir::TypeId type) {
    const ir::Types& types = module.types;
    if (!types.has_vector(type)) return;
    if (types.is_vector(type) && types.width(type) <= register_bits &&
        std::ranges::count(tables::vector_types, value_type(types, type)) != 0) {
      return;
    }
    refuse(module, function[id].position,
           "in a function that calls llvm.lockstep.*, the type " + types.to_string(type));
  });
}

}  // namespace
}  // namespace vectors

void shape_vectors(ir::Module& module, ir::FunctionId id) {
  ir::Function& function = module[id];
  const ir::TypeId result = module.result_type(function);
  const auto has_vector = [&](const ir::Parameter& parameter) { return module.types.has_vector(parameter.type); };
  const auto touches_vector = [&](ir::InstructionId each) { return vectors::touches_vector(module, function, each); };
  if (!module.types.has_vector(result) && std::ranges::none_of(function.parameters, has_vector) &&
      !vectors::any_instruction(function, touches_vector)) {
    return;
  }
  // Every vector of a shaped function comes, at some remove, from one of the backend's own intrinsics.
  if (vectors::any_instruction(function,
                               [&](ir::InstructionId each) { return is_backend_only(function[each].intrinsic()); })) {
    for (const ir::BlockId block : function.layout) {
      for (const ir::InstructionId each : function[block].instructions)
        vectors::refuse_unshaped(module, function, each);
    }
    return;
  }
  const ir::Position position = module[function.global].position;
  refuse_unsupported(module, position, result);
  for (const ir::Parameter& parameter : function.parameters) refuse_unsupported(module, position, parameter.type);
  ir::prune_control_flow(module, function);
  vectors::FunctionShaper(module, id).run();
}

}  // namespace lockstep::isel
