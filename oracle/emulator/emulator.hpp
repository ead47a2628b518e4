#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/support/random.hpp"
#include "oracle/emulator/engine.hpp"
#include "oracle/emulator/guest_memory.hpp"
#include "oracle/emulator/loader.hpp"

namespace lockstep::oracle {

enum class CallEnding : uint8_t {
  Returned,
  /// It reached `brk` or called `abort`.
  Trapped,
  /// A bad access or an undefined instruction.
  Faulted,
  OutOfBudget,
  MisalignedStack,
  /// It returned with SP or a callee-saved register changed.
  ClobberedRegister,
  /// It wrote to its caller's frame, or beside its variables.
  StrayWrite,
  /// It called a function that neither the object nor the emulator's library has. This says nothing about the code.
  MissingFunction,
};

struct CallRequest {
  uint64_t address = 0;
  /// x0 onwards. Every other register, and the stack, holds noise.
  std::span<const uint64_t> arguments;
  uint64_t noise_seed = 0;
  uint64_t max_blocks = 1'000'000;
  /// Called before each instruction of the object.
  std::function<void(uint64_t pc, uint32_t word, const Registers& registers)> trace;
  /// Called before each straight run of instructions. All of them run unless the call ends in a fault.
  Engine::BlockObserver on_block;
};

struct CallResult {
  CallEnding ending = CallEnding::Returned;
  /// What went wrong and where, unless it returned.
  std::string problem;
  Registers registers;
};

/// All that another emulator needs to make the same call, and what came of it.
struct Recording {
  /// What a library call did.
  struct Reply {
    uint64_t stub = 0;
    std::vector<std::pair<uint64_t, uint8_t>> stores;
    Registers registers;
  };

  uint64_t address = 0;
  Registers entry;
  uint64_t image_base = 0;
  std::string image;
  uint64_t data_base = 0;
  std::string data_before;
  uint64_t thread_pointer = 0;
  AddressRange stack;
  /// The noise at its end.
  std::string stack_top;
  std::vector<Reply> replies;
  CallResult result;
  std::string data_after;
};

/// Calls functions of an AArch64 object as an unforgiving caller and C library would: all that AAPCS64 leaves open is
/// noise, and all that it promises is checked. A result depends only on the object and the request.
class Emulator {
 public:
  Emulator();

  /// Replaces the object loaded before. Throws LoadError.
  void load(std::string_view object);
  /// Until the next load, `find_symbol` adds this to each name: one object may hold many programs.
  void set_symbol_suffix(std::string_view suffix) { symbol_suffix_ = suffix; }
  /// Null if the object does not define it.
  const LoadedSymbol* find_symbol(std::string_view name) const;
  /// Each call starts from the variables' initial values.
  CallResult call(const CallRequest& request);
  Recording record(const CallRequest& request);
  /// A variable as the last call left it. Empty if the symbol is not in memory.
  std::span<const uint8_t> contents(const LoadedSymbol& symbol) const;
  /// Such as "f+0x1c".
  std::string describe_address(uint64_t address) const;

 private:
  Engine& engine(Engine::Mode mode);
  void discard_engines();
  void reset_memory();
  CallResult attempt(const CallRequest& request, Engine::Mode mode);
  void serve_library_call(const LoadedSymbol& callee, Random& noise, CallResult& result);
  void record_library_call(const LoadedSymbol& callee, Random& noise, CallResult& result);
  void explain_stop(const Stop& stop, CallResult& result) const;
  void check_return(const Registers& entry, CallResult& result) const;
  uint64_t find_stray_write() const;

  GuestMemory memory_;
  std::array<std::unique_ptr<Engine>, 2> engines_;
  LoadedObject object_;
  /// The defined symbols of `object_`.
  std::unordered_map<std::string_view, const LoadedSymbol*> symbols_by_name_;
  std::string symbol_suffix_;
  /// Set only within `record`.
  Recording* recording_ = nullptr;
  uint64_t next_image_address_;
  bool needs_steps_ = false;
  std::vector<uint8_t> initial_data_;
  /// Unused memory holds this page over and over.
  std::array<uint8_t, GuestMemory::page_bytes> noise_page_{};
  /// The stack is pure noise below this address.
  uint64_t dirty_stack_;
};

}  // namespace lockstep::oracle
