#include "fuzz/checks/allocation.hpp"

#include <utility>

#include "backend/ir/text/parser.hpp"
#include "fuzz/checks/program_check.hpp"
#include "oracle/allocation/checker.hpp"

namespace lockstep::fuzz {
namespace {

using enum pipeline::Selector;

constexpr uint64_t allocation_gate_programs = 3000;

struct AllocationConfiguration {
  pipeline::Selector selector;
  unsigned level;
  unsigned register_limit;
};

constexpr AllocationConfiguration allocation_configurations[] = {
    {GlobalISel, 0, 0}, {SelectionDag, 2, 0}, {GlobalISel, 2, 3}, {SelectionDag, 0, 1}, {SelectionDag, 2, 6}};

class AllocationObserver final : public pipeline::PassObserver {
 public:
  AllocationObserver(const tables::TargetTables& tables, Tally& tally) : tables_(tables), tally_(tally) {}

  void before(std::string_view pass, const mir::Function& function) override {
    if (pass == pipeline::allocation_pass) unallocated_ = function;
  }

  void after(std::string_view pass, const mir::Function& function) override {
    if (pass != pipeline::allocation_pass) return;
    tally_.count("allocations");
    if (!fault_) fault_ = oracle::check_allocation(unallocated_, function, tables_);
  }

  /// The first since the last call.
  std::optional<std::string> take_fault() { return std::exchange(fault_, std::nullopt); }

 private:
  const tables::TargetTables& tables_;
  Tally& tally_;
  mir::Function unallocated_;
  std::optional<std::string> fault_;
};

class AllocationCheck final : public ProgramCheck {
 public:
  using ProgramCheck::ProgramCheck;

  std::string_view name() const override { return "allocation"; }
  uint64_t generated_cases() const override { return allocation_gate_programs; }

  void run(const Case& input, Tally& tally) override {
    const ir::Module module = ir::parse_module(SourceFile(input.name, input.text));
    AllocationObserver observer(target().tables(), tally);
    std::vector<Finding> findings;
    for (const AllocationConfiguration& configuration : allocation_configurations) {
      const pipeline::Options options{.selector = configuration.selector,
                                      .level = configuration.level,
                                      .register_limit = configuration.register_limit,
                                      .pass_observer = &observer};
      compile(module, options, findings);
      if (const std::optional<std::string> fault = observer.take_fault()) {
        findings.push_back({.kind = "wrong-allocation",
                            .compiler = describe_compiler(options),
                            .cause = "the checker rejects the allocation",
                            .summary = fault->substr(0, fault->find('\n')),
                            .details = {{"fault", *fault}}});
      }
    }
    conclude_case(std::move(findings), Outcome::Agree, tally);
  }
};

}  // namespace

std::unique_ptr<Check> make_allocation_check(const CheckContext& context) {
  return std::make_unique<AllocationCheck>(context);
}

}  // namespace lockstep::fuzz
