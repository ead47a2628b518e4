#pragma once

#include <string>
#include <vector>

#include "backend/mc/print.hpp"

namespace lockstep::mc {

struct SyntaxSummary;

/// `print` for many instructions. It keeps what it works out about each form that it meets, so each thread needs its
/// own, and the tables must not change while it lives.
class Printer {
 public:
  explicit Printer(const InstructionSet& set);
  ~Printer();

  void print(const Inst& inst, std::string& out, const PrintOptions& options = {});

 private:
  InstructionSet set_;
  /// By opcode, the most preferred first.
  std::vector<std::vector<SyntaxSummary>> summaries_;
};

}  // namespace lockstep::mc
