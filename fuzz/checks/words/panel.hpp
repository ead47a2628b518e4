#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/checks/words/divergences.hpp"
#include "oracle/decoders/assembler.hpp"
#include "oracle/decoders/decoder.hpp"

namespace lockstep::fuzz {

/// The user's say on the oracles of the encoding check.
struct OracleChoice {
  /// Each is NAME or NAME=PATH. If there are none, each of the usual ones runs that is installed in a surveyed version.
  std::vector<std::string> names;
  /// These run too, and it is an error if they cannot.
  std::vector<std::string> required;
  std::vector<std::string> decoder_commands;
  uint64_t decoder_limit_seconds = 10;
  /// The run has no lines, so assemblers are left out, and refused if named.
  bool words_only = false;
  /// The usual oracles are only those that need no process.
  bool libraries_by_default = false;
};

/// A known divergence, as it bears on this run.
struct Known {
  const Survey* survey = nullptr;
  const Divergence* divergence = nullptr;
  /// It was recorded on this very version, so its witness must diverge.
  bool must_hold = false;
};

/// A decoder or an assembler.
struct Oracle {
  std::string name;
  std::string version;
  std::unique_ptr<oracle::Decoder> decoder;
  /// The same decoder with the later extensions on, if it can be had both ways.
  std::unique_ptr<oracle::Decoder> extended;
  std::optional<oracle::Assembler> assembler;
  std::vector<Known> known;
};

/// The oracles of a run, with what is known about them.
struct Panel {
  std::vector<Survey> surveys;
  std::vector<Oracle> oracles;
  /// Where an oracle has been seen to decode later extensions, whether or not that oracle is here today.
  std::vector<reports::WordPattern> later_space;
  /// Those that run, and those that do not.
  std::vector<reports::Tool> tools;
};

/// Throws InputError.
Panel open_panel(const OracleChoice& choice, const std::string& corpus);

}  // namespace lockstep::fuzz
