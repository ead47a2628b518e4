// Type inference for patterns.
//
// Each value has a set of possible types, which constraints only narrow: first those on one value, then those between
// two, until nothing changes. A set remembers the constraint that last narrowed it, and equal values pass that on, so
// an empty set can name the two constraints that the author has to reconcile.

#include "backend/tblgen/model/selection/infer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace lockstep::tblgen::selection {
namespace {

using Kind = Tree::Kind;
using Variable = size_t;

/// A constraint, to be put in words only if it clashes.
struct Reason {
  /// Takes the record's name.
  const char* format = "";
  const Record* record = nullptr;
};

struct Unknown {
  Tree* tree;
  TypeSet types;
  Reason reason;
  bool is_pointer = false;
  /// A value of the source pattern, which a matcher must know the type of.
  bool is_needed = false;
};

struct Link {
  Variable left;
  Relation relation;
  Variable right;
  const Record* node;
};

class Inference {
 public:
  Inference(const Language& language, Mode mode, bool& by_mode)
      : language_(language), table_(language.types), mode_(mode), by_mode_(by_mode) {}

  void run(PatternPair& pattern) {
    result_root_ = &pattern.result;
    const std::optional<Variable> source = add_source(pattern.source, false);
    const std::optional<Variable> result = add_result(pattern.result);
    if (source && result) links_.push_back({*source, Relation::Same, *result});
    propagate();
    settle();
    for (const Unknown& unknown : unknowns_) {
      if (unknown.tree == nullptr) continue;
      if (unknown.types.count() == 1 || !unknown.is_needed) unknown.tree->type = table_.first(unknown.types);
      if (!unknown.tree->type) fail_ambiguous(unknown);
    }
  }

 private:
  Variable add_unknown(Tree* tree) {
    unknowns_.push_back({tree, table_.all});
    return unknowns_.size() - 1;
  }

  void require(Variable variable, const Record& type_or_class, Reason reason) {
    const TypeSet types = table_.types_of(type_or_class, mode_, by_mode_);
    if (types == table_.pointers) unknowns_[variable].is_pointer = true;
    narrow(variable, types, reason);
  }

  void require_casts(Variable variable, const Tree& tree) {
    for (const Record* cast : tree.casts) require(variable, *cast, {"the cast to {}", cast});
  }

  /// All uses of a name have one type.
  void bind(Variable variable, std::string_view name) {
    if (name.empty()) return;
    const auto found = std::ranges::find(names_, name, &std::pair<std::string_view, Variable>::first);
    if (found == names_.end()) {
      names_.emplace_back(name, variable);
    } else {
      links_.push_back({found->second, Relation::Same, variable});
    }
  }

  std::optional<Variable> add_source(Tree& tree, bool is_immediate) {
    const bool has_signature = tree.is(Kind::Operator, Role::Node) || tree.is(Kind::Operator, Role::Intrinsic);
    const std::optional<Variable> value = has_signature ? add_operation(tree) : add_source_leaf(tree);
    if (!value) return {};
    unknowns_[*value].is_needed = !is_immediate && !tree.is_named("timm") && tree.role != Role::Register;
    require_casts(*value, tree);
    bind(*value, tree.name);
    return value;
  }

  Variable add_source_leaf(Tree& tree) {
    const Variable value = add_unknown(&tree);
    const Record* record = tree.record;
    if (tree.kind == Kind::Literal) narrow(value, table_.integers, {"an integer literal"});
    if (record == nullptr) return value;
    if (tree.kind == Kind::Operator && tree.role != Role::Hook && !tree.children.empty()) {
      invalid(fmt::format("{} cannot be an operator of a source pattern", record->name),
              "write an SDNode or a fragment; instructions belong in the result");
    }
    if (tree.role == Role::RegisterClass) {
      require(value, *record, {"register class {}", record});
    } else if (tree.role == Role::Type && !tree.name.empty()) {
      require(value, *record, {"the type {}", record});
    } else if (tree.role == Role::Type || tree.role == Role::ConditionCode) {
      // A type without a name is itself the operand, as in LLVM's sext_inreg.
      if (language_.native) require(value, *record, {"the type {}", record});
      if (!language_.native) narrow(value, table_.other, {"the operand {}", record});
    } else if (tree.role == Role::Hook && !record->get_def("Ty").name.starts_with("untyped")) {
      require(value, record->get_def("Ty"), {"complex pattern {}", record});
    } else if (tree.role == Role::PointerClass) {
      unknowns_[value].is_pointer = true;
    } else if (tree.role == Role::Operand) {
      require_operand(value, *record, {"operand {}", record});
    }
    for (Tree& output : tree.children) {
      if (const std::optional<Variable> part = add_source(output, true)) unknowns_[*part].is_needed = false;
    }
    return value;
  }

  std::optional<Variable> add_operation(Tree& tree) {
    const Signature& signature = language_.signature(tree);
    if (signature.operand_count.value_or(tree.children.size()) != tree.children.size()) {
      invalid(fmt::format("{} takes {} operands, not {}, in {}", tree.record->name, *signature.operand_count,
                          tree.children.size(), to_string(tree)),
              "give it the operands that its type profile lists");
    }
    std::vector<Variable> values;
    values.reserve(signature.result_count + tree.children.size());
    for (unsigned index = 0; index < signature.result_count; ++index) {
      values.push_back(add_unknown(index == 0 ? &tree : nullptr));
    }
    for (Tree& child : tree.children) {
      const std::optional<Variable> value = add_source(child, signature.is_immediate(values.size()));
      if (!value) invalid(fmt::format("{} has no value to be an operand", to_string(child)), "make it the root");
      values.push_back(*value);
    }
    for (const TypeConstraint& constraint : signature.constraints) {
      if (std::max(constraint.position, constraint.other) < values.size()) apply(constraint, values, *tree.record);
    }
    return signature.result_count == 0 ? std::nullopt : std::optional(values[0]);
  }

  void apply(const TypeConstraint& constraint, const std::vector<Variable>& values, const Record& node) {
    const Variable value = values[constraint.position];
    const Reason reason{"the type profile of {}", &node};
    switch (constraint.kind) {
      case TypeConstraint::Kind::Is: require(value, *constraint.type, reason); break;
      case TypeConstraint::Kind::HasElement:
        narrow(value, table_.right_of(Relation::ElementOf, table_.types_of(*constraint.type, mode_, by_mode_)), reason);
        break;
      case TypeConstraint::Kind::Pointer:
        unknowns_[value].is_pointer = true;
        narrow(value, table_.pointers, reason);
        break;
      case TypeConstraint::Kind::Integer: narrow(value, table_.integers, reason); break;
      case TypeConstraint::Kind::Float: narrow(value, table_.floats, reason); break;
      case TypeConstraint::Kind::Vector: narrow(value, table_.vectors, reason); break;
      case TypeConstraint::Kind::Related:
        links_.push_back({value, constraint.relation, values[constraint.other], &node});
    }
  }

  /// An immediate of ours is a number, and has no type.
  void require_operand(Variable value, const Record& operand, Reason reason) {
    if (operand.is_a("RegisterClass") || operand.is_a("RegisterOperand")) {
      require(value, operand, reason);
    } else if (const Record* type = operand.find_def("Type"); type != nullptr && !language_.native) {
      require(value, *type, reason);
    }
  }

  std::optional<Variable> add_result(Tree& tree) {
    if (tree.is_named("sequence") || tree.is_named("set")) {
      std::optional<Variable> last;
      for (Tree& child : tree.children) last = add_result(child);
      if (last) require_casts(*last, tree);
      return tree.is_named("set") ? std::nullopt : last;
    }
    std::vector<std::optional<Variable>> inputs;
    inputs.reserve(tree.children.size());
    for (Tree& child : tree.children) inputs.push_back(add_result(child));
    const Variable value = add_unknown(&tree);
    require_casts(value, tree);
    if (tree.role == Role::Instruction) return add_instruction(tree, value, inputs);
    if (tree.kind == Kind::Leaf && !tree.name.empty() &&
        (tree.role == Role::RegisterClass || tree.role == Role::Type)) {
      require(value, *tree.record, {"{} in the result", tree.record});
    }
    if (!is_transformed(tree) && (language_.native || &tree != result_root_)) bind(value, tree.name);
    return value;
  }

  bool is_transformed(const Tree& use) const {
    const auto source = std::ranges::find(names_, use.name, &std::pair<std::string_view, Variable>::first);
    return operand_transform(use) != nullptr ||
           (source != names_.end() && operand_transform(*unknowns_[source->second].tree) != nullptr);
  }

  std::optional<Variable> add_instruction(const Tree& tree, Variable value,
                                          const std::vector<std::optional<Variable>>& inputs) {
    const std::vector<const Record*> declared = declared_inputs(tree);
    for (size_t index = 0; index < declared.size(); ++index) {
      if (declared[index] == nullptr || !inputs[index]) continue;
      require_operand(*inputs[index], *declared[index], {"its place in instruction {}", tree.record});
    }
    if (tree.is_named("INSERT_SUBREG") && !inputs.empty() && inputs[0]) {
      links_.push_back({value, Relation::Same, *inputs[0]});
    }
    const Values outputs = tree.record->get_dag("OutOperandList").dag_arguments();
    if (tree.is_named("COPY") || tree.is_named("IMPLICIT_DEF")) return value;
    if (outputs.empty() || outputs[0]->def() == nullptr) return {};
    require_operand(value, *outputs[0]->def(), {"the result of instruction {}", tree.record});
    return value;
  }

  bool narrow(Variable variable, const TypeSet& allowed, Reason reason) {
    Unknown& unknown = unknowns_[variable];
    const TypeSet left = unknown.types & allowed;
    if (left == unknown.types) return false;
    if (left.none()) fail_clash(unknown, allowed, reason);
    unknown.types = left;
    unknown.reason = reason;
    return true;
  }

  void propagate() {
    for (bool changed = true; changed;) {
      changed = false;
      for (const auto& [left, relation, right, node] : links_) {
        const auto reason = [&, relation = relation, node = node](Variable from) {
          return relation == Relation::Same ? unknowns_[from].reason : Reason{"the type profile of {}", node};
        };
        changed |= narrow(right, table_.right_of(relation, unknowns_[left].types), reason(left));
        changed |= narrow(left, table_.left_of(relation, unknowns_[right].types), reason(right));
      }
    }
  }

  /// Where the pattern leaves a choice, only a type that a register can hold counts; and a pointer is the widest.
  void settle() {
    const auto choose = [&](auto preferred) {
      for (Variable variable = 0; variable < unknowns_.size(); ++variable) {
        const Unknown& unknown = unknowns_[variable];
        if (!unknown.is_needed || unknown.types.count() == 1) continue;
        const TypeSet types = preferred(unknown) & unknown.types;
        if (types.any() && narrow(variable, types, {"the register classes"})) propagate();
      }
    };
    choose([&](const Unknown&) { return table_.legal(mode_); });
    choose([&](const Unknown& unknown) { return unknown.is_pointer ? widest_pointer(unknown.types) : TypeSet(); });
  }

  TypeSet widest_pointer(TypeSet candidates) const {
    TypeSet widest;
    for (candidates &= table_.pointers; candidates.any();) {
      const TypeId type = table_.first(candidates);
      candidates.reset(type.index);
      if (table_[type].bits <= 64) widest = TypeSet().set(type.index);
    }
    return widest;
  }

  Diagnostic explain(Reason reason, const TypeSet& types) const {
    const std::string_view name = reason.record != nullptr ? reason.record->name : "";
    std::string message =
        fmt::format("{} wants {}", fmt::format(fmt::runtime(reason.format), name), table_.describe(types));
    if (reason.record == nullptr || language_.roles[*reason.record] == Role::Type) return {Severity::Note, message};
    return language_.records.diagnose(reason.record->locations.back(), std::move(message), Severity::Note);
  }

  [[noreturn]] void fail_clash(const Unknown& unknown, const TypeSet& allowed, Reason reason) const {
    const std::string value = unknown.tree != nullptr ? to_string(*unknown.tree) : "a result";
    throw PatternError(PatternError::Kind::EmptyTypeSet,
                       fmt::format("empty type set: {} cannot be both {} and {}", value, table_.describe(unknown.types),
                                   table_.describe(allowed)),
                       "change one of the two, or convert the value: with a node in the source, or COPY in the result",
                       {explain(unknown.reason, unknown.types), explain(reason, allowed)});
  }

  [[noreturn]] void fail_ambiguous(const Unknown& unknown) const {
    const std::string value = to_string(*unknown.tree);
    throw PatternError(
        language_.native ? PatternError::Kind::Invalid : PatternError::Kind::Unsupported,
        fmt::format("the type of {} is not known: it could be {}", value, table_.describe(unknown.types)),
        fmt::format("write a cast, such as ({} {})", table_[table_.first(unknown.types)].record->name, value));
  }

  const Language& language_;
  const TypeTable& table_;
  Mode mode_;
  bool& by_mode_;
  /// In LLVM, a result that is only a name is the same register seen as another type.
  const Tree* result_root_ = nullptr;
  std::vector<Unknown> unknowns_;
  std::vector<Link> links_;
  std::vector<std::pair<std::string_view, Variable>> names_;
};

}  // namespace

std::vector<const Record*> declared_inputs(const Tree& instruction) {
  std::vector<const Record*> declared;
  for (const Value* operand : instruction.record->get_dag("InOperandList").dag_arguments()) {
    const Record* record = operand->def();
    // From here on, an operand may be left out or be written as several.
    if (record == nullptr || record->name == "variable_ops" || record->is_a("OperandWithDefaultOps")) break;
    if (record->is_set("MIOperandInfo") && record->get_dag("MIOperandInfo").dag_arguments().size() > 1) break;
    declared.push_back(record);
  }
  declared.resize(instruction.children.size());
  return declared;
}

void infer_types(PatternPair& pattern, const Language& language, Mode mode, bool& by_mode) {
  Inference(language, mode, by_mode).run(pattern);
}

}  // namespace lockstep::tblgen::selection
