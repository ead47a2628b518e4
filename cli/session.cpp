#include "cli/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "backend/tblgen/emit/generators.hpp"
#include "cli/colour.hpp"
#include "cli/data.hpp"
#include "fuzz/campaign/runner.hpp"
#include "fuzz/campaign/workers.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "fuzz/outside/check.hpp"
#include "oracle/tools/process.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view execution = "execution";
constexpr uint64_t max_jobs = 256;
constexpr uint64_t max_shards = uint64_t{1} << 24;
// As a shell reports a program that SIGINT ended.
constexpr int status_interrupted = 130;

std::string absolute_path(const std::string& path) { return fs::absolute(path).lexically_normal(); }

/// With an absolute path for each word that names a file from here, so that the command works in any folder.
std::string anchored(const std::string& command) {
  std::error_code absent;
  if (command.find('/') != std::string::npos && fs::is_regular_file(command, absent)) return absolute_path(command);
  std::vector<std::string> words = oracle::split_command(command);
  bool has_changed = false;
  for (std::string& word : words) {
    const bool is_searched_for = &word == &words.front() && word.find('/') == std::string::npos;
    if (is_searched_for || word.starts_with('/') || !fs::is_regular_file(word, absent)) continue;
    word = absolute_path(word);
    has_changed = true;
  }
  return has_changed ? reports::shell_line(words) : command;
}

std::string find_corpus() {
  std::string folder = find_data("corpus");
  if (!folder.empty()) return folder;
  throw InputError("cannot find the corpus beside this program or in its source tree; name the folder with --corpus");
}

}  // namespace

std::vector<std::string> own_command() {
  const std::string bytes = read_file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (size_t start = 0; start < bytes.size(); start += words.back().size() + 1) words.emplace_back(&bytes[start]);
  if (words.front().find('/') != std::string::npos) words.front() = absolute_path(words.front());
  return words;
}

fuzz::Triaged triage_alone(fuzz::Check& check, const reports::Finding& failure) {
  return check.triage(failure, {}, [&](const reports::Finding& finding) {
    return fuzz::shrink_finding(check, finding, fuzz::reduce_effort);
  });
}

Session::Session(Flags& flags, Choices choices) : target_(flags) {
  if (choices.checks) flags.add_list("--only", only_, "Run only these checks");
  flags.add("--corpus", given_corpus_, "The folder with programs/, regressions/ and divergences/");
  if (choices.oracles) {
    flags.add_list("--oracles", oracles_.names,
                   "Ask only these: capstone, llvm, objdump, llvm-mc, gnu-as. NAME=PATH picks a library or a program");
    flags.add_list("--require", oracles_.required, "Ask these oracles too, and stop if one is absent");
    flags.add("--decoder", oracles_.decoder_commands, "Also ask this command: hex words in, one line of text each out");
    flags.add("--decoder-timeout", oracles_.decoder_limit_seconds, "Seconds that it may take for a batch (default 10)");
  }
  if (choices.compilers) {
    flags.add("--llc", compilers_.llc_programs, "Test this llc, in four modes, in place of our own compiler");
    flags.add("--compiler", compilers_.commands,
              "Test this command, which compiles the IR in {in} to an object in {out}");
    flags.add("--compiler-timeout", compilers_.limit_seconds,
              "Seconds that it may take for a small program (default 5)");
    flags.add("--compiler-memory", compilers_.limit_mebibytes, "MiB that it may hold (default 2048)");
  }
  flags.add("--known", known_paths_, "A list of accepted findings, or a folder of them: they fail no run");
}

const std::string& Session::corpus() {
  if (!corpus_.empty()) return corpus_;
  std::error_code absent;
  if (!given_corpus_.empty() && !fs::is_directory(given_corpus_, absent)) {
    throw InputError({.message = "--corpus needs a folder", .file = given_corpus_});
  }
  return corpus_ = given_corpus_.empty() ? find_corpus() : given_corpus_;
}

const fuzz::KnownFindings* Session::known() {
  if (!known_ && !known_paths_.empty()) {
    known_.emplace();
    for (const std::string& path : known_paths_) known_->read(path);
  }
  return known_ ? &*known_ : nullptr;
}

std::function<std::string(std::string_view, const reports::Finding&)> Session::excuse() {
  if (known() == nullptr) return {};
  return std::bind_front(&fuzz::KnownFindings::reason, known());
}

std::vector<fuzz::CheckEntry> Session::named_checks() const {
  if (compilers_.empty()) return fuzz::select_checks(only_);
  std::vector<fuzz::CheckEntry> checks =
      fuzz::select_checks(only_.empty() ? std::vector{std::string(execution)} : only_);
  if (std::ranges::count(checks, execution, &fuzz::CheckEntry::name) == 0) {
    throw InputError("only the execution check tests an outside compiler, so add it to --only");
  }
  return checks;
}

std::vector<fuzz::CheckEntry> Session::chosen_checks(std::string_view extension) const {
  std::vector<fuzz::CheckEntry> checks = named_checks();
  std::erase_if(checks, [&](const fuzz::CheckEntry& check) {
    if (extension.empty() || check.extension == extension) return false;
    if (only_.empty()) return true;
    throw InputError(
        fmt::format("--only {}: that check takes {} cases, and these are {}", check.name, check.extension, extension));
  });
  return checks;
}

std::vector<fuzz::CheckEntry> Session::checks_for(const reports::CaseFile& file) const {
  const std::string extension = fs::path(file.input.name).extension();
  if (!only_.empty() || (!compilers_.empty() && extension != ".words")) return named_checks();
  std::vector<fuzz::CheckEntry> checks;
  for (const fuzz::CheckEntry& check : fuzz::all_checks()) {
    if (file.check.empty() ? check.extension == extension : check.name == file.check) checks.push_back(check);
  }
  if (!checks.empty()) return checks;
  throw InputError({.message = file.check.empty() ? "cannot tell which check this is for; name it with --only"
                                                  : fmt::format("this case is for an unknown check, '{}'", file.check),
                    .file = file.input.name});
}

std::unique_ptr<fuzz::Check> Session::make(const fuzz::CheckEntry& entry) {
  if (!context_) context_.emplace(tables(), corpus(), compilers_.empty() ? nullptr : &compilers_, known());
  const bool is_outside = entry.name == execution && !compilers_.empty();
  std::unique_ptr<fuzz::Check> check =
      is_outside ? fuzz::make_outside_check(*context_) : entry.make(*context_, oracles_);
  for (const reports::Tool& tool : check->tools()) {
    if (std::ranges::count(tools_, tool.name, &reports::Tool::name) == 0) tools_.push_back(tool);
  }
  return check;
}

const std::vector<reports::Tool>& Session::tools() const {
  for (const std::string& required : oracles_.required) {
    if (std::ranges::count(tools_, required.substr(0, required.find('=')), &reports::Tool::name) != 0) continue;
    throw InputError(fmt::format("--require {}: none of the chosen checks asks such an oracle", required));
  }
  return tools_;
}

reports::Report Session::begin_report() {
  reports::Report report{.version = LOCKSTEP_VERSION, .command = own_command(), .tools = tools()};
  report.description_hash = fmt::format("{:016x}", tblgen::hash_tables(tables()));
  const auto repeat = [&](const char* flag, const std::string& value) {
    report.replay_flags.insert(report.replay_flags.end(), {flag, value});
  };
  if (!target_.path().empty()) repeat("--td", absolute_path(target_.path()));
  for (const std::string& folder : target_.include_dirs()) repeat("-I", absolute_path(folder));
  if (!given_corpus_.empty()) repeat("--corpus", absolute_path(given_corpus_));
  for (const std::string& name : oracles_.names) repeat("--oracles", name);
  for (const std::string& name : oracles_.required) repeat("--require", name);
  for (const std::string& command : oracles_.decoder_commands) repeat("--decoder", command);
  if (oracles_.decoder_limit_seconds != fuzz::OracleChoice().decoder_limit_seconds) {
    repeat("--decoder-timeout", std::to_string(oracles_.decoder_limit_seconds));
  }
  for (const std::string& program : compilers_.llc_programs) repeat("--llc", anchored(program));
  for (const std::string& command : compilers_.commands) repeat("--compiler", anchored(command));
  if (compilers_.limit_seconds != fuzz::CompilerChoice().limit_seconds) {
    repeat("--compiler-timeout", std::to_string(compilers_.limit_seconds));
  }
  if (compilers_.limit_mebibytes != fuzz::CompilerChoice().limit_mebibytes) {
    repeat("--compiler-memory", std::to_string(compilers_.limit_mebibytes));
  }
  return report;
}

RunFlags::RunFlags(Flags& flags, std::string default_out)
    : out_(std::move(default_out)), jobs_(std::min(fuzz::available_cores(), max_jobs)) {
  flags.add("--out", out_, "The folder for the report");
  flags.add("-j,--jobs", jobs_, "Worker processes (default: one for each core)");
  flags.add("--shard", shard_, "Run part I of N, as I/N with I from 0");
}

uint64_t RunFlags::jobs() const {
  if (jobs_ == 0 || jobs_ > max_jobs) throw InputError(fmt::format("--jobs takes a number from 1 to {}", max_jobs));
  return jobs_;
}

fuzz::Shard RunFlags::shard() const {
  const size_t slash = shard_.find('/');
  const std::optional<uint64_t> index = fuzz::read_integer(shard_.substr(0, slash));
  const std::optional<uint64_t> count = fuzz::read_integer(shard_.substr(slash + 1));
  if (!index || !count || *index >= *count || *count > max_shards) {
    throw InputError(
        fmt::format("--shard takes I/N, with I from 0 to N - 1 and N at most {}, and not '{}'", max_shards, shard_));
  }
  return {*index, *count};
}

int conclude(const reports::Report& report, const std::string& folder) {
  print_coloured(stdout, reports::summarise(report, folder));
  if (report.finding_count() != 0) return status_finding;
  return report.complete ? status_agreed : status_interrupted;
}

}  // namespace lockstep::cli
