#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen::selection {

/// What a record is to a pattern. One of several classes, such as Operand and ImmLeaf, has the earliest role.
enum class Role : uint8_t {
  Fragment,
  Hook,
  Node,
  Intrinsic,
  Instruction,
  Transform,
  Type,
  RegisterClass,
  PointerClass,
  Register,
  Operand,
  ConditionCode,
  /// Known by its name alone: `set`, `sequence`, `node`, `null_frag` and the like.
  Other,
};

/// Finds each record's role once.
class Roles {
 public:
  explicit Roles(const Records& records);
  Role operator[](const Record& record) const { return roles_[record.index]; }

 private:
  std::vector<Role> roles_;
};

using TypeId = Id<struct PatternTypeTag, uint16_t>;

/// A source or result pattern, with its fragments expanded.
struct Tree {
  enum class Kind : uint8_t { Any, Literal, Leaf, Operator };

  Kind kind = Kind::Any;
  /// Both are those of a Leaf or an Operator.
  Role role = Role::Other;
  const Record* record = nullptr;
  int64_t literal = 0;
  std::string_view name;
  std::vector<Tree> children;
  /// The types and register classes that it was cast to.
  std::vector<const Record*> casts;
  /// The fragments that it is the root of, innermost first.
  std::vector<const Record*> fragments;
  /// Set by inference, if there is a result and only one type fits it.
  TypeId type;

  bool is(Kind wanted, Role played) const { return kind == wanted && role == played; }
  bool is_named(std::string_view record_name) const { return record != nullptr && record->name == record_name; }
};

std::string to_string(const Tree& tree);

/// The SDNodeXForm that one of the tree's fragments asks for, or null.
const Record* operand_transform(const Tree& tree);

/// Why a pattern gives no rule. The importer adds the pattern's place.
struct PatternError : std::exception {
  enum class Kind : uint8_t {
    Invalid,
    EmptyTypeSet,
    /// Valid in one of LLVM's descriptions, but beyond what a rule can say.
    Unsupported,
  };

  PatternError(Kind cause, std::string what_is_wrong, std::string how_to_mend, std::vector<Diagnostic> details = {})
      : kind(cause), message(std::move(what_is_wrong)), remedy(std::move(how_to_mend)), notes(std::move(details)) {}

  Kind kind;
  std::string message;
  std::string remedy;
  std::vector<Diagnostic> notes;
};

[[noreturn]] void invalid(std::string message, std::string remedy);
[[noreturn]] void unsupported(std::string message, std::string remedy);

enum class Side : uint8_t { Source, Result };

/// One tree for each choice among the alternatives of PatFrags; none if the pattern names null_frag.
std::vector<Tree> expand(const Value& pattern, Side side, const Roles& roles);

/// The class of a RegisterOperand, or the class itself.
const Record& register_class_of(const Record& record);

}  // namespace lockstep::tblgen::selection
