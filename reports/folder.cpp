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
#include "reports/html.hpp"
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
void remove_finding(const fs::path& folder, const fs::path& case_file) {
  const fs::path id = case_file.parent_path().filename();
  if (case_file.parent_path().parent_path() != "findings" || id == "." || id == ".." || case_file.stem() != "case")
    return;
  std::error_code kept;
  const fs::path finding = folder / case_file.parent_path();
  if (fs::is_symlink(finding, kept)) return;
  fs::remove(folder / case_file, kept);
  fs::remove(finding / description_name, kept);
  rmdir(finding.c_str());
  rmdir(finding.parent_path().c_str());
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
    auto files = finding_files(read_file(json));
    if (!files) refuse(json, "this is no report that this version of lockstep wrote, so it is not replaced");
    case_files_ = std::move(*files);
  }
  if (const std::string page = path_ + "/index.html"; present(page) && !is_our_page(read_file(page))) {
    refuse(page, "lockstep did not write this page, so it is not replaced");
  }
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (!take_lock(lock_)) {
    close(lock_);
    refuse(path, "another run is writing to this folder");
  }
}

ReportFolder::~ReportFolder() { close(lock_); }

void ReportFolder::write(const Report& report) {
  std::set<std::string> written;
  for (const CheckResult& check : report.checks) {
    for (const auto& [key, finding] : check.tally.findings) {
      const fs::path file = fs::path(path_) / *written.insert(finding_file(check.name, finding)).first;
      make_folder(file.parent_path());
      write_file(file, format_case_file(check.name, finding.example));
      for (const Case& extra : finding.files) write_file(file.parent_path() / extra.name, extra.text);
      write_file(file.parent_path() / description_name,
                 fmt::format("{}\n{}\nTo reproduce:\n{}\n", finding_title(check.name, finding),
                             describe(finding, "", std::numeric_limits<size_t>::max()),
                             replay_command(report, path_, check.name, finding)));
    }
  }
  write_file(path_ + "/index.html", to_html(report, path_));
  write_file(path_ + "/report.json", to_json(report, path_));
  for (const std::string& file : case_files_) {
    if (!written.contains(file)) remove_finding(path_, file);
  }
  case_files_.assign(written.begin(), written.end());
}

}  // namespace lockstep::reports
