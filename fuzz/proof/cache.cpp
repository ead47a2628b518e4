#include "fuzz/proof/cache.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view header = "lockstep-proofs 1\n";
constexpr size_t hash_digits = 16;

std::string line_for(uint64_t key, const Verdict& verdict) {
  const std::string entry = fmt::format("{:016x} {} {}", key, static_cast<int>(verdict.status), verdict.remark);
  return fmt::format("{} {}", entry, reports::hash_text(entry));
}

}  // namespace

ProofCache::ProofCache(const std::string& path) {
  if (path.empty()) return;
  const int number = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (number < 0)
    throw InputError({.message = fmt::format("cannot open the cache: {}", std::strerror(errno)), .file = path});
  file_.emplace(number);
  const std::string text = read_file(path);
  if (text.empty()) {
    write_all(*file_, header);
  } else if (!text.starts_with(header)) {
    throw InputError(
        {.message = "this is no cache of proofs that this release can read; name another with --cache", .file = path});
  }
  if (!text.empty() && !text.ends_with('\n')) write_all(*file_, "\n");
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    constexpr size_t frame = 2 * hash_digits + 4;
    if (line.size() < frame) continue;
    uint64_t key = 0;
    std::from_chars(&line.front(), &line[hash_digits], key, 16);
    const Verdict verdict{static_cast<ProofStatus>(line[hash_digits + 1] - '0'),
                          std::string(line.substr(hash_digits + 3, line.size() - frame))};
    if (verdict.status < ProofStatus::Refuted && line == line_for(key, verdict)) verdicts_[key] = verdict;
  }
}

std::optional<Verdict> ProofCache::find(uint64_t key) const {
  const auto found = verdicts_.find(key);
  return found == verdicts_.end() ? std::nullopt : std::optional(found->second);
}

void ProofCache::keep(uint64_t key, const Verdict& verdict) const {
  if (file_ && verdict.status < ProofStatus::Refuted) write_all(*file_, line_for(key, verdict) + '\n');
}

std::string default_proof_cache() {
  const char* own = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  const bool has_own = own != nullptr && *own == '/';
  if (!has_own && home == nullptr) return "";
  const std::string folder = (has_own ? std::string(own) : std::string(home) + "/.cache") + "/lockstep";
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  return access(folder.c_str(), W_OK) == 0 ? folder + "/proofs-1" : "";
}

}  // namespace lockstep::fuzz
