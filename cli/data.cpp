#include "cli/data.hpp"

#include <filesystem>

namespace lockstep::cli {

namespace fs = std::filesystem;

// The working directory is never searched: a folder there that happens to be called "corpus" is the user's own.
std::string find_data(const std::string& name) {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  std::error_code absent;
  for (const fs::path& root : {beside / "share/lockstep", beside, fs::path(LOCKSTEP_SOURCE)}) {
    if (fs::is_directory(root / "corpus/divergences", absent) && fs::is_directory(root / name, absent))
      return root / name;
  }
  return "";
}

}  // namespace lockstep::cli
