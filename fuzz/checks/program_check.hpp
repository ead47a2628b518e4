#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backend/ir/module.hpp"
#include "backend/pipeline/compile.hpp"
#include "fuzz/checks/check.hpp"
#include "fuzz/gen/program_source.hpp"

namespace lockstep::fuzz {

/// A check whose cases are the corpus's and the generator's programs.
class ProgramCheck : public Check {
 public:
  explicit ProgramCheck(const CheckContext& context);

  std::string_view extension() const override { return ".ll"; }
  uint64_t fixed_cases() const override { return programs_.stored_count(); }
  Case generate(uint64_t seed, uint64_t index) override { return programs_.at(seed, index); }
  Case shrink(const Case& failing, const StillFails& still_fails) override;

 protected:
  const pipeline::Target& target() const { return target_; }
  /// A refusal or an internal error is added to `findings`, so that the other configurations still get their turn.
  std::optional<std::string> compile(const ir::Module& module, const pipeline::Options& options,
                                     std::vector<Finding>& findings) const;

 private:
  ProgramSource programs_;
  pipeline::Target target_;
};

/// The command that compiles so.
std::string describe_compiler(const pipeline::Options& options);

/// The first line of a message without its numbers and the function that it names, which is what the cases of one bug
/// share.
std::string cause_of(std::string_view message);

/// Records the case's outcome, which is `otherwise` if there are no findings.
void conclude_case(std::vector<Finding> findings, Outcome otherwise, Tally& tally);

}  // namespace lockstep::fuzz
