#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/module.hpp"

namespace lockstep::oracle {

enum class Outcome : uint8_t {
  /// It returned, and `value` is the only result that a correct compiler may give.
  Value,
  /// It returned poison. Global memory can still be compared.
  Poison,
  /// It returned a value that depends on a freedom of the IR: undef, frozen poison, the payload of a NaN, an address.
  /// Global memory can still be compared.
  UnspecifiedValue,
  /// A branch or an address depended on such a freedom, so nothing at all can be compared.
  UnspecifiedPath,
  UndefinedBehavior,
  /// It called exit, whose status is `value`.
  Exited,
  /// It called abort or llvm.trap.
  Aborted,
  /// It ran out of steps, stack or memory.
  OutOfFuel,
  /// It met a vector, a half or a function that the interpreter does not have.
  Unsupported,
};

/// Such as "undefined behaviour".
std::string_view describe(Outcome outcome);

struct Interpretation {
  Outcome outcome = Outcome::Value;
  /// The bits of the result; for an aggregate, those of its scalars joined, the first lowest. An i1 0 for void.
  ir::WideInt value;
  /// Why it stopped, and at which instruction, unless it returned.
  std::string reason;
  ir::FunctionId function;
  ir::InstructionId instruction;
  ir::Position position;
  uint64_t steps = 0;
  /// What it wrote to standard output.
  std::string output;

  bool returned() const { return outcome <= Outcome::UnspecifiedValue; }
};

/// A variable's bytes. A bit of `defined` is set where every correct compiler must leave that bit of `bytes`.
struct GlobalMemory {
  std::vector<uint8_t> bytes;
  std::vector<uint8_t> defined;
};

struct TraceStep {
  ir::FunctionId function;
  ir::InstructionId instruction;
  /// 0 in the function that was run.
  size_t depth = 0;
  /// Such as "42" or "poison"; empty if the instruction has none. A call comes once, when it has returned.
  std::string result;
};

struct InterpreterOptions {
  /// The most instructions in one run.
  uint64_t fuel = 1'000'000;
  /// Where each global lies, by its id. One that is missing or 0 gets an address that counts as unspecified, as those
  /// of the stack and the heap always do.
  IdVector<ir::GlobalId, uint64_t> global_addresses;
  std::function<void(const TraceStep&)> trace;
};

/// The reference semantics of the IR. Build one for a verified module, which must outlive it, and run it many times.
class Interpreter {
 public:
  explicit Interpreter(const ir::Module& module, InterpreterOptions options = {});
  Interpreter(Interpreter&&) noexcept;
  ~Interpreter();

  /// Each run starts from the initial memory, and runs no constructors. There is one argument for each scalar of the
  /// parameters, zero-extended or truncated to fit; floating-point numbers are given by their bits, and missing
  /// arguments are zero.
  Interpretation run(ir::FunctionId function, std::span<const ir::WideInt> arguments);
  Interpretation run(ir::FunctionId function, std::span<const uint64_t> arguments);
  /// Runs it as a C program's main: the constructors, the function with one argument in argv, then the destructors.
  Interpretation run_program(ir::FunctionId main);

  /// As the last run left it.
  GlobalMemory memory(ir::GlobalId variable) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lockstep::oracle
