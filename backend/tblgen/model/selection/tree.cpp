#include "backend/tblgen/model/selection/tree.hpp"

#include <fmt/core.h>

#include <array>
#include <ranges>
#include <utility>

namespace lockstep::tblgen::selection {
namespace {

constexpr size_t max_alternatives = 4096;
constexpr unsigned max_nesting = 128;
constexpr size_t max_expanded_nodes = 1 << 20;

constexpr std::array<std::pair<std::string_view, Role>, 13> role_classes = {{
    {"PatFrags", Role::Fragment},
    {"ComplexPattern", Role::Hook},
    {"SDNode", Role::Node},
    {"Intrinsic", Role::Intrinsic},
    {"Instruction", Role::Instruction},
    {"SDNodeXForm", Role::Transform},
    {"ValueType", Role::Type},
    {"RegisterClass", Role::RegisterClass},
    {"RegisterOperand", Role::RegisterClass},
    {"PointerLikeRegClass", Role::PointerClass},
    {"Register", Role::Register},
    {"Operand", Role::Operand},
    {"CondCode", Role::ConditionCode},
}};

using Trees = std::vector<Tree>;

/// The actual arguments of the fragment that is being expanded.
struct Scope {
  const Value* formals = nullptr;
  const Trees* actuals = nullptr;

  const Tree* find(std::string_view name) const {
    for (size_t index = 0; formals != nullptr && !name.empty() && index < actuals->size(); ++index) {
      if (formals->dag_argument_name(index) == name) return &(*actuals)[index];
    }
    return nullptr;
  }
};

size_t count_nodes(const Tree& tree) {
  size_t count = 1;
  for (const Tree& child : tree.children) count += count_nodes(child);
  return count;
}

class Expander {
 public:
  Expander(Side side, const Roles& roles) : side_(side), roles_(roles) {}

  Trees expand(const Value& value, std::string_view name, const Scope& scope, unsigned depth) {
    if (depth > max_nesting) {
      invalid(fmt::format("the pattern and its fragments nest more than {} deep", max_nesting),
              "look for a fragment that uses itself");
    }
    const Record* record = value.def();
    if (const Tree* actual = scope.find(name); actual != nullptr && !value.is(ValueKind::Dag)) {
      Trees trees = {charge(*actual)};
      if (record != nullptr && is_cast(*record)) trees[0].casts.push_back(record);
      return trees;
    }
    // Any other name in a fragment is its own affair.
    if (scope.formals != nullptr) name = {};
    Trees trees = value.is(ValueKind::Dag) ? expand_dag(value, scope, depth)
                  : record != nullptr      ? expand_leaf(*record, !name.empty(), depth)
                                           : Trees{plain_leaf(value)};
    if (name.empty()) return trees;
    for (Tree& tree : trees) tree.name = name;
    return trees;
  }

 private:
  bool is_cast(const Record& record) const {
    return roles_[record] == Role::Type || roles_[record] == Role::RegisterClass;
  }

  Tree charge(Tree copied) {
    copied_nodes_ += count_nodes(copied);
    if (copied_nodes_ > max_expanded_nodes) {
      invalid(fmt::format("the pattern's fragments expand to more than {} nodes", max_expanded_nodes),
              "split it into smaller patterns");
    }
    return copied;
  }

  static Tree plain_leaf(const Value& value) {
    Tree tree;
    if (to_integer(value, tree.literal)) {
      tree.kind = Tree::Kind::Literal;
    } else if (!value.is(ValueKind::Unset)) {
      invalid(fmt::format("{} cannot stand in a pattern", tblgen::to_string(value)),
              "write a record, an integer or a $name");
    }
    return tree;
  }

  Trees expand_leaf(const Record& record, bool is_named, unsigned depth) {
    const Role role = roles_[record];
    if (record.name == "node" || record.name == "srcvalue") return {Tree()};
    if (role == Role::Fragment || role == Role::Node || role == Role::Intrinsic || record.name == "null_frag") {
      if (side_ == Side::Source || !is_named) return apply(record, {}, depth);
      // In a result, the name says all: the leaf only repeats what the source said of it.
      Trees trees(1);
      trees[0].fragments.push_back(&record);
      return trees;
    }
    return {Tree{Tree::Kind::Leaf, role, &record}};
  }

  Trees expand_dag(const Value& dag, const Scope& scope, unsigned depth) {
    const Record* record = dag.dag_operator().def();
    if (record == nullptr) invalid("the operator of a pattern must be a record", "write a node, a fragment or a type");
    const Values arguments = dag.dag_arguments();
    std::vector<Trees> choices(1);
    for (size_t index = 0; index < arguments.size(); ++index) {
      choices = extend(std::move(choices), expand(*arguments[index], dag.dag_argument_name(index), scope, depth + 1));
    }
    Trees trees;
    for (Trees& children : choices) {
      for (Tree& tree : apply(*record, std::move(children), depth)) trees.push_back(std::move(tree));
    }
    if (scope.formals != nullptr || dag.dag_name().empty()) return trees;
    for (Tree& tree : trees) tree.name = dag.dag_name();
    return trees;
  }

  /// Each list of arguments so far, with each option for the next.
  std::vector<Trees> extend(std::vector<Trees> choices, Trees options) {
    if (choices.size() == 1 && options.size() == 1) {
      choices[0].push_back(std::move(options[0]));
      return choices;
    }
    if (choices.size() * options.size() > max_alternatives) {
      invalid(fmt::format("the pattern has more than {} alternatives", max_alternatives), "use fewer PatFrags in it");
    }
    std::vector<Trees> longer;
    for (const Trees& choice : choices) {
      for (const Tree& option : options) longer.emplace_back(choice).push_back(charge(option));
    }
    return longer;
  }

  Trees apply(const Record& record, Trees children, unsigned depth) {
    const Role role = roles_[record];
    if (record.name == "null_frag") return {};
    if (role == Role::Fragment) return apply_fragment(record, children, depth);
    if (is_cast(record) || record.name == "node") {
      if (children.size() != 1) {
        invalid(fmt::format("a cast to {} takes one operand, not {}", record.name, children.size()),
                fmt::format("write ({} VALUE)", record.name));
      }
      if (is_cast(record)) children[0].casts.push_back(&record);
      return children;
    }
    Trees trees;
    trees.push_back({Tree::Kind::Operator, role, &record, 0, {}, std::move(children)});
    return trees;
  }

  Trees apply_fragment(const Record& fragment, const Trees& actuals, unsigned depth) {
    const Value& formals = fragment.get_dag("Operands");
    if (formals.dag_arguments().size() != actuals.size()) {
      invalid(
          fmt::format("{} takes {} operands, not {}", fragment.name, formals.dag_arguments().size(), actuals.size()),
          fmt::format("its operands are {}", tblgen::to_string(formals)));
    }
    Trees trees;
    for (const Value* body : fragment.get_list("Fragments")) {
      for (Tree& tree : expand(*body, {}, {&formals, &actuals}, depth + 1)) {
        tree.fragments.push_back(&fragment);
        trees.push_back(std::move(tree));
      }
    }
    return trees;
  }

  Side side_;
  const Roles& roles_;
  size_t copied_nodes_ = 0;
};

/// A record that is made in place has only a number, so its class speaks for it.
std::string_view telling_name(const Record& record) {
  return record.is_anonymous && !record.direct_superclasses().empty() ? record.direct_superclasses().back()->name
                                                                      : record.name;
}

}  // namespace

Roles::Roles(const Records& records) : roles_(records.defs().size(), Role::Other) {
  for (const auto& [name, role] : role_classes | std::views::reverse) {
    for (const Record* record : records.derived_from(name)) roles_[record->index] = role;
  }
}

std::string to_string(const Tree& tree) {
  std::string text = tree.kind == Tree::Kind::Literal ? std::to_string(tree.literal)
                     : tree.record != nullptr         ? std::string(tree.record->name)
                                                      : "";
  if (!tree.fragments.empty()) text += fmt::format("<{}>", telling_name(*tree.fragments.back()));
  if (!tree.children.empty()) {
    const char* separator = " ";
    for (const Tree& child : tree.children) text += std::exchange(separator, ", ") + to_string(child);
    text = "(" + text + ")";
  }
  if (!tree.name.empty()) text += fmt::format("{}${}", text.empty() ? "" : ":", tree.name);
  if (text.empty()) text = "?";
  return tree.casts.empty() ? text : fmt::format("({} {})", tree.casts.back()->name, text);
}

const Record* operand_transform(const Tree& tree) {
  const Record* transform = nullptr;
  for (const Record* fragment : tree.fragments) {
    const Record* named = fragment->find_def("OperandTransform");
    if (named != nullptr && named->name != "NOOP_SDNodeXForm") transform = named;
  }
  return transform;
}

void invalid(std::string message, std::string remedy) {
  throw PatternError{PatternError::Kind::Invalid, std::move(message), std::move(remedy)};
}

void unsupported(std::string message, std::string remedy) {
  throw PatternError{PatternError::Kind::Unsupported, std::move(message), std::move(remedy)};
}

std::vector<Tree> expand(const Value& pattern, Side side, const Roles& roles) {
  return Expander(side, roles).expand(pattern, {}, {}, 0);
}

const Record& register_class_of(const Record& record) {
  const Record* wrapped = record.find_def("RegClass");
  return *(wrapped != nullptr ? wrapped : &record);
}

}  // namespace lockstep::tblgen::selection
