#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "cli/target.hpp"
#include "fuzz/checks/list.hpp"
#include "fuzz/checks/words/batch.hpp"
#include "fuzz/outside/choice.hpp"
#include "fuzz/triage/known.hpp"
#include "reports/case_file.hpp"

namespace lockstep::cli {

/// The flags that say what is checked and against what: --td, -I, --corpus, --only, --known, and those of the oracles
/// and outside compilers. Make it before `Flags::parse`, and use it after. Its functions throw InputError.
class Session {
 public:
  /// The groups of flags that not every command has a use for.
  struct Choices {
    bool checks = true;
    bool oracles = true;
    bool compilers = true;
  };

  Session(Flags& flags, Choices choices);
  explicit Session(Flags& flags) : Session(flags, Choices()) {}

  const tables::TargetTables& tables() { return target_.tables(); }
  const std::string& corpus();
  fuzz::OracleChoice& oracles() { return oracles_; }
  /// Null without --known.
  const fuzz::KnownFindings* known();
  /// Why --known accepts a finding of a check. The session must outlive it.
  std::function<std::string(std::string_view, const reports::Finding&)> excuse();

  /// Those that --only names, or else all: which with an outside compiler is just `execution`. With an extension, all
  /// means those that read such files.
  std::vector<fuzz::CheckEntry> chosen_checks(std::string_view extension = "") const;
  /// Those that --only names, or else the one that the file names, or else all that read its kind.
  std::vector<fuzz::CheckEntry> checks_for(const reports::CaseFile& file) const;
  std::unique_ptr<fuzz::Check> make(const fuzz::CheckEntry& entry);

  /// Those of the checks made so far. Each oracle that --require names must be among them.
  const std::vector<reports::Tool>& tools() const;
  /// All but the results, for a run of the checks made so far.
  reports::Report begin_report();

 private:
  std::vector<fuzz::CheckEntry> named_checks() const;

  TargetFlags target_;
  std::string given_corpus_;
  std::vector<std::string> only_;
  fuzz::OracleChoice oracles_;
  fuzz::CompilerChoice compilers_;
  std::vector<std::string> known_paths_;
  std::optional<fuzz::KnownFindings> known_;
  std::string corpus_;
  std::optional<fuzz::CheckContext> context_;
  std::vector<reports::Tool> tools_;
};

/// The flags of a run that writes a report: --out, --jobs and --shard.
class RunFlags {
 public:
  explicit RunFlags(Flags& flags, std::string default_out = "lockstep-report");

  const std::string& out() const { return out_; }
  uint64_t jobs() const;
  fuzz::Shard shard() const;

 private:
  std::string out_;
  uint64_t jobs_;
  std::string shard_ = "0/1";
};

/// The words that started this program.
std::vector<std::string> own_command();

/// Reduces one failure, and names its cause.
fuzz::Triaged triage_alone(fuzz::Check& check, const reports::Finding& failure);

constexpr int status_agreed = 0;
constexpr int status_finding = 1;
constexpr int status_bad_input = 2;

/// Prints the summary, and gives the exit status.
int conclude(const reports::Report& report, const std::string& folder);

}  // namespace lockstep::cli
