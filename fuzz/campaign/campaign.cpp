#include "fuzz/campaign/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "fuzz/campaign/progress.hpp"
#include "reports/counters.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double main_check_share = 0.8;
// A fork starts with cold caches, which long jobs make up for; but short ones renew the guidance sooner, and lose less
// to an interruption. So a job takes a fixed part of its check's time so far, within bounds.
constexpr double jobs_so_far = 20;
constexpr double short_job_seconds = 0.25;
constexpr double long_job_seconds = 4;
// A whole group may take longer than that, to spread the cost of starting a compiler.
constexpr double short_group_seconds = 4;
constexpr double long_group_seconds = 60;
constexpr double min_groups_in_a_run = 10;
constexpr double last_job_seconds = 0.05;

double limit_seconds(const CampaignSettings& settings) { return static_cast<double>(settings.milliseconds) / 1000; }

// What the running jobs and triage get after the limit.
double grace_seconds(const CampaignSettings& settings) { return std::min(1 + limit_seconds(settings) / 20, 10.0); }

reports::Moment moment_of(const Campaign& campaign, const reports::Report& report) {
  constexpr std::string_view topic = "coverage/";
  reports::Moment moment{.seconds = campaign.record().seconds, .findings = report.finding_count()};
  for (const reports::CheckResult& result : report.checks) {
    // Words outnumber programs by thousands, and would hide them.
    if (result.name == main_check || !campaign.record().checks.contains(main_check))
      moment.cases += result.tally.cases();
    for (const auto& [name, rows] : result.tally.catalogues) {
      if (name.starts_with(topic)) moment.coverage[name.substr(topic.size())] = reports::score(rows).percent();
    }
  }
  for (const Track& track : campaign.tracks()) {
    if (const size_t features = track.record().features.size(); features != 0) {
      moment.coverage[fmt::format("{} features (count)", track.check().name())] = static_cast<double>(features);
    }
  }
  return moment;
}

void add_warnings(const CampaignRecord& record, const Track& track, const reports::CheckResult& result,
                  std::vector<std::string>& warnings) {
  const auto warn = [&](const std::string& text) { warnings.push_back(fmt::format("{}: {}", result.name, text)); };
  if (const uint64_t count = result.tally.counter(reports::untriaged_counter)) {
    warn(fmt::format("{} not triaged yet; --resume goes on with them", reports::counted(count, "failing case")));
  }
  if (const uint64_t count = result.tally.counter(reports::dismissed_counter)) {
    warn(fmt::format("{} did not fail again when triaged alone", reports::counted(count, "failing case")));
  }
  if (const uint64_t count = result.tally.counter(unreadable_counter)) {
    warn(fmt::format("{} of the corpus could not be read", reports::counted(count, "case")));
  }
  if (!record.complete) return;
  if (track.has_run_only_stored()) {
    warn("the campaign ended before it got past the kept programs, so it tried no new one");
  } else if (track.planned() == 0) {
    warn("no case falls to this shard");
  } else if (record.settings.cases != no_limit && track.record().done.size() < track.planned()) {
    warn("--time ended the campaign before --cases did");
  } else if (track.record().done.empty()) {
    warn("--time ended the campaign before any case did");
  }
}

}  // namespace

Campaign::Campaign(CampaignRecord& record, uint64_t jobs, Excuse excuse)
    : record_(record), jobs_(jobs), excuse_(std::move(excuse)) {}

void Campaign::add(Check& check, uint64_t first_index, std::vector<Case> stored) {
  tracks_.emplace_back(check, record_.checks[std::string(check.name())], record_.settings, excuse_, first_index,
                       std::move(stored));
}

void Campaign::run(const std::function<void()>& glance) {
  record_.complete = false;
  work(glance);
  // Without guidance, a campaign that goes on will meet those cases again, and may then count them properly.
  if (record_.settings.guided || !interrupted()) {
    for (Track& track : tracks_) track.abandon_investigations();
  }
  record_.complete = !interrupted();
}

void Campaign::work(const std::function<void()>& glance) {
  const Clock::time_point start = Clock::now();
  const double earlier_seconds = record_.seconds;
  Crew crew;
  while (!interrupted() && seconds_left() > -grace_seconds(record_.settings)) {
    if (seconds_left() <= 0) std::ranges::for_each(tracks_, &Track::close);
    for (std::optional<Crew::Job> job; crew.size() < jobs_ && (job = next_job());) crew.start(std::move(*job));
    if (crew.size() == 0) return;
    glance();
    crew.wait();
    record_.seconds = earlier_seconds + std::chrono::duration<double>(Clock::now() - start).count();
  }
}

std::optional<Crew::Job> Campaign::next_job() {
  for (Track& track : tracks_) {
    if (std::optional<Crew::Job> job = track.next_follow_up()) return job;
  }
  const double others = std::max<double>(1, static_cast<double>(tracks_.size()) - 1);
  const auto share_of = [&](const Track& track) {
    return track.check().name() == main_check ? main_check_share : (1 - main_check_share) / others;
  };
  Track* neediest = nullptr;
  for (Track& track : tracks_) {
    const auto need = [&](const Track& one) { return std::pair(one.seconds_used() / share_of(one), -share_of(one)); };
    if (track.can_explore() && (neediest == nullptr || need(track) < need(*neediest))) neediest = &track;
  }
  if (neediest == nullptr) return std::nullopt;
  const double for_group =
      std::clamp(limit_seconds(record_.settings) / min_groups_in_a_run, short_group_seconds, long_group_seconds);
  const double most = std::clamp(seconds_left(), last_job_seconds, for_group);
  const double usual = std::clamp(neediest->seconds_used() / jobs_so_far, short_job_seconds, long_job_seconds);
  return neediest->next_exploration(std::min(usual, most), most, jobs_);
}

double Campaign::seconds_left() const {
  return record_.limit_start + limit_seconds(record_.settings) - record_.seconds;
}

double Campaign::share_done() const {
  double of_cases = 0;
  for (const Track& track : tracks_) {
    const auto done = static_cast<double>(track.record().done.size());
    of_cases += track.planned() == 0 ? 1 : done / static_cast<double>(track.planned());
  }
  const double of_time = 1 - seconds_left() / limit_seconds(record_.settings);
  return std::min(1.0, std::max(of_time, of_cases / static_cast<double>(tracks_.size())));
}

uint64_t Campaign::news() const {
  uint64_t news = 0;
  for (const Track& track : tracks_) news += track.triage().news();
  return news;
}

void Campaign::describe(reports::Report& report) {
  report.checks.clear();
  report.warnings.clear();
  for (const Track& track : tracks_) {
    add_warnings(record_, track, report.checks.emplace_back(track.result()), report.warnings);
  }
  reports::add_moment(record_.timeline, moment_of(*this, report));
  report.timeline = record_.timeline;
  report.started = record_.started;
  report.wall_seconds = record_.seconds;
  report.complete = record_.complete;
}

reports::CheckResult run_check_in_groups(Check& check, uint64_t seed, std::optional<uint64_t> items, Shard shard,
                                         uint64_t jobs, const Excuse& excuse) {
  const uint64_t cases =
      check.fixed_cases() * check.batch_size() + items.value_or(check.generated_cases() * check.batch_size());
  CampaignRecord record{.settings = {seed, shard.index, shard.count, false, cases}};
  Campaign campaign(record, jobs, excuse);
  campaign.add(check, 0);
  const Track& track = campaign.tracks().front();
  StatusLine status(std::string(check.name()));
  campaign.run([&] {
    if (status.is_due()) status.show(campaign.share_done(), reports::counted(track.triage().causes(), "finding"));
  });
  return track.result();
}

}  // namespace lockstep::fuzz
