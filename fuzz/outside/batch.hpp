#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/ir/text/printer.hpp"
#include "fuzz/outside/compiler.hpp"
#include "fuzz/triage/shape.hpp"
#include "fuzz/triage/triage.hpp"
#include "oracle/emulator/qemu.hpp"

namespace lockstep::fuzz {

/// Ends the cause of wrong code that the compiler gave once, and not when it was asked again.
constexpr std::string_view not_repeated = ", not repeated";
/// The line that marks the case file of a failure that no program gives on its own.
constexpr std::string_view joint_mark = "; This fails only in a module of several programs.\n";

/// The programs that were compiled as one module.
struct Company {
  std::vector<size_t> positions;
  /// Empty if the compiler broke down.
  std::string object;
};

/// What one compiler made of one program.
struct Judgement {
  /// Nothing if the code was right. With an empty kind it was not judged, and the cause names the counter for that.
  std::optional<Mismatch> mismatch;
  /// What the compiler said, if it broke down.
  std::string output;
  /// A case file of this program and others, if the failure takes them all.
  std::string joint_case;
  /// Null unless it failed in a module that had other programs.
  std::shared_ptr<const Company> company;
  /// Only for code that is not repeated: QEMU's word, and the entry function's name in the company's object.
  std::optional<oracle::SecondOpinion> opinion;
  std::string wrong_symbol;

  bool failed() const { return mismatch && !mismatch->kind.empty(); }
};

/// What experience says of a compiler. It sets the time limit of a batch, and its size.
struct Pace {
  std::atomic<double> start_seconds = 0;
  std::atomic<double> seconds_per_byte = 5e-6;
  /// The programs seen lately, and those among them that broke it down without its saying which.
  std::atomic<double> programs = 0;
  std::atomic<double> blind_breakdowns = 0;
};

/// Judges many programs in few runs of a compiler, by giving each program's symbols their own suffix in one module.
class ProgramBatch {
 public:
  /// All must outlive it.
  ProgramBatch(std::span<const Program> programs, oracle::Emulator& emulator)
      : programs_(programs), emulator_(emulator) {}

  /// By the programs' positions. With `wanted`, it ends once it has such a failure, and may leave later ones unjudged.
  std::map<size_t, Judgement> judge(const Compiler& compiler, Pace& pace, std::span<const size_t> chosen,
                                    const Wanted& wanted = {});

  const Program& program(size_t position) const { return programs_[position]; }
  /// A case file of programs that have shared a module. The one at `entry` keeps its names, and one of its inputs.
  std::string write_jointly(std::span<const size_t> company, ir::Dialect dialect, size_t entry, size_t input);
  /// Whether the program's code in its company's object is wrong. It leaves the object loaded.
  bool fails_in_object(size_t position, std::string_view object);

 private:
  class Round;

  /// A program in one dialect.
  struct Text {
    bool is_beyond = false;
    /// Nothing if it needs a module to itself.
    std::optional<ir::ModulePart> part;
  };

  struct Joined {
    std::string text;
    /// By program.
    std::vector<size_t> last_lines;
  };

  const Text& text(size_t position, ir::Dialect dialect);
  /// The program at `entry`, if there is one, gets no suffix.
  Joined join(std::span<const size_t> group, ir::Dialect dialect, std::optional<size_t> entry = {});

  std::span<const Program> programs_;
  oracle::Emulator& emulator_;
  ir::Dialect dialect_;
  std::map<size_t, Text> texts_;
};

/// A module of its own, with a target. Nothing if the dialect cannot say it.
std::optional<std::string> write_alone(const CaseFile& file, ir::Dialect dialect);

/// Judges a compilation of just this program, and leaves its object loaded.
Judgement judge_alone(const Program& program, const Compilation& compilation, oracle::Emulator& emulator);

}  // namespace lockstep::fuzz
