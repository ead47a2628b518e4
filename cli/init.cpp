#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/data.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {
namespace {

namespace fs = std::filesystem;

// The copy appears whole or not at all, and may be edited even if the original is read-only.
void copy_folder(const fs::path& from, const fs::path& to) {
  const fs::path draft = fmt::format("{}.{}.tmp", to.string(), getpid());
  try {
    fs::create_directories(draft);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(from)) {
      const fs::path copy = draft / entry.path().lexically_relative(from);
      if (entry.is_directory()) {
        fs::create_directory(copy);
      } else {
        fs::copy_file(entry, copy);
        fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
      }
    }
    fs::rename(draft, to);
  } catch (const fs::filesystem_error& error) {
    std::error_code absent;
    fs::remove_all(draft, absent);
    throw InputError({.message = "cannot make the copy: " + error.code().message(), .file = to});
  }
}

}  // namespace

int init_command(Flags& flags) {
  std::string folder = ".";
  flags.add("folder", folder, "Where td/ is to be");
  flags.add_examples(
      "  lockstep init\n"
      "  lockstep check --td td/aarch64/AArch64.td -I td");
  flags.parse();
  const std::string original = find_data("td");
  if (original.empty()) throw InputError("cannot find td/ beside this program or in its source tree");
  const fs::path copy = (fs::path(folder) / "td").lexically_normal();
  std::error_code absent;
  if (fs::exists(fs::symlink_status(copy, absent))) {
    throw InputError({.message = "this is already there, and is left as it is; name another folder", .file = copy});
  }
  copy_folder(original, copy);
  fmt::print("Copied the description. After an edit, run:\n  {}\n",
             reports::shell_line({"lockstep", "check", "--td", copy / "aarch64/AArch64.td", "-I", copy}));
  return 0;
}

}  // namespace lockstep::cli
