#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "backend/mir/text/printer.hpp"
#include "backend/pipeline/compile.hpp"

namespace lockstep::pipeline {

/// Times and counts what the passes do, and prints functions to standard error as they go.
class PassReport final : public PassObserver {
 public:
  PassReport(const mir::Names& names, bool prints_functions, bool simplify_mir)
      : names_(names), prints_functions_(prints_functions), simplify_mir_(simplify_mir) {}

  void before(std::string_view pass, const mir::Function& function) override;
  void after(std::string_view pass, const mir::Function& function) override;

  /// Each is a table, summed over the functions.
  std::string times() const;
  std::string statistics() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Row {
    std::string_view pass;
    Clock::duration time = {};
    uint64_t instructions = 0;
    uint64_t blocks = 0;
  };

  void count_moves(const mir::Function& function);

  mir::Names names_;
  bool prints_functions_;
  bool simplify_mir_;
  Clock::time_point start_;
  std::vector<Row> rows_;
  uint64_t spills_ = 0;
  uint64_t reloads_ = 0;
};

}  // namespace lockstep::pipeline
