#include "reports/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <limits>
#include <set>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/case_file.hpp"
#include "reports/ci_files.hpp"
#include "reports/html.hpp"
#include "reports/load.hpp"
#include "reports/storage.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view description_name = "finding.txt";

[[noreturn]] void refuse(const std::string& path, std::string_view reason) {
  throw InputError({.message = fmt::format("{}; choose another --out", reason), .file = path});
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) refuse(path, "cannot create the folder: " + error.message());
}

bool present(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

// The workers of a run that was killed hold the lock for a moment longer.
bool take_lock(int folder) {
  constexpr unsigned attempts = 20;
  constexpr unsigned pause_microseconds = 50'000;
  for (unsigned attempt = 0; attempt < attempts; ++attempt) {
    if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    usleep(pause_microseconds);
  }
  return false;
}

// A report may have been edited, so a name in it is trusted only in the exact shape that we give.
bool is_finding_file(const fs::path& file) {
  const std::string id = file.parent_path().filename();
  return file.parent_path().parent_path() == "findings" && id == file_safe(id) &&
         file.filename() == file_safe(file.filename().string());
}

void remove_finding_file(const fs::path& folder, const fs::path& file) {
  std::error_code kept;
  const fs::path finding = folder / file.parent_path();
  if (!is_finding_file(file) || fs::is_symlink(finding, kept)) return;
  fs::remove(folder / file, kept);
  rmdir(finding.c_str());
  rmdir(finding.parent_path().c_str());
}

std::string description_file(const std::string& beside) { return fs::path(beside).replace_filename(description_name); }

void refuse_strangers(const std::string& folder) {
  const std::string page = folder + "/index.html";
  if (present(page) && !is_our_page(read_file(page)))
    refuse(page, "lockstep did not write this page, so it is not replaced");
  for (const std::string& file : {folder + "/junit.xml", folder + "/summary.md"}) {
    if (present(file) && read_file(file).find(our_mark) == std::string::npos) {
      refuse(file, "lockstep did not write this file, so it is not replaced");
    }
  }
}

}  // namespace

ReportFolder::ReportFolder(const std::string& path, bool of_campaign) {
  if (path.empty()) throw InputError("--out needs the name of a folder");
  make_folder(path);
  if (access(path.c_str(), R_OK | W_OK | X_OK) != 0)
    refuse(path, fmt::format("cannot write: {}", std::strerror(errno)));
  path_ = fs::canonical(path);
  if (!of_campaign && present(fmt::format("{}/{}", path_, campaign_state_name))) {
    refuse(path, "this folder holds a campaign, whose findings would be lost");
  }
  if (const std::string json = path_ + "/report.json"; present(json)) {
    const auto files = finding_files(read_file(json));
    if (!files) refuse(json, "this is no report that this version of lockstep wrote, so it is not replaced");
    for (const std::string& file : *files) files_.insert({{file, 0}, {description_file(file), 0}});
  }
  refuse_strangers(path_);
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (!take_lock(lock_)) {
    close(lock_);
    refuse(path, "another run is writing to this folder");
  }
}

ReportFolder::~ReportFolder() { close(lock_); }

void ReportFolder::write(Report report) {
  if (report.started == 0) report.started = std::chrono::system_clock::to_time_t(opened_);
  if (report.wall_seconds == 0) {
    report.wall_seconds = std::chrono::duration<double>(std::chrono::system_clock::now() - opened_).count();
  }
  write(report, {});
}

void ReportFolder::write(const Report& report, const Review& review) {
  std::set<std::string> listed;
  const auto update = [&](const std::string& file, const std::string& bytes) {
    const size_t hash = std::hash<std::string>()(bytes);
    if (!listed.insert(file).second || files_[file] == hash) return;
    const fs::path place = fs::path(path_) / file;
    make_folder(place.parent_path());
    write_file(place, bytes);
    files_[file] = hash;
  };
  for (const CheckResult& check : report.checks) {
    for (const auto& [key, finding] : check.tally.findings) {
      const std::string file = finding_file(check.name, finding);
      update(file, format_case_file(check.name, finding.example));
      update(description_file(file), fmt::format("{}\n{}\nTo reproduce:\n{}\n", finding_title(check.name, finding),
                                                 describe(finding, "", std::numeric_limits<size_t>::max()),
                                                 replay_command(report, path_, check.name, finding)));
      for (const Case& extra : finding.files) update(extra_file(check.name, finding, extra), extra.text);
    }
  }
  // The others can be made again from this one, so it has the first claim on a disk that is filling up.
  write_file(path_ + "/report.json", to_json(report, path_, review));
  write_file(path_ + "/summary.md", to_markdown(report, path_, review));
  write_file(path_ + "/junit.xml", to_junit(report, path_, review));
  write_file(path_ + "/index.html", to_html(report, path_, review));
  std::erase_if(files_, [&](const auto& entry) {
    if (listed.contains(entry.first)) return false;
    remove_finding_file(path_, entry.first);
    return true;
  });
}

}  // namespace lockstep::reports
