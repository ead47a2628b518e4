#pragma once

// Lockstep as a library. This is its only installed header, and later releases only add to it.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::api {

/// The input or the options are wrong. The message has the place, as the command line shows it.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct CompileOptions {
  /// From 0 to 3.
  unsigned level = 2;
  bool global_isel = false;
  bool position_independent = false;
  /// Assembly text, and not an ELF object.
  bool assembly = false;
};

struct RunOptions {
  uint64_t seed = 1;
  /// How many cases to generate. Without it, as many as the gate does.
  std::optional<uint64_t> cases;
  /// Worker processes; 0 is one for each core.
  unsigned jobs = 0;
};

/// All the failures that have one cause.
struct Finding {
  /// "wrong-value", "wrong-word", "crash" and so on.
  std::string kind;
  std::string cause;
  /// One line about the example.
  std::string summary;
  /// The text of a case that fails.
  std::string example;
  uint64_t count = 0;
};

struct Result {
  uint64_t cases = 0;
  uint64_t agree = 0;
  uint64_t disagree = 0;
  uint64_t known = 0;
  uint64_t inconclusive = 0;
  uint64_t crash = 0;
  std::vector<Finding> findings;
};

/// One use of an encoder under test.
struct Sample {
  /// The instruction that the encoder was asked for, in assembly: "add w8, w1, #42".
  std::string text;
  /// What it gave, or nothing if it refused the operands.
  std::optional<uint32_t> word;
};

/// Picks an instruction and its operands from 64 random bits, and from nothing else, and encodes it.
using Sampler = std::function<Sample(uint64_t bits)>;

/// An AArch64 description, with the backend and the checks that work from it. Bad input throws Error.
///
/// Threads may share one to encode, decode and compile. The checks fork, so run them while there is only one thread.
class Backend {
 public:
  /// The built-in description.
  Backend();
  /// A description in TableGen, as for `--td` and `-I`.
  Backend(const std::string& description, const std::vector<std::string>& include_folders);
  Backend(Backend&& other) noexcept;
  Backend& operator=(Backend&& other) noexcept;
  ~Backend();

  /// The word of one instruction with no symbol.
  uint32_t encode(std::string_view instruction) const;
  /// Nothing if the description has no such word.
  std::optional<std::string> decode(uint32_t word) const;
  /// Takes LLVM IR as text.
  std::string compile(std::string_view module, const CompileOptions& options = {}) const;

  /// The names that `run_check` takes.
  static std::vector<std::string> check_names();
  /// Runs one of the gate's checks. CMake defines LOCKSTEP_CORPUS as the installed corpus for whatever links the
  /// library.
  Result run_check(const std::string& name, const std::string& corpus, const RunOptions& options = {}) const;
  /// Compares each sample's word with that of its text, in 100,000 samples unless told. A crash or a hang in `sampler`
  /// is a finding. A finding's example is the bits that `sampler` got, in decimal.
  Result check_encoder(const Sampler& sampler, const RunOptions& options = {}) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::api
