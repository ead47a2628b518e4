#include "reports/checkpoint.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/json.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

constexpr int checkpoint_version = 1;
// A checkpoint's flags are stored as runs of settled cases.
constexpr size_t max_checkpoint_cases = size_t{1} << 24;

Json store_flags(const std::vector<bool>& flags) {
  Json runs = Json::array();
  for (size_t first = 0; first < flags.size(); ++first) {
    if (!flags[first]) continue;
    size_t last = first;
    while (last + 1 < flags.size() && flags[last + 1]) ++last;
    runs.push_back(Json::array({first, last}));
    first = last;
  }
  return runs;
}

std::vector<bool> load_flags(const Json& runs) {
  std::vector<bool> flags;
  for (const Json& run : runs) {
    const size_t first = run.at(0);
    const size_t last = run.at(1);
    if (first < flags.size() || last < first || last >= max_checkpoint_cases) throw std::range_error("bad case range");
    flags.resize(first, false);
    flags.resize(last + 1, true);
  }
  return flags;
}

}  // namespace

std::string to_json(const Checkpoint& checkpoint) {
  Json checks = Json::object();
  for (const auto& [name, progress] : checkpoint.checks) {
    checks[name] = {{"settled", store_flags(progress.settled)},
                    {"tally", store(progress.tally)},
                    {"cpu_seconds", progress.cpu_seconds}};
  }
  return dump({{"checkpoint", checkpoint_version},
               {"settings", checkpoint.settings},
               {"divergences", checkpoint.divergences},
               {"timeline", store(checkpoint.timeline)},
               {"checks", std::move(checks)}},
              -1);
}

Checkpoint read_checkpoint(const std::string& path) {
  const std::string text = read_file(path);
  try {
    const Json stored = Json::parse(std::string_view(text));
    if (stored.at("checkpoint") != checkpoint_version) throw std::range_error("it is of another version");
    Checkpoint checkpoint;
    stored.at("settings").get_to(checkpoint.settings);
    stored.at("divergences").get_to(checkpoint.divergences);
    checkpoint.timeline = load_timeline(stored.value("timeline", Json::array()));
    for (const auto& [name, progress] : stored.at("checks").get_ref<const Json::object_t&>()) {
      checkpoint.checks[name] = {load_flags(progress.at("settled")), load_tally(progress.at("tally")),
                                 progress.at("cpu_seconds")};
    }
    return checkpoint;
  } catch (const std::exception& error) {
    throw InputError({.message = fmt::format("cannot read the checkpoint ({}); move it away, or choose another --out",
                                             printable(error.what())),
                      .file = path});
  }
}

}  // namespace lockstep::reports
