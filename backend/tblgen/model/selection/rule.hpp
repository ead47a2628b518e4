#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "backend/tblgen/model/model.hpp"
#include "backend/tblgen/model/selection/infer.hpp"

namespace lockstep::tblgen::selection {

struct Capture {
  enum class Kind : uint8_t { Value, Immediate, Address };

  std::string_view name;
  Kind kind = Kind::Value;
  /// The SDNodeXForm that the source's leaf asks for, if any.
  const Record* transform = nullptr;
};

/// The rows of one source pattern. Each node's range is in `conditions`.
struct SourceRows {
  std::vector<tables::PatternNode> nodes;
  std::vector<tables::PatternCondition> conditions;
  friend bool operator==(const SourceRows&, const SourceRows&) = default;
};

/// Something in a pattern that GlobalISel has no counterpart of.
struct Obstacle {
  const Record* record = nullptr;
  /// Both complete a sentence about the record.
  std::string_view lack;
  std::string_view remedy;
};

/// One variant of a pattern: a choice of alternatives, of commuted operands and of hardware mode.
struct Rule {
  const Record* record = nullptr;
  std::string text;
  SourceRows source;
  std::vector<Capture> captures;
  Tree result;
  int64_t complexity = 0;
  int64_t cost = 0;
  /// The author wrote it with some operands the other way round.
  bool is_commuted = false;
  /// Its record is null if GlobalISel can use the rule.
  Obstacle obstacle;
};

/// How the nodes of one of LLVM's descriptions get their opcodes. Ours are numbered alike in both selectors.
enum class Numbering : uint8_t { Generic, ByDagNode };

/// The numbers in which rules refer to things outside themselves.
class Vocabulary {
 public:
  Vocabulary(Model& target, Numbering chosen);

  /// The GINodeEquiv, GIComplexPatternEquiv or GISDNodeXFormEquiv of a record, or null.
  const Record* equivalent(const Record& record) const;
  /// False if the node is no generic operation, and yet has to be.
  tables::Opcode dag_opcode(std::string_view node);
  int64_t opaque(std::string_view name);
  /// Compiles the Expr text in a field, and gives its row in `conditions`.
  int64_t condition(const Record& record, std::string_view field, std::span<const expr::Input> inputs);
  tables::ValueType value_type(TypeId type);
  /// Of a RegisterClass or a RegisterOperand; false for anything else.
  tables::Bank bank(const Record* operand) const;

  Model& model;
  const Language language;
  const Numbering numbering;
  Interner opaque_names;
  std::vector<tables::ConditionRow> conditions;

 private:
  std::unordered_map<const Record*, const Record*> equivalents_;
  Interner dag_nodes_;
  Interner condition_keys_;
};

/// Turns a typed pattern into a rule, with no feature or mode condition yet. Throws PatternError.
Rule lower_source(const Record& record, const PatternPair& pattern, Vocabulary& vocabulary);

struct ResultRows {
  std::vector<tables::BuildStep> steps;
  std::vector<tables::BuildArgument> arguments;
};

/// Appends the rule's build steps, and gives their range. Only for our own descriptions. Throws PatternError.
tables::Range lower_result(const Rule& rule, Vocabulary& vocabulary, ResultRows& rows);

}  // namespace lockstep::tblgen::selection
