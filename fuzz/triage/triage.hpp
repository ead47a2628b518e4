#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "backend/ir/text/dialect.hpp"
#include "fuzz/reduce/reducer.hpp"

namespace lockstep::fuzz {

struct FailingCandidate {
  size_t candidate = 0;
  Mismatch mismatch;
};

using Wanted = std::function<bool(const Mismatch&)>;

/// Who is to blame for a reduced program.
struct Blame {
  std::string family;
  /// The pass or the rule, if the compiler can be made to say.
  std::string culprit;
};

/// The compiler that failed.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual ir::Dialect dialect() const = 0;
  /// How many candidates it is worth giving to one search.
  virtual size_t batch() const = 0;
  /// The first candidate that has a wanted failure.
  virtual std::optional<FailingCandidate> search(std::span<const Program> candidates, const Wanted& wanted) = 0;
  /// Turns to the mode in which this failure is named, if that is another, and gives its family.
  virtual std::optional<std::string> turn(const Program& /*reduced*/, const Mismatch& /*mismatch*/) { return {}; }
  virtual Blame blame(const Program& reduced, const Mismatch& mismatch) = 0;
  /// Runs the text as it stands, and gives the failure with its evidence. Nothing if it does not stand up. Its
  /// family is empty unless the blame lies outside the compiler.
  virtual std::optional<Finding> examine(const Case& input) = 0;
  /// Adds what is written of a finding once its cause is named.
  virtual void present(Finding& /*finding*/) const {}
};

/// Gives a failure of the execution check its cause, which is one of `causes` or else new. `failure.family` names the
/// part of the compiler that ran.
Triaged triage_program(const Finding& failure, std::span<const Finding> causes, const KnownFindings* known,
                       Subject& subject);

}  // namespace lockstep::fuzz
