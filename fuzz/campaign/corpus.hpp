#pragma once

#include <string>
#include <vector>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// The cases that campaigns have kept for one check: the case files in ROOT/CHECK. A file is named after its text and
/// appears whole or not at all, so any number of campaigns may share the folder. Failures throw InputError.
class CorpusFolder {
 public:
  CorpusFolder(const std::string& root, std::string_view check, std::string_view extension);

  /// Shortest first. Each is named by its path.
  std::vector<Case> read() const;
  /// Does nothing for a case that is there.
  void add(const Case& input) const;
  /// Takes a case that `read` gave. False if a campaign did not write it, in which case it stays.
  bool remove(const Case& input) const;

 private:
  std::string path_for(const Case& input) const;

  std::string folder_;
  std::string extension_;
};

}  // namespace lockstep::fuzz
