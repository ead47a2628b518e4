#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "oracle/solver/query.hpp"

namespace lockstep::oracle {

struct Answer {
  enum class Kind : uint8_t { Unsatisfiable, Satisfiable, Unknown };

  Kind kind = Kind::Unknown;
  /// If it is satisfiable: a value for each of the query's variables.
  std::vector<expr::Wide> model;
};

/// Z3, from a library that is loaded only when one of these is made, since that takes longer than most commands run.
class Z3 {
 public:
  /// Tries the usual names if the path is empty.
  explicit Z3(const std::string& path = "");
  ~Z3();

  /// Why it cannot be used; empty if it can.
  const std::string& absence() const { return absence_; }
  std::string version() const;

  /// `effort` is in Z3's units of work and not in time, so the answers repeat.
  const Answer& solve(const Query& query, uint64_t effort);

 private:
  struct Library;
  using Context = std::unique_ptr<void, void (*)(void*)>;

  Context make_context() const;
  Answer ask(void* context, const Query& query, uint64_t effort) const;

  std::unique_ptr<Library> library_;
  std::string absence_;
  Context kept_{nullptr, nullptr};
  /// By effort and text.
  std::unordered_map<std::string, Answer> answers_;
};

}  // namespace lockstep::oracle
