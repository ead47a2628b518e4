#pragma once

#include <optional>

#include "fuzz/outside/batch.hpp"

namespace lockstep::fuzz {

/// Tells the failures of one batch that need the programs around them from those that do not. It must be done while
/// the batch is at hand, since triage sees one program at a time.
class CompanySearch {
 public:
  /// All must outlive it.
  CompanySearch(ProgramBatch& batch, const Compiler& compiler, oracle::Emulator& emulator)
      : batch_(batch), compiler_(compiler), emulator_(emulator) {}

  /// If the program is right when compiled alone, the verdict gets a joint case with as few others as it needs.
  void explain(size_t position, Judgement& verdict);

 private:
  Judgement judge(const std::string& text, const Program& program);
  std::optional<Judgement> try_with(std::span<const size_t> company, size_t position, const Mismatch& seen);
  std::optional<Judgement> shrink(size_t position, const Judgement& verdict);

  ProgramBatch& batch_;
  const Compiler& compiler_;
  oracle::Emulator& emulator_;
  /// A search takes dozens of compilations, so one stands for all the failures of a batch that are like it.
  std::vector<Judgement> found_;
};

}  // namespace lockstep::fuzz
