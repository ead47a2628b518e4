#include "fuzz/gen/vectors/lift.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/support/source.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

using enum Feature;

/// Those whose statements only compute, in one block.
constexpr Feature lane_wise_features[] = {Division, Intrinsics, Idioms, Poison, OddWidths, WideIntegers, Floats, Quads};

struct ScalarFunction {
  std::string text;
  Value result;
};

/// Its parameters are %v0 onwards.
ScalarFunction write_scalar_function(ModuleWriter& outer, std::span<const Value> operands, unsigned instructions) {
  ModuleWriter module{
      .random = Random(outer.random.next()), .llvm_version = outer.llvm_version, .constants = outer.constants};
  module.enable(Arithmetic);
  for (const Feature feature : lane_wise_features) {
    if (outer.has(feature)) module.enable(feature);
  }
  const unsigned width = operands.front().type.width;
  module.widths = {width, width, std::min(2 * width, std::max(width, 64U)), std::max(width / 2, std::min(width, 8U))};

  FunctionWriter writer(module, "@f", max_depth);
  std::vector<Value> parameters;
  for (const Value& operand : operands) writer.publish(parameters.emplace_back(writer.new_value(operand.type.lane())));
  const FunctionWriter::Mark start = writer.mark();
  write_statements(writer, instructions);
  const bool stays_float = parameters.front().type.is_float() && !module.random.one_in(3);
  Value result = writer.gather(start, stays_float ? parameters.front().type : writer.gathering_type(start));
  if (!result.text.starts_with('%')) result = parameters.front();
  result = writer.with_exact_bits(result);
  writer.emit("ret void");

  outer.constants = std::move(module.constants);
  return {fmt::format("define void @f({:t}) {{\n{}}}\n{}", fmt::join(parameters, ", "), writer.body(),
                      fmt::join(module.declarations, "")),
          result};
}

bool rounds_to_long(std::string_view text) {
  return text.find("lround") != std::string_view::npos || text.find("lrint") != std::string_view::npos;
}

/// Gives every value of a function that many lanes. Only its instructions are fit to print afterwards.
class Lifter {
 public:
  Lifter(ir::Module& module, unsigned lanes) : module_(module), lanes_(lanes), id_(module.find_function("f")) {}

  /// Returns the declarations that it needs.
  std::vector<std::string> run() {
    for (ir::Parameter& parameter : module_[id_].parameters) parameter.type = lifted(parameter.type);
    for (const ir::InstructionId id : module_[id_].instructions.ids()) {
      if (module_[id_][id].opcode != ir::Opcode::Ret) lift(id);
    }
    return std::move(declarations_);
  }

 private:
  ir::TypeId lifted(ir::TypeId type) {
    ir::Types& types = module_.types;
    if (!types.is_aggregate(type)) return types.vector(type, lanes_);
    const std::array members = {lifted(types.member(type, 0)), lifted(types.member(type, 1))};
    return types.structure(members);
  }

  void lift(ir::InstructionId id) {
    ir::Function& function = module_[id_];
    const ir::Intrinsic intrinsic = function[id].intrinsic();
    const bool is_call = intrinsic != ir::Intrinsic::None;
    function[id].type = lifted(function[id].type);
    if (function[id].opcode == ir::Opcode::ExtractValue) return;
    std::vector<ir::TypeId> parameters;
    for (ir::Value& operand : function.operands(id).subspan(is_call ? 1 : 0)) {
      if (operand.constant() && !(is_call && ir::needs_constant(intrinsic, parameters.size()))) {
        const std::vector elements(lanes_, operand.constant());
        operand = module_.constants.aggregate(lifted(module_[operand.constant()].type), elements);
      }
      parameters.push_back(module_.type_of(function, operand));
    }
    if (is_call) redirect(id, intrinsic, parameters);
  }

  void redirect(ir::InstructionId call, ir::Intrinsic intrinsic, std::span<const ir::TypeId> parameters) {
    const ir::TypeId result = module_[id_][call].type;
    const ir::GlobalId callee = module_.declare_intrinsic(intrinsic, module_.types.function(result, parameters));
    module_[id_].operands(call)[0] = module_.constants.address(callee);
    module_[id_][call].detail = module_[module_[callee].function].signature.index;
    std::vector<std::string> names;
    for (const ir::TypeId parameter : parameters) names.push_back(module_.types.to_string(parameter));
    declarations_.push_back(fmt::format("declare {} @{}({})\n", module_.types.to_string(result), module_[callee].name,
                                        fmt::join(names, ", ")));
  }

  ir::Module& module_;
  unsigned lanes_;
  ir::FunctionId id_;
  std::vector<std::string> declarations_;
};

/// What the values of the scalar function are called in the function that takes in its instructions.
class Names {
 public:
  Names(FunctionWriter& writer, std::span<const Value> operands) : writer_(writer) {
    for (const Value& operand : operands) names_.emplace(names_.size(), operand.text);
  }

  std::string translate(std::string_view text) {
    constexpr std::string_view prefix = "%v";
    std::string result;
    for (size_t at = text.find(prefix); at != std::string_view::npos; at = text.find(prefix)) {
      size_t number = 0;
      const char* end = std::from_chars(text.begin() + at + prefix.size(), text.end(), number).ptr;
      std::string& name = names_[number];
      if (name.empty()) name = writer_.new_value(boolean).text;
      result.append(text.substr(0, at)).append(name);
      text = {end, text.end()};
    }
    return result.append(text);
  }

 private:
  FunctionWriter& writer_;
  std::map<size_t, std::string> names_;
};

}  // namespace

Value compute_lane_wise(FunctionWriter& writer, std::span<const Value> operands, unsigned instructions) {
  const unsigned lanes = operands.front().type.lanes;
  ScalarFunction scalar;
  do {
    scalar = write_scalar_function(writer.module, operands, instructions);
  } while (!writer.module.knows(since::rounding_of_vectors) && rounds_to_long(scalar.text));
  ir::Module module = ir::parse_module(SourceFile("lanes.ll", std::move(scalar.text)));
  for (std::string& declaration : Lifter(module, lanes).run()) writer.module.declare(std::move(declaration));

  const ir::Function& function = module[module.find_function("f")];
  const IdVector<ir::InstructionId, std::string> texts = ir::print_instructions(module, function);
  Names names(writer, operands);
  for (const ir::InstructionId id : function[function.entry()].instructions) {
    if (function[id].opcode != ir::Opcode::Ret) writer.emit("{}", names.translate(texts[id]));
  }
  return {scalar.result.type.with_lanes(lanes), names.translate(scalar.result.text)};
}

}  // namespace lockstep::fuzz::gen
