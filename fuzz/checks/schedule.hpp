#pragma once

#include <memory>
#include <optional>

#include "backend/pipeline/compile.hpp"
#include "fuzz/checks/check.hpp"
#include "oracle/schedule/checker.hpp"

namespace lockstep::fuzz {

/// Puts each function that either scheduling pass changes to the independent checker.
class ScheduleVerifier final : public pipeline::PassObserver {
 public:
  /// It passes everything on to `next`, if there is one.
  explicit ScheduleVerifier(const tables::TargetTables& tables, pipeline::PassObserver* next = nullptr)
      : tables_(tables), next_(next) {}

  void before(std::string_view pass, const mir::Function& function) override;
  void after(std::string_view pass, const mir::Function& function) override;

  /// The first, if any.
  std::optional<oracle::ScheduleFault> fault;
  uint64_t schedules = 0;
  /// Instructions that are not where they were.
  uint64_t moved = 0;

 private:
  const tables::TargetTables& tables_;
  pipeline::PassObserver* next_;
  mir::Function unscheduled_;
};

/// Compiles each program with every strategy for every model, verifies each schedule, and runs the code.
std::unique_ptr<Check> make_schedule_check(const CheckContext& context);

/// The same with a planted fault, which it should find.
std::unique_ptr<Check> make_faulty_schedule_check(const CheckContext& context, sched::DependenceKind dropped);

}  // namespace lockstep::fuzz
