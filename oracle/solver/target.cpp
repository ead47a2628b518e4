// What a rule's instructions do, from their semantics. Nothing is assumed that the rule does not arrange: the bits of a
// register above a captured value are anything, and so are the flags, unless an instruction is glued to the one before.

#include <fmt/core.h>

#include <utility>

#include "backend/tables/generic_opcodes.hpp"
#include "oracle/solver/effects.hpp"

namespace lockstep::oracle {
namespace {

using enum expr::Operation;
using tables::BuildArgument;
using tables::Implicit;

constexpr unsigned flag_bits = 4;

class TargetModel {
 public:
  TargetModel(const tables::TargetTables& tables, const Source& source, Obligation& obligation)
      : tables_(tables), source_(source), obligation_(obligation), formula_(obligation.formula) {}

  Effects run(tables::RuleId rule) && {
    effects_.faults = formula_.constant(0, 1);
    effects_.next_pc = formula_.apply(Add, source_.pc, formula_.constant(4, 64));
    for (const tables::BuildStep& step : tables_.selection.steps_of(rule)) {
      if (has_used_pc_) throw Unmodelled("an instruction follows one that branches or reads PC");
      if (step.result_register) require_zero_register(step.result_register, "writes");
      if (!step.glued) flags_.reset();
      const bool is_pseudo = tables_[step.opcode].size == 0;
      if (step.opcode == tables::Generic::Copy) {
        effects_.result = in_register(tables_.selection.arguments_of(step)[0], tables_[step.result_class].bits);
      } else if (step.opcode == tables::Generic::ImplicitDef) {
        effects_.result = add_variable(obligation_, tables_[step.result_class].bits);
      } else {
        execute(step);
      }
      temporaries_.push_back({effects_.result.value_or(0), !is_pseudo});
    }
    return std::move(effects_);
  }

 private:
  struct Temporary {
    Term value = 0;
    /// A real instruction made it, and so cleared the rest of its register.
    bool is_cleared = false;
  };

  void require_zero_register(tables::Register named, std::string_view use) const {
    if (!tables_.name(named).ends_with("ZR")) throw Unmodelled(fmt::format("it {} {}", use, tables_.name(named)));
  }

  /// Adds a goal that fails wherever the rule applies.
  void forbid(const tables::BuildStep& step, std::string_view fault) {
    const Term defined = formula_.both(obligation_.matches, formula_.invert(source_.undefined));
    obligation_.goals.push_back({defined, fmt::format("{} {}", tables_.name(step.opcode), fault)});
  }

  Term in_register(const BuildArgument& argument, unsigned width) {
    if (argument.kind == BuildArgument::Kind::Register) {
      require_zero_register(tables::Register(argument.value), "reads");
      return formula_.constant(0, width);
    }
    const Temporary held = argument.kind == BuildArgument::Kind::Temporary
                               ? temporaries_[argument.value]
                               : Temporary{source_.captures[argument.value]};
    if (held.is_cleared || width <= formula_.width(held.value)) return formula_.resize(held.value, width);
    return formula_.concatenate(add_variable(obligation_, width - formula_.width(held.value)), held.value);
  }

  Term immediate(const BuildArgument& argument) {
    if (argument.kind == BuildArgument::Kind::Literal) return formula_.constant(argument.value, 64);
    if (argument.kind != BuildArgument::Kind::Transform) return source_.captures[argument.value];
    std::vector<Term> inputs;
    for (const BuildArgument& input : argument.inputs.of(tables_.selection.build_arguments))
      inputs.push_back(immediate(input));
    return formula_.resize(include_expression(tables_, formula_, argument.function, inputs), 64);
  }

  Term operand(const tables::BuildStep& step, const tables::Port& port) {
    const size_t position = port.operand - tables_[step.opcode].output_count;
    const BuildArgument& argument = tables_.selection.arguments_of(step)[position];
    if (port.member != 0) throw Unmodelled("it uses a list of registers");
    if (!argument.is_immediate()) return in_register(argument, port.width);
    const Term value = immediate(argument);
    if (const tables::CodecId codec = tables_.operands_of(step.opcode)[port.operand].codec) {
      const Term refused = formula_.invert(is_encodable(tables_, formula_, codec, value));
      obligation_.goals.push_back({formula_.both(obligation_.matches, refused),
                                   fmt::format("${} of {} cannot be encoded", port.name, tables_.name(step.opcode)),
                                   value, value});
      return as_decoded(tables_[codec], formula_, value);
    }
    return value;
  }

  Term input(const tables::BuildStep& step, const tables::Semantics& semantics, const tables::Port& port) {
    if (port.implicit == Implicit::None) return operand(step, port);
    if (!semantics.reads(port.implicit)) return 0;
    if (port.implicit == Implicit::ProgramCounter) return source_.pc;
    if (port.implicit != Implicit::Flags)
      throw Unmodelled(fmt::format("{} reads {}", tables_.name(step.opcode), port.name));
    return flags_ ? *flags_ : add_variable(obligation_, flag_bits);
  }

  /// Memory is known only where the source loads it, and a load from anywhere else could fault.
  Term load(Term address, unsigned width) {
    Term value = formula_.constant(0, width);
    Term is_allowed = formula_.constant(0, 1);
    for (const Transfer& known : source_.effects.loads) {
      if (formula_.width(known.value) < width) continue;
      const Term offset = formula_.apply(Subtract, address, known.address);
      const unsigned spare = (formula_.width(known.value) - width) / 8;
      const Term is_within = formula_.apply(UnsignedLess, offset, formula_.constant(spare + 1, 64));
      const Term distance = formula_.apply(ShiftLeft, offset, formula_.constant(3, 64));
      const Term part =
          spare == 0 ? known.value : formula_.slice(formula_.apply(ShiftRight, known.value, distance), 0, width);
      value = formula_.value(is_allowed) == 0 ? part : formula_.select(is_within, part, value);
      is_allowed = formula_.either(is_allowed, is_within);
    }
    const Term defined = formula_.both(obligation_.matches, formula_.invert(source_.undefined));
    obligation_.goals.push_back({formula_.both(defined, formula_.invert(is_allowed)),
                                 "it loads bytes that the source does not",
                                 source_.effects.loads.empty() ? address : source_.effects.loads[0].address, address});
    return value;
  }

  /// Two loads of an atomic value may see two different stores.
  void require_single_copy(const tables::BuildStep& step, unsigned width) {
    if (!source_.is_atomic || source_.effects.loads.empty()) return;
    if (std::exchange(has_loaded_, true) || width != formula_.width(source_.effects.loads.front().value))
      forbid(step, "is not the one whole load of an atomic value");
  }

  void execute(const tables::BuildStep& step) {
    if (!tables_[step.opcode].semantics)
      throw Unmodelled(fmt::format("{} has no semantics", tables_.name(step.opcode)));
    const tables::Semantics semantics = compile_semantics(tables_, step.opcode);
    std::vector<Term> terms;
    terms.reserve(semantics.inputs.size());
    for (const tables::Port& port : semantics.inputs) terms.push_back(input(step, semantics, port));
    if (semantics.loads() && !effects_.stores.empty()) throw Unmodelled("it loads after a store");
    terms = formula_.include(semantics.program.nodes, terms, [&](Term address, unsigned width) {
      require_single_copy(step, width);
      return load(address, width);
    });
    add_effects(formula_, semantics, terms, effects_);
    has_used_pc_ = semantics.reads(Implicit::ProgramCounter) || semantics.writes(Implicit::ProgramCounter);
    if (semantics.writes(Implicit::Link)) forbid(step, "changes LR");
    if (semantics.writes(Implicit::Monitor)) forbid(step, "changes the exclusive monitor");
    // Ordering has no semantics, but an access that even our own scheduler may move cannot keep any.
    const bool accesses_memory = semantics.loads() || !semantics.program.stores.empty();
    if (source_.is_atomic && accesses_memory && !tables_[step.opcode].has(tables::InstructionFlag::HasSideEffects))
      forbid(step, "is an ordinary access, and the source's is atomic");
    if (const std::optional<Term> flags = written(semantics, terms, Implicit::Flags)) flags_ = flags;
  }

  const tables::TargetTables& tables_;
  const Source& source_;
  Obligation& obligation_;
  Formula& formula_;
  Effects effects_;
  std::vector<Temporary> temporaries_;
  std::optional<Term> flags_;
  bool has_used_pc_ = false;
  bool has_loaded_ = false;
};

}  // namespace

Effects model_target(const tables::TargetTables& tables, tables::RuleId rule, const Source& source,
                     Obligation& obligation) {
  return TargetModel(tables, source, obligation).run(rule);
}

}  // namespace lockstep::oracle
