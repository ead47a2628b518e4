#include "oracle/interpreter/routine.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Intrinsic;
using ir::Opcode;

Step::Kind kind_of(Opcode opcode) {
  if (ir::is_float_binary(opcode) || opcode == Opcode::FNeg || opcode == Opcode::FCmp ||
      (opcode >= Opcode::FpTrunc && opcode <= Opcode::SiToFp)) {
    return Step::Kind::Float;
  }
  const bool is_integer =
      ir::is_integer_binary(opcode) || opcode == Opcode::ICmp || (ir::is_cast(opcode) && opcode != Opcode::Bitcast);
  return is_integer ? Step::Kind::Integer : Step::Kind::Other;
}

class Preparer {
 public:
  Preparer(const ir::Module& module, ir::FunctionId id, Image& image)
      : module_(module),
        function_(module[id]),
        image_(image),
        routine_{.function = &function_, .id = id},
        step_numbers_(function_.instructions.size()),
        block_starts_(function_.blocks.size()) {}

  Routine run() {
    for (const ir::Parameter& parameter : function_.parameters) routine_.parameters.push_back(reserve(parameter.type));
    routine_.steps.reserve(function_.instruction_count());
    for (const ir::BlockId block : function_.layout) {
      block_starts_[block] = routine_.steps.size();
      for (const ir::InstructionId id : function_[block].instructions) {
        step_numbers_[id] = routine_.steps.size();
        routine_.steps.push_back(
            {.id = id, .block = block, .result = reserve(function_[id].type), .instruction = &function_[id]});
      }
    }
    // The steps point into this, so it must never grow past what is reserved.
    routine_.operands.reserve(function_.operand_pool.size());
    for (Step& step : routine_.steps) resolve(step);
    return std::move(routine_);
  }

 private:
  Slot describe(ir::TypeId type, size_t first) {
    const uint32_t cells = image_.cell_count(type);
    if (first + cells > max_frame_cells) throw Stop{Outcome::OutOfFuel, "a function has too many values"};
    const unsigned width = module_.types.is_vector(type) ? 0 : module_.types.width(type);
    return {static_cast<uint32_t>(first), cells, type, static_cast<uint16_t>(width)};
  }

  Slot reserve(ir::TypeId type) {
    const Slot slot = describe(type, routine_.frame_cells);
    routine_.frame_cells += slot.cells;
    return slot;
  }

  Slot slot_of(ir::Value value) {
    if (value.instruction()) return routine_.steps[step_numbers_[value.instruction()]].result;
    if (value.is_argument()) return routine_.parameters[value.index()];
    if (value.block()) return {.first = block_starts_[value.block()], .type = ir::type::label};
    Slot slot = describe(module_[value.constant()].type, routine_.constants.size());
    slot.is_constant = true;
    routine_.constants.resize(slot.first + slot.cells);
    if (slot.cells != 0) image_.evaluate(value.constant(), &routine_.constants[slot.first]);
    return slot;
  }

  void resolve(Step& step) {
    const ir::Instruction& instruction = *step.instruction;
    const std::span<const ir::Value> values = function_.operands(instruction);
    step.operands = {routine_.operands.data() + routine_.operands.size(), values.size()};
    step.kind = instruction.intrinsic() != Intrinsic::None ? interpreter::kind_of(instruction.intrinsic())
                                                           : kind_of(instruction.opcode);
    step.has_vector = module_.types.has_vector(instruction.type);
    for (const ir::Value value : values) {
      routine_.operands.push_back(slot_of(value));
      step.has_vector |= module_.types.has_vector(routine_.operands.back().type);
    }
    if (instruction.intrinsic() == Intrinsic::LifetimeStart)
      routine_.steps[step_numbers_[values[1].instruction()]].is_annotated = true;
    if (instruction.opcode == Opcode::Load && instruction.attachments) {
      for (const std::string_view kind : {"range", "nonnull", "noundef", "align"}) {
        if (module_.attachment(instruction.attachments, kind)) step.is_annotated = true;
      }
    }
  }

  const ir::Module& module_;
  const ir::Function& function_;
  Image& image_;
  Routine routine_;
  IdVector<ir::InstructionId, uint32_t> step_numbers_;
  IdVector<ir::BlockId, uint32_t> block_starts_;
};

}  // namespace

Routine prepare(const ir::Module& module, ir::FunctionId id, Image& image) { return Preparer(module, id, image).run(); }

Step::Kind kind_of(Intrinsic intrinsic) {
  if (intrinsic >= Intrinsic::SMin && intrinsic <= Intrinsic::SShlSat) return Step::Kind::Integer;
  return intrinsic >= Intrinsic::FAbs && intrinsic <= Intrinsic::SinCos ? Step::Kind::Float : Step::Kind::Other;
}

}  // namespace lockstep::oracle::interpreter
