#include <fmt/core.h>

#include <algorithm>

#include "backend/support/spelling.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/selection/rule.hpp"

namespace lockstep::tblgen::selection {
namespace {

using Kind = Tree::Kind;
using tables::BuildArgument;

class ResultLowering {
 public:
  ResultLowering(const Rule& rule, Vocabulary& vocabulary, ResultRows& rows)
      : rule_(rule), vocabulary_(vocabulary), model_(vocabulary.model), rows_(rows) {}

  tables::Range run() {
    const Tree& result = rule_.result;
    if (result.kind == Kind::Operator) {
      add_instruction(result, {});
    } else {
      add_instruction(
          {Kind::Operator, Role::Instruction, &model_.records.def("COPY"), 0, {}, {result}, {}, {}, result.type}, {});
    }
    if (steps_.size() > tables::max_build_steps) {
      invalid(fmt::format("the result has more than {} instructions", tables::max_build_steps),
              "use a pseudo-instruction");
    }
    check_value();
    return append(rows_.steps, steps_);
  }

 private:
  void check_value() const {
    const tables::PatternNode& root = rule_.source.nodes[0];
    const auto conditions = root.conditions.of(std::span(rule_.source.conditions));
    const bool is_void =
        std::ranges::count(conditions, tables::PatternCondition{tables::Test::NumOperands, root.input_count}) != 0;
    const tables::BuildStep& last = steps_.back();
    if (!is_void && (!last.result_class || last.result_register)) {
      invalid(fmt::format("the source has a value, but {} gives none", model_.opcodes[last.opcode]->name),
              "end the result with an instruction that defines a register");
    }
  }

  /// Gives the step that defines the value. `wanted` is the class of the operand that will read it.
  size_t add_instruction(const Tree& tree, tables::RegisterClass wanted) {
    if (tree.is_named("sequence")) return add_sequence(tree, wanted);
    if (tree.is_named("set")) return add_set(tree);
    if (tree.role != Role::Instruction) {
      invalid(fmt::format("{} is not an instruction", to_string(tree)), "a result is made of instructions");
    }
    tables::BuildStep step{model_.opcodes[tree.record]};
    std::vector<BuildArgument> arguments;
    if (step.opcode == tables::Generic::Copy || step.opcode == tables::Generic::ImplicitDef) {
      check_count(tree, step.opcode == tables::Generic::Copy ? 1 : 0);
      for (const Tree& child : tree.children) arguments.push_back(register_argument(child, {}));
      step.result_class = wanted ? wanted : class_holding(tree);
    } else {
      step.result_class = add_arguments(tree, step.opcode, arguments);
    }
    if (step.result_class) step.result_type = vocabulary_.value_type(tree.type);
    step.arguments = append(rows_.arguments, arguments);
    steps_.push_back(step);
    return steps_.size() - 1;
  }

  /// Gives the class of the instruction's result.
  tables::RegisterClass add_arguments(const Tree& tree, tables::Opcode opcode, std::vector<BuildArgument>& arguments) {
    const tables::InstructionRow& row = model_.rows.instructions[opcode.index];
    const std::span operands = row.operands.of<tables::OperandRow>(model_.rows.operands);
    if (is_generic(opcode) || row.output_count > 1 || (row.output_count == 1 && !operands[0].register_class)) {
      invalid(fmt::format("a rule cannot emit {}", tree.record->name),
              "use an instruction of the target that defines at most one register");
    }
    check_count(tree, operands.size() - row.output_count);
    for (size_t index = 0; index < tree.children.size(); ++index) {
      const tables::OperandRow& operand = operands[row.output_count + index];
      const Tree& child = tree.children[index];
      arguments.push_back(operand.register_class ? register_argument(child, operand.register_class)
                                                 : other_argument(child, operand, *tree.record));
    }
    return row.output_count == 1 ? operands[0].register_class : tables::RegisterClass();
  }

  static void check_count(const Tree& tree, size_t count) {
    if (tree.children.size() == count) return;
    invalid(fmt::format("{} takes {} operands, not {}", tree.record->name, count, tree.children.size()),
            fmt::format("its inputs are {}", tblgen::to_string(tree.record->get_dag("InOperandList"))));
  }

  /// What the members need is computed first, so that nothing comes between them.
  size_t add_sequence(const Tree& tree, tables::RegisterClass wanted) {
    if (tree.children.empty()) invalid("the sequence is empty", "give it at least one instruction");
    std::vector<tables::BuildStep> members;
    for (const Tree& child : tree.children) {
      const size_t first = steps_.size();
      add_instruction(child, &child == &tree.children.back() ? wanted : tables::RegisterClass());
      // A step that is itself glued to an earlier one brings that one along.
      size_t start = steps_.size() - 1;
      while (start > first && steps_[start].glued) --start;
      for (size_t moved = first; moved < start && !members.empty(); ++moved) check_movable(steps_[moved]);
      steps_[start].glued = !members.empty();
      members.insert(members.end(), steps_.begin() + start, steps_.end());
      steps_.resize(start);
    }
    steps_.insert(steps_.end(), members.begin(), members.end());
    return steps_.size() - 1;
  }

  void check_movable(const tables::BuildStep& step) const {
    const tables::Range reads = model_.rows.instructions[step.opcode.index].implicit_uses;
    if (step.glued || reads.count == 0) return;
    const tables::Register read = model_.rows.register_lists[reads.first];
    invalid(fmt::format("{} reads {}, but as an operand it is computed before the sequence starts",
                        model_.opcodes[step.opcode]->name, model_.registers[read]->name),
            "make it the last member of the sequence, and put the sequence inside the instruction that uses it");
  }

  size_t add_set(const Tree& tree) {
    if (tree.children.size() != 2 || tree.children[0].role != Role::Register) {
      invalid("`set` in a result takes a register and an instruction", "write (set WZR, (INSTRUCTION ...))");
    }
    const size_t step = add_instruction(tree.children[1], {});
    steps_[step].result_register = physical_register(tree.children[0], steps_[step].result_class);
    return step;
  }

  tables::Register physical_register(const Tree& tree, tables::RegisterClass wanted) {
    const tables::Register id = model_.registers[tree.record];
    if (wanted && !model_.tables().contains(wanted, id)) {
      invalid(fmt::format("{} is not in {}", tree.record->name, model_.register_classes[wanted]->name),
              "use a register of that class, or another instruction");
    }
    return id;
  }

  tables::RegisterClass class_holding(const Tree& tree) const {
    const TypeTable& types = vocabulary_.language.types;
    bool by_mode = false;
    for (const tables::RegisterClass id : model_.register_classes.ids()) {
      const bool is_allocatable = model_.rows.register_classes[id.index].allocatable;
      if (is_allocatable && types.types_of(*model_.register_classes[id], 0, by_mode)[tree.type.index]) return id;
    }
    invalid(fmt::format("no register class holds the type of {}", to_string(tree)), "cast it to a type that one holds");
  }

  size_t find_capture(const Tree& tree) const {
    const auto found = std::ranges::find(rule_.captures, tree.name, &Capture::name);
    if (found != rule_.captures.end()) return found - rule_.captures.begin();
    if (tree.name.empty()) {
      invalid(fmt::format("{} cannot be this operand of the result", to_string(tree)),
              "write a $name from the source, a register, an integer or an instruction");
    }
    NearestName nearest(tree.name);
    for (const Capture& capture : rule_.captures) nearest.offer(capture.name);
    invalid(
        fmt::format("the result uses ${}, which the source does not name", tree.name),
        nearest.best().empty() ? "name an operand of the source so" : fmt::format("did you mean ${}?", nearest.best()));
  }

  BuildArgument register_argument(const Tree& tree, tables::RegisterClass wanted) {
    if (tree.is(Kind::Leaf, Role::Register))
      return {BuildArgument::Kind::Register, physical_register(tree, wanted).index};
    if (tree.kind == Kind::Operator && tree.role != Role::Transform) {
      const size_t step = add_instruction(tree, wanted);
      if (steps_[step].result_class && !steps_[step].result_register) {
        return {BuildArgument::Kind::Temporary, static_cast<int64_t>(step)};
      }
      invalid(fmt::format("{} gives no value", to_string(tree)), "put it in a sequence, before its reader");
    }
    if (tree.kind != Kind::Literal && tree.role != Role::Transform) {
      const size_t capture = find_capture(tree);
      if (rule_.captures[capture].kind != Capture::Kind::Immediate) {
        return {BuildArgument::Kind::Capture, static_cast<int64_t>(capture)};
      }
    }
    invalid(fmt::format("{} is an immediate, where the instruction needs a register", to_string(tree)),
            "move it into a register with a nested instruction");
  }

  BuildArgument other_argument(const Tree& tree, const tables::OperandRow& operand, const Record& instruction) {
    const bool takes_anything =
        !operand.codec || model_.rows.codecs[operand.codec.index].kind == tables::CodecKind::Opaque;
    const tables::TargetTables& tables = model_.tables();
    if (tree.kind == Kind::Literal && !takes_anything && !can_encode(tables, operand.codec, tree.literal)) {
      invalid(fmt::format("operand ${} of {} cannot be {}", tables[operand.name], instruction.name, tree.literal),
              "it must be " + describe_values(tables, tables[operand.codec]));
    }
    if (tree.kind == Kind::Literal || tree.role == Role::Transform) return immediate_argument(tree);
    if (takes_anything && (tree.kind == Kind::Operator || tree.role == Role::Register))
      return register_argument(tree, {});
    const size_t capture = find_capture(tree);
    const Capture::Kind kind = rule_.captures[capture].kind;
    if (kind == Capture::Kind::Address || (kind == Capture::Kind::Value && takes_anything)) {
      return {BuildArgument::Kind::Capture, static_cast<int64_t>(capture)};
    }
    return immediate_argument(tree);
  }

  BuildArgument immediate_argument(const Tree& tree) {
    if (tree.kind == Kind::Literal) return {BuildArgument::Kind::Literal, tree.literal};
    if (tree.role == Role::Transform) {
      std::vector<BuildArgument> inputs;
      inputs.reserve(tree.children.size());
      for (const Tree& child : tree.children) inputs.push_back(immediate_argument(child));
      return transform(*tree.record, inputs);
    }
    const size_t index = find_capture(tree);
    const Capture& capture = rule_.captures[index];
    if (capture.kind != Capture::Kind::Immediate) {
      invalid(fmt::format("${} is not a constant, but the result uses it as an immediate", tree.name),
              "match it in the source with imm, an ImmLeaf or a codec");
    }
    const BuildArgument captured{BuildArgument::Kind::CapturedImmediate, static_cast<int64_t>(index)};
    return capture.transform != nullptr ? transform(*capture.transform, {captured}) : captured;
  }

  BuildArgument transform(const Record& function, const std::vector<BuildArgument>& inputs) {
    std::vector<expr::Input> parameters;
    for (const std::string_view name : function.get_strings("Parameters")) parameters.push_back({name});
    if (parameters.size() != inputs.size() || inputs.size() > tables::max_captures) {
      invalid(fmt::format("{} takes {} immediates, not {}", function.name, parameters.size(), inputs.size()),
              fmt::format("give it one for each of its Parameters, of which there may be {}", tables::max_captures));
    }
    const std::string_view source = function.get_string("XFormFunction");
    return {BuildArgument::Kind::Transform, 0, model_.expression(function, "XFormFunction", source, {parameters}),
            append(rows_.arguments, inputs)};
  }

  const Rule& rule_;
  Vocabulary& vocabulary_;
  Model& model_;
  ResultRows& rows_;
  std::vector<tables::BuildStep> steps_;
};

}  // namespace

tables::Range lower_result(const Rule& rule, Vocabulary& vocabulary, ResultRows& rows) {
  return ResultLowering(rule, vocabulary, rows).run();
}

}  // namespace lockstep::tblgen::selection
