#include "lockstep/lockstep.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "api/encoder_check.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/mc/parse.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tblgen/model/load.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/checks/list.hpp"

namespace lockstep::api {
namespace {

constexpr unsigned max_level = 3;

// InputError is no part of the installed interface.
template <typename Work>
auto with_public_errors(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(error.what());
  }
}

Result run(fuzz::Check& check, const RunOptions& options) {
  using enum fuzz::Outcome;
  if (options.cases > fuzz::max_cases) throw Error("a check takes at most 2^48 cases");
  const uint64_t jobs = options.jobs == 0 ? fuzz::available_cores() : options.jobs;
  const fuzz::Tally tally = run_check(check, seeded_plan(check, options.seed, options.cases, {}, jobs)).tally;
  Result result{tally.cases(), tally[Agree], tally[Disagree], tally[Known], tally[Inconclusive], tally[Crash]};
  for (const auto& [key, finding] : tally.findings) {
    result.findings.push_back({finding.kind, finding.cause, finding.summary, finding.example.text, finding.count});
  }
  return result;
}

}  // namespace

struct Backend::Parts {
  std::optional<tblgen::OwnedTables> loaded;
  const tables::TargetTables& tables = loaded ? loaded->tables : pipeline::builtin_tables();
  pipeline::Target target{tables};
};

Backend::Backend() : parts_(std::make_unique<Parts>()) {}

Backend::Backend(const std::string& description, const std::vector<std::string>& include_folders)
    : parts_(with_public_errors(
          [&] { return std::make_unique<Parts>(tblgen::load_tables(description, include_folders)); })) {}

Backend::Backend(Backend&& other) noexcept = default;
Backend& Backend::operator=(Backend&& other) noexcept = default;
Backend::~Backend() = default;

uint32_t Backend::encode(std::string_view instruction) const {
  mc::InstParser parser(parts_->tables);
  const std::optional<mc::ParsedInst> parsed = with_public_errors([&] { return parser.parse(instruction); });
  if (!parsed) throw Error(fmt::format("'{}': {}", instruction, parser.error().message));
  return parsed->word;
}

std::optional<std::string> Backend::decode(uint32_t word) const {
  return with_public_errors([&] { return word_text(parts_->tables, word); });
}

std::string Backend::compile(std::string_view module, const CompileOptions& options) const {
  using namespace pipeline;
  if (options.level > max_level) throw Error("the level is from 0 to 3");
  const Options chosen{
      .selector = options.global_isel ? Selector::GlobalISel : Selector::SelectionDag,
      .level = options.level,
      .relocation_model = options.position_independent ? RelocationModel::Pic : RelocationModel::Static,
      .file_type = options.assembly ? FileType::Assembly : FileType::Object};
  return with_public_errors([&] {
    return pipeline::compile(ir::parse_module(SourceFile("<module>", std::string(module))), parts_->target, chosen);
  });
}

std::vector<std::string> Backend::check_names() {
  std::vector<std::string> names;
  for (const fuzz::CheckEntry& entry : fuzz::all_checks()) names.emplace_back(entry.name);
  return names;
}

Result Backend::run_check(const std::string& name, const std::string& corpus, const RunOptions& options) const {
  if (access((corpus + "/divergences").c_str(), R_OK) != 0) throw Error(fmt::format("'{}' is no corpus", corpus));
  return with_public_errors([&] {
    const fuzz::CheckContext context{parts_->tables, corpus};
    return run(*fuzz::select_checks({name}).front().make(context, {}), options);
  });
}

Result Backend::check_encoder(const Sampler& sampler, const RunOptions& options) const {
  return run(*make_encoder_check(parts_->tables, sampler), options);
}

}  // namespace lockstep::api
