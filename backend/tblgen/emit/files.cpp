#include "backend/tblgen/emit/files.hpp"

#include <filesystem>
#include <fstream>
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

void write_output(const std::string& path, Rewrite rewrite, const std::function<void(const Writer&)>& produce) {
  std::error_code absent;
  std::ifstream old;
  if (rewrite == Rewrite::IfChanged && path != "-" && std::filesystem::is_regular_file(path, absent)) old.open(path);
  bool is_same = old.is_open();
  std::string old_piece;
  OutputFile output(path);
  produce([&](std::string_view piece) {
    output.write(piece);
    if (!is_same) return;
    old_piece.resize(piece.size());
    is_same = old.read(old_piece.data(), std::ssize(piece)) && old_piece == piece;
  });
  if (!is_same || old.peek() != EOF) output.commit();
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
