// From a typed source tree to the rows that matchers read.
//
// A constant, slot or symbol is a node whose one input holds it, so a leaf such as `imm:$x` becomes two rows: the node,
// and the operand that carries the name and the conditions on its value.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backend/support/bits.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/selection/rule.hpp"

namespace lockstep::tblgen::selection {
namespace {

using Kind = Tree::Kind;
using tables::Test;
using Conditions = std::vector<tables::PatternCondition>;

// The weights of LLVM's complexity, so that AddedComplexity means what its authors expect.
constexpr int64_t node_complexity = 3;
constexpr int64_t literal_complexity = 5;
constexpr int64_t custom_inserter_cost = 11;

/// The fields by which a fragment of LLVM's asks something that no test of ours can.
constexpr std::array<std::string_view, 13> opaque_fields = {"IsUnindexed",
                                                            "IsAnyExtLoad",
                                                            "ScalarMemoryVT",
                                                            "AddressSpaces",
                                                            "MinAlignment",
                                                            "HasNoUse",
                                                            "IsAtomicOrderingMonotonic",
                                                            "IsAtomicOrderingAcquire",
                                                            "IsAtomicOrderingRelease",
                                                            "IsAtomicOrderingAcquireRelease",
                                                            "IsAtomicOrderingSequentiallyConsistent",
                                                            "IsAtomicOrderingAcquireOrStronger",
                                                            "IsAtomicOrderingReleaseOrStronger"};

bool has_code(const Record& record, std::string_view field) {
  return record.string_or(field).find_first_not_of(" \t\r\n") != std::string_view::npos;
}

bool any_fragment(const Tree& tree, std::string_view flag) {
  return std::ranges::any_of(tree.fragments, [&](const Record* fragment) { return fragment->bit_or(flag, false); });
}

/// What the parent's signature says of an operand.
struct Position {
  bool is_implied = false;
  bool is_immediate = false;
  unsigned depth = 0;
};

class SourceLowering {
 public:
  SourceLowering(const Record& record, Vocabulary& vocabulary)
      : vocabulary_(vocabulary), language_(vocabulary.language), rule_{&record} {}

  Rule run(const PatternPair& pattern) && {
    rule_.result = pattern.result;
    rule_.text = to_string(pattern.source);
    survey_result(pattern.result, nullptr);
    add(pattern.source, {});
    if (!rule_.source.nodes[0].opcode) {
      refuse(fmt::format("the root of a source pattern, {}, is no operation", rule_.text),
             "start the pattern with a node or a constant");
    }
    if (has_code(*rule_.record, "Guard") && language_.native) add_guard();
    for (size_t index = 0; index < conditions_.size(); ++index) {
      rule_.source.nodes[index].conditions = append(rule_.source.conditions, conditions_[index]);
    }
    rule_.complexity += rule_.record->int_or("AddedComplexity", 0);
    return std::move(rule_);
  }

 private:
  /// Finds the result's cost, and the bank in which it wants each named value.
  void survey_result(const Tree& tree, const Record* declared) {
    if (const tables::Bank bank = vocabulary_.bank(declared); bank && language_.native) {
      wanted_banks_.try_emplace(tree.name, bank);
    }
    if (tree.role == Role::Transform && vocabulary_.equivalent(*tree.record) == nullptr && !language_.native) {
      block({tree.record, "has no GISDNodeXFormEquiv", "give it one, with a GICustomOperandRenderer"});
    }
    const bool is_instruction = tree.is(Kind::Operator, Role::Instruction);
    if (is_instruction) rule_.cost += tree.record->bit_or("usesCustomInserter", false) ? custom_inserter_cost : 1;
    const auto inputs = is_instruction ? declared_inputs(tree) : std::vector<const Record*>(tree.children.size());
    for (size_t index = 0; index < inputs.size(); ++index) survey_result(tree.children[index], inputs[index]);
  }

  tables::Bank result_bank() const {
    const Tree* last = &rule_.result;
    while (last->is_named("sequence") && !last->children.empty()) last = &last->children.back();
    if (last->role != Role::Instruction) return {};
    const Values outputs = last->record->get_dag("OutOperandList").dag_arguments();
    return outputs.empty() ? tables::Bank() : vocabulary_.bank(outputs[0]->def());
  }

  void block(Obstacle obstacle) {
    if (rule_.obstacle.record == nullptr) rule_.obstacle = obstacle;
  }

  size_t add_row(tables::Opcode opcode, size_t input_count) {
    if (opcode && ++operator_count_ > tables::max_pattern_operators)
      too_large("operators", tables::max_pattern_operators);
    if (input_count >= tables::result_operand) too_large("operands on a node", tables::result_operand - 1);
    rule_.source.nodes.push_back({opcode, static_cast<uint8_t>(input_count)});
    conditions_.emplace_back();
    return conditions_.size() - 1;
  }

  /// What we cannot express is a mistake only in our own description.
  [[noreturn]] void refuse(std::string message, std::string remedy) const {
    throw PatternError(language_.native ? PatternError::Kind::Invalid : PatternError::Kind::Unsupported,
                       std::move(message), std::move(remedy));
  }

  [[noreturn]] void too_large(std::string_view what, size_t limit) const {
    refuse(fmt::format("the pattern has more than {} {}", limit, what), "split it into smaller patterns");
  }

  void require(size_t row, Test test, int64_t value = 0) {
    if (std::ranges::count(conditions_[row], tables::PatternCondition{test, value}) == 0) {
      conditions_[row].push_back({test, value});
    }
  }

  void require_opaque(size_t row, std::string_view name) { require(row, Test::Opaque, vocabulary_.opaque(name)); }

  void capture(size_t row, const Tree& tree, Capture::Kind kind) {
    if (tree.name.empty()) return;
    const auto earlier = std::ranges::find(rule_.captures, tree.name, &Capture::name);
    if (earlier != rule_.captures.end()) return require(row, Test::Same, earlier - rule_.captures.begin());
    if (rule_.captures.size() == tables::max_captures) too_large("names", tables::max_captures);
    rule_.source.nodes[row].capture = static_cast<int8_t>(rule_.captures.size());
    rule_.captures.push_back({tree.name, kind, operand_transform(tree)});
  }

  void add(const Tree& tree, Position position) {
    if (position.depth >= tables::max_pattern_depth) too_large("levels", tables::max_pattern_depth);
    const bool is_number = tree.kind == Kind::Literal || (tree.role == Role::Operand && language_.native);
    if (position.is_immediate || tree.is_named("timm")) {
      add_immediate_operand(tree, position);
    } else if (tree.is_named("bb") || (is_number && tree.type && language_.types.other[tree.type.index])) {
      capture(add_row({}, 0), tree, Capture::Kind::Address);
    } else if (is_number) {
      const bool is_float = language_.types[tree.type].is_float;
      add_holder(tree, language_.records.def(is_float ? "fpimm" : "imm"), Capture::Kind::Immediate, position);
    } else if (tree.is_named("imm") || tree.is_named("fpimm")) {
      add_holder(tree, *tree.record, Capture::Kind::Immediate, position);
    } else if (tree.is_named("frameindex") || tree.is_named("globaladdr")) {
      add_holder(tree, *tree.record, Capture::Kind::Address, position);
    } else if (tree.is(Kind::Operator, Role::Node) || tree.is(Kind::Operator, Role::Intrinsic)) {
      add_operation(tree, position);
    } else {
      add_value_leaf(tree, position);
    }
  }

  void add_type_and_bank(size_t row, const Tree& tree, Position position) {
    if (!tree.type) return;
    if (!position.is_implied) require(row, Test::Type, type_key(vocabulary_.value_type(tree.type)));
    tables::Bank bank = position.depth == 0 ? result_bank() : tables::Bank();
    if (tree.role == Role::RegisterClass) bank = vocabulary_.bank(tree.record);
    if (const auto wanted = wanted_banks_.find(tree.name);
        !bank && !tree.name.empty() && wanted != wanted_banks_.end()) {
      // A slot may stand for a base register, and is then in no bank.
      if (!tree.is_named("frameindex") && !tree.is_named("globaladdr")) bank = wanted->second;
    }
    if (bank) require(row, Test::Bank, bank.index);
  }

  void add_immediate_operand(const Tree& tree, Position position) {
    const size_t row = add_row({}, 0);
    if (!language_.native) {
      require_opaque(row, "timm");
    } else if (!position.is_immediate) {
      invalid(fmt::format("{} stands where its node has a value, not an immediate", to_string(tree)),
              "write imm or an ImmLeaf, which match a constant value");
    } else if (!tree.children.empty() || tree.role == Role::RegisterClass) {
      invalid(fmt::format("{} stands where its node has an immediate, not a value", to_string(tree)),
              "write timm, a TImmLeaf or an integer");
    }
    add_number_conditions(row, tree, tree.literal);
    if (tree.kind != Kind::Any) rule_.complexity += tree.kind == Kind::Literal ? literal_complexity : node_complexity;
    capture(row, tree, Capture::Kind::Immediate);
  }

  void add_holder(const Tree& tree, const Record& node, Capture::Kind kind, Position position) {
    const size_t row = add_row(node_opcode(node, tree), 1);
    add_type_and_bank(row, tree, position);
    if (any_fragment(tree, "HasOneUse")) require(row, Test::OneUse);
    const size_t held = add_row({}, 0);
    add_number_conditions(held, tree, tree.kind == Kind::Literal ? normalised_literal(tree) : 0);
    rule_.complexity += tree.kind == Kind::Literal ? literal_complexity : node_complexity;
    capture(held, tree, kind);
  }

  /// A constant's node holds it sign-extended from its type.
  int64_t normalised_literal(const Tree& tree) const {
    const unsigned bits = language_.types[tree.type].bits;
    if (bits >= 64 || !language_.native) return tree.literal;
    if (!fits_signed(tree.literal, bits) && !fits_unsigned(tree.literal, bits)) {
      invalid(fmt::format("{} does not fit in {} bits", tree.literal, bits), "write a number that the type can hold");
    }
    return sign_extend(tree.literal, bits);
  }

  void add_number_conditions(size_t row, const Tree& tree, int64_t literal) {
    if (tree.kind == Kind::Literal) require(row, Test::Literal, literal);
    const size_t unconditional = conditions_[row].size();
    if (tree.role == Role::Operand && language_.native) {
      const tables::CodecId codec = vocabulary_.model.codecs[tree.record];
      if (!codec)
        invalid(fmt::format("{} is not a codec", tree.record->name), "derive it from Codec, or use an ImmLeaf");
      require(row, Test::Encodable, codec.index);
    }
    for (const Record* fragment : tree.fragments) {
      if (!language_.native) {
        add_hooks(row, *fragment);
      } else if (has_code(*fragment, "ImmediateCode")) {
        require(row, Test::Predicate,
                vocabulary_.condition(*fragment, "ImmediateCode", std::array{expr::Input{"Imm"}}));
      }
    }
    if (conditions_[row].size() > unconditional) ++rule_.complexity;
  }

  void add_value_leaf(const Tree& tree, Position position) {
    const size_t row = add_row({}, 0);
    const bool is_plain = tree.kind == Kind::Any || tree.is(Kind::Leaf, Role::RegisterClass) ||
                          (tree.is(Kind::Leaf, Role::Type) && (language_.native || !tree.name.empty()));
    if (!is_plain && language_.native) {
      invalid(fmt::format("{} cannot stand in a source pattern", tree.record->name),
              "write a register class, a type, a constant or a node");
    }
    if (tree.role == Role::ConditionCode || (tree.role == Role::Type && !is_plain)) {
      require(row, Test::Literal, tree.record->index);
    } else if (!tree.type || !language_.types.other[tree.type.index]) {
      add_type_and_bank(row, tree, position);
    }
    if (tree.is_named("immAllOnesV") || tree.is_named("immAllZerosV")) rule_.complexity += node_complexity + 1;
    if (tree.role == Role::Hook) add_complex_pattern(row, tree);
    if (tree.role == Role::Register || (tree.role == Role::Other && !is_plain)) require_opaque(row, tree.record->name);
    if (language_.native && any_fragment(tree, "HasOneUse")) {
      invalid(fmt::format("{} is a leaf, whose uses a rule cannot count", to_string(tree)),
              "put the condition on a node");
    }
    const size_t unconditional = conditions_[row].size();
    for (const Record* fragment : tree.fragments) add_hooks(row, *fragment);
    if (conditions_[row].size() > unconditional) ++rule_.complexity;
    const bool is_block = tree.type && language_.types.other[tree.type.index];
    capture(row, tree, is_block ? Capture::Kind::Address : Capture::Kind::Value);
  }

  void add_complex_pattern(size_t row, const Tree& tree) {
    std::string name(tree.record->name);
    for (const Tree& output : tree.children) {
      if (output.record != nullptr) name.append(" ").append(output.record->name);
      if (output.kind == Kind::Literal) name += fmt::format(" {}", output.literal);
      if (!output.fragments.empty()) name.append(" ").append(output.fragments.back()->name);
    }
    require_opaque(row, name);
    const int64_t declared = tree.record->int_or("Complexity", -1);
    rule_.complexity +=
        node_complexity + (declared >= 0 ? declared : node_complexity * tree.record->get_int("NumOperands"));
    if (vocabulary_.equivalent(*tree.record) == nullptr) {
      block({tree.record, "has no GIComplexPatternEquiv", "give it one, with a GIComplexOperandMatcher"});
    }
  }

  /// The C++ in a fragment of LLVM's.
  void add_hooks(size_t row, const Record& fragment) {
    if (language_.native) return;
    const bool has_predicate = has_code(fragment, "PredicateCode");
    const bool has_counterpart =
        has_code(fragment, "GISelPredicateCode") || has_code(fragment, "GISelLeafPredicateCode");
    if (has_predicate && !has_counterpart) {
      block({&fragment, "has a PredicateCode and no GISelPredicateCode", "write the predicate for GlobalISel too"});
    }
    if (has_predicate || has_counterpart || has_code(fragment, "ImmediateCode") ||
        std::ranges::any_of(opaque_fields, [&](std::string_view field) { return fragment.is_set(field); })) {
      require_opaque(row, fragment.name);
    }
  }

  void add_operation(const Tree& tree, Position position) {
    const Signature& signature = language_.signature(tree);
    const bool is_intrinsic = tree.role == Role::Intrinsic;
    const size_t input_count = tree.children.size() + (is_intrinsic ? 1 : 0);
    const size_t row =
        add_row(is_intrinsic ? intrinsic_opcode(*tree.record) : node_opcode(*tree.record, tree), input_count);
    // Below the root, the count is tested only where the opcode does not fix it.
    if (position.depth == 0 || !is_generic(rule_.source.nodes[row].opcode) || !signature.operand_count) {
      require(row, Test::NumOperands, input_count + std::min(signature.result_count, 1U));
    }
    position.is_implied |= signature.is_implied(0);
    add_type_and_bank(row, tree, position);
    const size_t unconditional = conditions_[row].size();
    for (const Record* fragment : tree.fragments) add_fragment_conditions(row, tree, *fragment);
    rule_.complexity += node_complexity + (conditions_[row].size() > unconditional ? 1 : 0);
    if (const Record* equivalent = vocabulary_.equivalent(*tree.record)) {
      if (equivalent->bit_or("CheckMMOIsAtomic", false)) require_opaque(row, "atomic");
      if (equivalent->bit_or("CheckMMOIsNonAtomic", false)) require_opaque(row, "not atomic");
    }
    if (position.depth > 0) {
      if (input_count > 0) require(row, Test::SafeToFold);
      capture(row, tree, Capture::Kind::Value);
    }
    if (is_intrinsic) {
      require(add_row({}, 0), Test::Literal, tree.record->index);
      rule_.complexity += literal_complexity;
    }
    for (size_t index = 0; index < tree.children.size(); ++index) {
      const size_t place = signature.result_count + index;
      add(tree.children[index], {signature.is_implied(place), signature.is_immediate(place), position.depth + 1});
    }
  }

  void add_fragment_conditions(size_t row, const Tree& tree, const Record& fragment) {
    const auto require_size_of = [&](TypeId type) {
      require(row, Test::MemorySize, divide_up(language_.types[type].bits, 8));
    };
    if (fragment.bit_or("HasOneUse", false)) require(row, Test::OneUse);
    if (const Record* memory = fragment.find_def("MemoryVT")) {
      require(row, Test::MemorySize, divide_up(memory->get_int("Size"), 8));
    }
    if (fragment.bit_or("IsNonExtLoad", false) && tree.type) require_size_of(tree.type);
    if (!fragment.bit_or("IsTruncStore", true) && !tree.children.empty()) require_size_of(tree.children[0].type);
    if (language_.native) {
      if (!has_code(fragment, "ImmediateCode")) return;
      invalid(fmt::format("{} has an ImmediateCode, but {} is no constant", fragment.name, to_string(tree)),
              "put the condition on an ImmLeaf, or in the rule's Guard");
    }
    if (vocabulary_.numbering == Numbering::ByDagNode) add_access_kind(row, fragment);
    add_hooks(row, fragment);
  }

  /// LLVM's DAG tells accesses apart by more than their size, where GlobalISel has only that and the opcode.
  void add_access_kind(size_t row, const Record& fragment) {
    if (const Record* memory = fragment.find_def("MemoryVT"))
      require_opaque(row, fmt::format("memory {}", memory->name));
    for (const std::string_view flag : {"IsNonExtLoad", "IsSignExtLoad", "IsZeroExtLoad", "IsTruncStore"}) {
      if (fragment.is_set(flag)) require_opaque(row, fmt::format("{} {}", flag, fragment.get_bit(flag)));
    }
  }

  tables::Opcode node_opcode(const Record& node, const Tree& tree) {
    const Record* equivalent = vocabulary_.equivalent(node);
    if (equivalent == nullptr) block({&node, "has no generic opcode", "add a GINodeEquiv for it"});
    if (language_.native || equivalent == nullptr || vocabulary_.numbering == Numbering::ByDagNode) {
      const tables::Opcode opcode = vocabulary_.dag_opcode(node.get_string("Opcode"));
      if (opcode) return opcode;
      invalid(fmt::format("no selector makes the node {} ({})", node.name, node.get_string("Opcode")),
              "use one of the nodes in core/SelectionDAG.td");
    }
    const Tree* first = tree.children.empty() ? nullptr : &tree.children[0];
    const Record* chosen = nullptr;
    if (any_fragment(tree, "IsSignExtLoad")) chosen = equivalent->find_def("IfSignExtend");
    if (any_fragment(tree, "IsZeroExtLoad")) chosen = equivalent->find_def("IfZeroExtend");
    if (chosen == nullptr && first != nullptr && first->type && language_.types[first->type].is_float) {
      chosen = equivalent->find_def("IfFloatingPoint");
    }
    return vocabulary_.model.opcodes[chosen != nullptr ? chosen : &equivalent->get_def("I")];
  }

  tables::Opcode intrinsic_opcode(const Record& intrinsic) {
    if (vocabulary_.numbering == Numbering::ByDagNode) return vocabulary_.dag_opcode("ISD::INTRINSIC");
    const std::vector<const Record*> properties = intrinsic.get_defs("IntrProperties");
    const auto has = [&](std::string_view name) { return std::ranges::count(properties, name, &Record::name) != 0; };
    const bool is_pure = has("IntrNoMem") && !has("IntrHasSideEffects");
    return vocabulary_.model.opcodes[&language_.records.def(is_pure ? "G_INTRINSIC" : "G_INTRINSIC_W_SIDE_EFFECTS")];
  }

  void add_guard() {
    std::vector<expr::Input> inputs;
    inputs.reserve(rule_.captures.size());
    // Only immediates can be named, and each keeps its capture's number.
    for (const Capture& each : rule_.captures)
      inputs.push_back({each.kind == Capture::Kind::Immediate ? each.name : ""});
    require(0, Test::Guard, vocabulary_.condition(*rule_.record, "Guard", inputs));
    ++rule_.complexity;
  }

  Vocabulary& vocabulary_;
  const Language& language_;
  Rule rule_;
  /// By row.
  std::vector<Conditions> conditions_;
  std::unordered_map<std::string_view, tables::Bank> wanted_banks_;
  size_t operator_count_ = 0;
};

}  // namespace

Rule lower_source(const Record& record, const PatternPair& pattern, Vocabulary& vocabulary) {
  return SourceLowering(record, vocabulary).run(pattern);
}

}  // namespace lockstep::tblgen::selection
