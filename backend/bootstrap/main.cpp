// `lockstep` links the generated tables, so it cannot be what generates them. This program has only the generators,
// and writes all their files from one reading of the description.

#include <fmt/core.h>

#include <cstdio>
#include <exception>
#include <string>

#include "backend/support/file.hpp"
#include "backend/tblgen/emit/files.hpp"
#include "backend/tblgen/emit/generators.hpp"
#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {
namespace {

void generate_all(const std::string& root, const std::string& include_directory, const std::string& prefix) {
  const Records records = Records::read(root, {{include_directory}});
  const OwnedTables owned = build_tables(records);
  for (const Generator& generator : generators) {
    write_output(fmt::format("{}{}.inc", prefix, generator.file), Rewrite::IfChanged,
                 [&](const Writer& write) { write(generate(owned.tables, generator)); });
  }
  const std::string stamp = prefix + ".stamp";
  write_file(prefix + ".d", dependency_rule(stamp, records));
  write_file(stamp, "");
}

}  // namespace
}  // namespace lockstep::tblgen

int main(int count, char** arguments) {
  if (count != 4) {
    std::fputs("usage: lockstep-bootstrap ROOT.td INCLUDE_DIRECTORY OUTPUT_PREFIX\n", stderr);
    return 2;
  }
  try {
    lockstep::tblgen::generate_all(arguments[1], arguments[2], arguments[3]);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
