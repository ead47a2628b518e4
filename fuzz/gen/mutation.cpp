#include "fuzz/gen/mutation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "backend/ir/verifier.hpp"
#include "fuzz/gen/case_file.hpp"
#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/values.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz {
namespace {

using ir::Opcode;

constexpr size_t fewest_inputs = 4;
constexpr size_t most_inputs = 16;
/// A changed loop may never end.
constexpr uint64_t fuel = 20'000;

template <typename Enum>
Enum choose_between(Enum first, Enum last, Random& random) {
  return static_cast<Enum>(random.between(static_cast<int64_t>(first), static_cast<int64_t>(last)));
}

bool is_mutable(const ir::Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  return (opcode >= Opcode::Add && opcode <= Opcode::Freeze) || opcode == Opcode::Store ||
         is_pure(instruction.intrinsic());
}

/// The emulator's stack is finite, and the interpreter cannot say how much of it the compiled code would take.
bool sizes_its_stack(const ir::Function& function) {
  return std::ranges::any_of(function.instructions, [&](const ir::Instruction& instruction) {
    return instruction.opcode == Opcode::Alloca && !function.operands(instruction)[0].constant();
  });
}

/// Edits one instruction. The result may be invalid, which the caller finds out.
class Mutator {
 public:
  Mutator(ir::Module& module, ir::Function& function, ir::BlockId block, size_t position,
          std::vector<uint64_t>& constants, Random& random)
      : module_(module),
        function_(function),
        block_(function[block].instructions),
        position_(position),
        id_(block_[position]),
        constants_(constants),
        random_(random) {}

  void mutate() {
    const std::span<ir::Value> operands = function_.operands(id_);
    const size_t first = function_[id_].opcode == Opcode::Call ? 1 : 0;
    if (first == operands.size()) return;
    const size_t index = random_.between(first, operands.size() - 1);
    const ir::TypeId type = module_.type_of(function_, operands[index]);
    switch (random_.below(5)) {
      case 0: return change_operation(function_[id_]);
      case 1:
        if (module_.type_of(function_, operands.back()) == type) std::swap(operands[index], operands.back());
        return;
      case 2: return set_operand(index, earlier_value(type));
      case 3: return set_operand(index, constant(type));
      default: return set_operand(index, insert_operation(operands[index], type));
    }
  }

 private:
  void set_operand(size_t index, ir::Value value) {
    if (value) function_.operands(id_)[index] = value;
  }

  void change_operation(ir::Instruction& instruction) {
    using enum ir::Predicate;
    Opcode& opcode = instruction.opcode;
    if (is_integer_binary(opcode)) opcode = choose_between(Opcode::Add, Opcode::Xor, random_);
    if (is_float_binary(opcode)) opcode = choose_between(Opcode::FAdd, Opcode::FRem, random_);
    if (opcode == Opcode::ZExt || opcode == Opcode::SExt) opcode = choose_between(Opcode::ZExt, Opcode::SExt, random_);
    if (opcode == Opcode::ICmp) instruction.modifier = static_cast<uint8_t>(choose_between(Eq, Sle, random_));
    if (opcode == Opcode::FCmp) instruction.modifier = static_cast<uint8_t>(choose_between(FFalse, FTrue, random_));
    instruction.flags &= allowed_flags(opcode);
  }

  ir::Value earlier_value(ir::TypeId type) {
    std::vector<ir::Value> values(block_.begin(), block_.begin() + position_);
    for (uint32_t index = 0; index < function_.parameters.size(); ++index) values.push_back(ir::Value::argument(index));
    std::erase_if(values, [&](ir::Value value) { return module_.type_of(function_, value) != type; });
    return values.empty() ? ir::Value() : random_.pick(values);
  }

  ir::Value constant(ir::TypeId type) {
    const unsigned width = module_.types.width(type);
    if (module_.types.is_float(type) && width >= 32) return module_.number(type, gen::choose_float(width, random_));
    if (!module_.types.is_integer(type)) return {};
    const ir::WideInt bits = gen::choose_integer(width, constants_, random_);
    constants_.push_back(bits.signed_low());
    return module_.number(type, bits);
  }

  ir::Value insert_operation(ir::Value value, ir::TypeId type) {
    if (!module_.types.is_integer(type)) return {};
    std::array operands = {value, random_.one_in(2) ? earlier_value(type) : ir::Value()};
    if (!operands[1]) operands[1] = constant(type);
    if (random_.one_in(3)) std::swap(operands[0], operands[1]);
    const ir::InstructionId id =
        function_.create({.opcode = choose_between(Opcode::Add, Opcode::Xor, random_), .type = type}, operands);
    block_.insert(block_.begin() + position_, id);
    return id;
  }

  ir::Module& module_;
  ir::Function& function_;
  std::vector<ir::InstructionId>& block_;
  size_t position_;
  ir::InstructionId id_;
  std::vector<uint64_t>& constants_;
  Random& random_;
};

/// False if it has no instruction to change.
bool mutate_once(ir::Module& module, std::vector<uint64_t>& constants, Random& random) {
  struct Site {
    ir::Function* function;
    ir::BlockId block;
    size_t position;
  };
  std::vector<Site> sites;
  for (ir::Function& function : module.functions) {
    for (const ir::BlockId block : function.layout) {
      for (size_t position = 0; const ir::InstructionId id : function[block].instructions) {
        if (is_mutable(function[id])) sites.push_back({&function, block, position});
        ++position;
      }
    }
  }
  if (sites.empty()) return false;
  const Site site = random.pick(sites);
  Mutator(module, *site.function, site.block, site.position, constants, random).mutate();
  return true;
}

/// Neither selector divides more than `max_arithmetic_width` bits.
bool divides_too_much(const ir::Module& module) {
  return std::ranges::any_of(module.functions, [&](const ir::Function& function) {
    return std::ranges::any_of(function.instructions, [&](const ir::Instruction& instruction) {
      return instruction.opcode >= Opcode::UDiv && instruction.opcode <= Opcode::SRem &&
             module.types.width(module.types.lane(instruction.type)) > gen::max_arithmetic_width;
    });
  });
}

}  // namespace

std::optional<std::string> mutate_program(const reports::Case& original, Random& random) {
  CaseFile file = parse_case_file(original.name, original.text);
  if (std::ranges::any_of(file.module.functions, sizes_its_stack)) return std::nullopt;
  std::vector<uint64_t> constants = integer_constants(file.module);
  for (int64_t count = random.between(1, 3); count > 0; --count) {
    if (!mutate_once(file.module, constants, random)) return std::nullopt;
  }
  if (divides_too_much(file.module) || !ir::find_faults(file.module).empty()) return std::nullopt;

  std::vector<Input> candidates = std::exchange(file.inputs, {});
  candidates.resize(std::min(candidates.size(), most_inputs * 3 / 4));
  const ArgumentLayout layout = lay_out_arguments(file.module, file.entry);
  while (candidates.size() < most_inputs) candidates.push_back({choose_arguments(layout, constants, random)});
  oracle::Interpreter interpreter(file.module, {.fuel = fuel});
  for (const Input& input : candidates) {
    const oracle::Outcome outcome = interpreter.run(file.entry, argument_values(file, input)).outcome;
    if (outcome == oracle::Outcome::OutOfFuel) return std::nullopt;
    if (outcome == oracle::Outcome::Value) file.inputs.push_back({input.registers});
  }
  return file.inputs.size() < fewest_inputs ? std::nullopt : std::optional(print_case_file(file));
}

}  // namespace lockstep::fuzz
