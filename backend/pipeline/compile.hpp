#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "backend/ir/module.hpp"
#include "backend/isel/match/observer.hpp"
#include "backend/mir/function.hpp"
#include "backend/sched/options.hpp"

namespace lockstep::tables {
struct TargetTables;
}

namespace lockstep::pipeline {

/// What the passes derive from a description, once. It is immutable, so threads may share one.
class Target {
 public:
  /// `tables` must outlive it. Throws InputError if they lack an instruction or a register that the backend needs.
  explicit Target(const tables::TargetTables& tables);
  ~Target();

  const tables::TargetTables& tables() const;

  struct Parts;
  const Parts& parts() const { return *parts_; }

 private:
  std::unique_ptr<const Parts> parts_;
};

using Selector = tables::Selector;
enum class RelocationModel : uint8_t { Static, Pic };
enum class FileType : uint8_t { Assembly, Object };

inline constexpr std::string_view allocation_pass = "regalloc";
inline constexpr std::string_view early_scheduling_pass = "machine-scheduler";
inline constexpr std::string_view late_scheduling_pass = "postmisched";

/// Sees each function around each pass.
class PassObserver {
 public:
  virtual ~PassObserver() = default;
  virtual void before(std::string_view /*pass*/, const mir::Function& /*function*/) {}
  virtual void after(std::string_view /*pass*/, const mir::Function& /*function*/) {}
};

struct CodeMap;

struct Options {
  Selector selector = Selector::SelectionDag;
  /// From 0 to 3.
  unsigned level = 2;
  RelocationModel relocation_model = RelocationModel::Static;
  FileType file_type = FileType::Object;
  std::string cpu = "generic";
  sched::Options scheduling;
  /// How many registers of each bank the allocator may choose from, or 0 for all. It goes beyond them only for the
  /// calling convention, and for an instruction that needs more at once.
  unsigned register_limit = 0;
  /// Runs the machine verifier after each pass.
  bool verify = false;
  /// Notes each instruction's IR line, annotations and rule in assembly text.
  bool comments = false;
  /// The layout of the match tables, the features that rules may use, and an observer of each selection.
  isel::MatchOptions match;
  PassObserver* pass_observer = nullptr;
  /// If set, it is extended with what each instruction of the output came from.
  CodeMap* code_map = nullptr;
};

/// Assembly text or an ELF object, of a verified module. Throws InputError for what the backend does not support, and
/// std::logic_error for its own faults.
std::string compile(ir::Module module, const Target& target, const Options& options);

}  // namespace lockstep::pipeline
