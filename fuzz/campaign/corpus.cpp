#include "fuzz/campaign/corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {

namespace fs = std::filesystem;

CorpusFolder::CorpusFolder(const std::string& root, std::string_view check, std::string_view extension)
    : folder_(fs::path(root) / check), extension_(extension) {}

std::vector<Case> CorpusFolder::read() const {
  std::vector<Case> cases;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    std::error_code gone;
    if (entry.path().extension() != extension_ || !entry.is_regular_file(gone)) continue;
    try {
      cases.push_back({entry.path(), read_file(entry.path())});
    } catch (const InputError&) {
      // The folder may be being minimised.
      if (fs::exists(entry.path(), gone)) throw;
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw InputError({.message = "cannot list the corpus: " + error.message(), .file = folder_});
  }
  std::ranges::sort(cases, {},
                    [](const Case& input) { return std::pair(input.text.size(), std::string_view(input.name)); });
  return cases;
}

std::string CorpusFolder::path_for(const Case& input) const {
  return fmt::format("{}/{}{}", folder_, reports::hash_text(input.text), extension_);
}

void CorpusFolder::add(const Case& input) const {
  const std::string path = path_for(input);
  std::error_code error;
  if (input.name.starts_with(folder_ + '/') || fs::exists(path, error)) return;
  fs::create_directories(folder_, error);
  if (error) throw InputError({.message = "cannot create the folder: " + error.message(), .file = folder_});
  write_file(path, input.text);
}

bool CorpusFolder::remove(const Case& input) const {
  if (input.name != path_for(input)) return false;
  std::error_code error;
  fs::remove(input.name, error);
  if (error) throw InputError({.message = "cannot remove the file: " + error.message(), .file = input.name});
  return true;
}

}  // namespace lockstep::fuzz
