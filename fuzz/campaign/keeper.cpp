#include "fuzz/campaign/keeper.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "fuzz/campaign/corpus.hpp"
#include "fuzz/campaign/state_file.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using namespace std::chrono_literals;

// A kill loses the cases since the last save: a twentieth of the run so far, within these bounds.
constexpr int saves_in_a_run = 20;
constexpr auto min_save_interval = 1s;
constexpr auto max_save_interval = 30s;
// News is saved at once, unless that would take more than one part in so many of the time.
constexpr int save_cost_factor = 10;
constexpr off_t reserve_bytes = off_t{16} << 20;

int hold_reserve(const std::string& folder) {
  // Past a limit on the size of files, a write must fail as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
  struct statvfs disk{};
  if (file < 0 || fstatvfs(file, &disk) != 0) return file;
  // On a disk with little room, it must not itself be what fills it.
  const auto size = std::min<off_t>(reserve_bytes, disk.f_bavail * disk.f_frsize / 2);
  if (fallocate(file, 0, 0, size) == 0) return file;
  close(file);
  return -1;
}

}  // namespace

Keeper::Keeper(Campaign& campaign, reports::Report& report, reports::ReportFolder& folder, std::string corpus_folder)
    : campaign_(campaign),
      report_(report),
      folder_(folder),
      corpus_folder_(std::move(corpus_folder)),
      reserve_(hold_reserve(folder.path())),
      status_("fuzz", campaign.share_done()) {}

Keeper::~Keeper() {
  if (reserve_ >= 0) close(reserve_);
}

void Keeper::run() {
  try {
    save();
    campaign_.run([this] { glance(); });
    save();
  } catch (const InputError& failure) {
    rescue(failure);
  }
}

void Keeper::glance() {
  const Clock::time_point now = Clock::now();
  const auto interval =
      std::clamp<Clock::duration>((now - start_) / saves_in_a_run, min_save_interval, max_save_interval);
  const bool is_due = campaign_.news() != saved_news_ || now - saved_ >= interval;
  if (is_due && now - saved_ >= save_cost_ * save_cost_factor) save();
  if (status_.is_due()) status_.show(campaign_.share_done(), state());
}

// The state comes first, since all else can be written again from it.
void Keeper::save() {
  const Clock::time_point start = Clock::now();
  campaign_.describe(report_);
  write_campaign(folder_.path(), campaign_.record());
  folder_.write(report_);
  for (const Track& track : campaign_.tracks()) {
    const std::vector<KeptCase>& kept = track.guidance().corpus;
    const CorpusFolder corpus(corpus_folder_, track.check().name(), track.check().extension());
    for (size_t& saved = saved_cases_[std::string(track.check().name())]; saved < kept.size(); ++saved) {
      corpus.add(kept[saved].input);
    }
  }
  announce_findings();
  saved_news_ = campaign_.news();
  saved_ = Clock::now();
  save_cost_ = saved_ - start;
}

void Keeper::announce_findings() {
  for (const Track& track : campaign_.tracks()) {
    const std::string_view check = track.check().name();
    for (const Finding& finding : track.triage().findings()) {
      const std::string file = reports::finding_file(check, finding);
      if (!finding.known.empty() || !announced_.insert(file).second) continue;
      status_.announce(fmt::format("found {}/{}", folder_.path(), file));
    }
  }
}

void Keeper::rescue(const InputError& failure) {
  if (reserve_ >= 0) close(std::exchange(reserve_, -1));
  Diagnostic diagnostic = failure.diagnostics().front();
  std::string advice = "the campaign has stopped, and is saved; make room, and go on with --resume";
  bool has_state = false;
  try {
    write_campaign(folder_.path(), campaign_.record());
    has_state = true;
    campaign_.describe(report_);
    folder_.write(report_);
  } catch (const InputError&) {
    if (!has_state) advice = "the campaign has stopped; make room, and --resume goes on from its last save";
  }
  diagnostic.notes.push_back({.severity = Severity::Note, .message = advice});
  for (const reports::CheckResult& result : report_.checks) {
    for (const auto& [key, finding] : result.tally.findings) {
      if (has_state || announced_.contains(reports::finding_file(result.name, finding))) continue;
      diagnostic.notes.push_back(
          {.severity = Severity::Note,
           .message = fmt::format("not saved: {}\n{}", reports::finding_title(result.name, finding),
                                  reports::printable(finding.example.text))});
    }
  }
  throw InputError(std::move(diagnostic));
}

std::string Keeper::state() const {
  const std::list<Track>& tracks = campaign_.tracks();
  const auto main = std::ranges::find(tracks, main_check, [](const Track& track) { return track.check().name(); });
  const Track& shown = main == tracks.end() ? tracks.front() : *main;
  const uint64_t cases = shown.record().done.size() * shown.check().batch_size();
  const auto pace = static_cast<uint64_t>(static_cast<double>(cases) / std::max(campaign_.record().seconds, 0.1));
  std::string state =
      fmt::format("{}, {} ({}/s)", reports::counted(report_.finding_count(), "finding"),
                  reports::counted(cases, fmt::format("{} case", shown.check().name())), reports::grouped(pace));
  if (const size_t kept = shown.guidance().corpus.size()) state += fmt::format(", {} kept", reports::grouped(kept));
  if (const size_t queued = shown.triage().queued()) state += fmt::format(", {} to triage", reports::grouped(queued));
  return state;
}

}  // namespace lockstep::fuzz
