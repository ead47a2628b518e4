#include "oracle/tools/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>

namespace lockstep::oracle {
namespace {

/// The fields of /proc/PID/stat, by their numbers in proc(5).
enum Field : uint8_t { Parent = 4, Group, UserTime = 14, SystemTime, ChildUserTime, ChildSystemTime, Resident = 24 };

struct Status {
  pid_t id = 0;
  char state = 0;
  std::array<int64_t, Resident + 1> fields{};
};

/// Empty if it cannot be read.
std::string read_line(const std::string& path) {
  std::string text(1024, '\0');
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return "";
  text.resize(std::max<ssize_t>(0, read(file, text.data(), text.size())));
  close(file);
  return text;
}

std::optional<Status> read_status(pid_t id) {
  std::string text = read_line(fmt::format("/proc/{}/stat", id));
  // The name, in brackets, may hold anything. A space and the state follow it.
  char* rest = std::strrchr(text.data(), ')');
  if (rest == nullptr) return std::nullopt;
  Status status{.id = id, .state = rest[2]};
  rest += 3;
  for (size_t field = Parent; field <= Resident; ++field) status.fields[field] = std::strtoll(rest, &rest, 10);
  return status;
}

/// Reading every process's status would cost more than a small compilation. Ids rise, and wrap around.
std::vector<Status> processes_since(pid_t first) {
  const std::string load = read_line("/proc/loadavg");
  const auto newest = static_cast<pid_t>(std::strtol(load.c_str() + (load.rfind(' ') + 1), nullptr, 10));
  const auto is_since = [&](pid_t id) { return id >= first || (newest < first && id > 0 && id <= newest); };
  std::vector<Status> processes;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir("/proc"), closedir);
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (const std::optional<Status> status = is_since(id) ? read_status(id) : std::nullopt)
      processes.push_back(*status);
  }
  return processes;
}

}  // namespace

ProcessTree survey_process_tree(pid_t root) {
  ProcessTree tree;
  std::vector<Status> others = processes_since(root);
  const auto adopt = [&](const Status& process) {
    const auto& fields = process.fields;
    const bool belongs =
        process.id == root || fields[Group] == root || std::ranges::count(tree.members, fields[Parent]) != 0;
    if (!belongs) return false;
    const int64_t ticks = fields[UserTime] + fields[SystemTime] + fields[ChildUserTime] + fields[ChildSystemTime];
    tree.members.push_back(process.id);
    tree.cpu_seconds += static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    tree.resident_bytes += fields[Resident] * sysconf(_SC_PAGESIZE);
    tree.is_busy |= process.state == 'R' || process.state == 'D';
    return true;
  };
  while (std::erase_if(others, adopt) != 0) {
  }
  return tree;
}

}  // namespace lockstep::oracle
