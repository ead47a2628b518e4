#include "backend/tblgen/emit/files.hpp"

#include <filesystem>
#include <set>

#include "backend/support/file.hpp"

namespace lockstep::tblgen {
namespace {

void append_path(std::string& rule, std::string_view path) {
  for (const char character : path) {
    if (character == ' ' || character == '#') rule += '\\';
    if (character == '$') rule += '$';
    rule += character;
  }
}

}  // namespace

void write_if_changed(const std::string& path, std::string_view bytes) {
  std::error_code absent;
  if (path != "-" && std::filesystem::file_size(path, absent) == bytes.size() && read_file(path) == bytes) return;
  write_file(path, bytes);
}

std::string dependency_rule(std::string_view target, const Records& records) {
  const std::vector<std::string_view> files = records.files();
  std::string rule;
  append_path(rule, target);
  rule += ':';
  for (const std::string_view file : std::set(files.begin() + 1, files.end())) append_path(rule += ' ', file);
  return rule + '\n';
}

}  // namespace lockstep::tblgen
