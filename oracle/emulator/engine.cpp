#include "oracle/emulator/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "backend/support/bits.hpp"
#include "oracle/emulator/unicorn.hpp"

namespace lockstep::oracle {
namespace {

// QEMU's exception numbers, which Unicorn passes on without naming them.
constexpr uint32_t supervisor_call_exception = 2;
constexpr uint32_t prefetch_abort_exception = 3;
constexpr uint32_t data_abort_exception = 4;
constexpr uint32_t breakpoint_exception = 7;

constexpr uint64_t stack_alignment = 16;

void require(uc_err status) {
  if (status != UC_ERR_OK) throw std::logic_error(fmt::format("Unicorn failed: {}", unicorn().strerror(status)));
}

int general_register_id(int number) {
  if (number == 29) return UC_ARM64_REG_X29;
  return number == 30 ? UC_ARM64_REG_X30 : UC_ARM64_REG_X0 + number;
}

bool accesses_through_sp(uint32_t word) {
  const bool load_or_store = (word & 0x0a000000) == 0x08000000;
  const bool literal = (word & 0x3b000000) == 0x18000000;
  return load_or_store && !literal && extract_bits(word, 5, 5) == 31;
}

void map(uc_engine* engine, const Region& region, uint32_t permissions) {
  require(unicorn().mem_map_ptr(engine, region.base(), region.size(), permissions, region.at(region.base())));
}

}  // namespace

struct Engine::Hooks {
  static void on_block(uc_engine* /*unicorn*/, uint64_t pc, uint32_t size, Engine* engine) {
    if (engine->stopped_) return;
    engine->stop_.pc = pc;
    if (engine->budget_ == 0) return engine->stop(StopReason::OutOfBudget, 0);
    --engine->budget_;
    if (*engine->block_observer_) (*engine->block_observer_)(pc, size);
    engine->check_stack_pointer();
  }

  static void on_step(uc_engine* /*unicorn*/, uint64_t pc, uint32_t /*size*/, Engine* engine) {
    if (engine->stopped_) return;
    engine->stop_.pc = pc;
    uint32_t word = 0;
    std::memcpy(&word, engine->memory_.image.at(pc), sizeof word);
    if (*engine->observer_) (*engine->observer_)(pc);
    if (accesses_through_sp(word)) engine->check_stack_pointer();
  }

  static void on_exception(uc_engine* /*unicorn*/, uint32_t number, Engine* engine) {
    switch (number) {
      case supervisor_call_exception: return engine->stop(StopReason::SupervisorCall, 0);
      case prefetch_abort_exception: return engine->stop(StopReason::BadFetch, 0);
      case data_abort_exception: return engine->stop(StopReason::MisalignedAccess, 0);
      case breakpoint_exception: return engine->stop(StopReason::Breakpoint, 0);
      default: return engine->stop(StopReason::UndefinedInstruction, 0);
    }
  }

  static bool on_bad_access(uc_engine* /*unicorn*/, uc_mem_type type, uint64_t address, int /*size*/, int64_t /*value*/,
                            Engine* engine) {
    if (type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT) {
      engine->stop(StopReason::BadWrite, address);
    } else {
      const bool read = type == UC_MEM_READ_UNMAPPED || type == UC_MEM_READ_PROT;
      engine->stop(read ? StopReason::BadRead : StopReason::BadFetch, address);
    }
    return false;
  }

  template <typename Callback>
  static void add(Engine& engine, int type, Callback* callback) {
    uc_hook handle = 0;
    // A range whose start is past its end stands for every address.
    require(unicorn().hook_add(engine.unicorn_, &handle, type, reinterpret_cast<void*>(callback), &engine, 1, 0));
  }
};

Engine::Engine(const GuestMemory& memory, Mode mode) : memory_(memory) {
  require(unicorn().open(UC_ARCH_ARM64, UC_MODE_ARM, &unicorn_));
  map(unicorn_, memory.image, UC_PROT_READ | UC_PROT_EXEC);
  map(unicorn_, memory.stack, UC_PROT_READ | UC_PROT_WRITE);
  const uint64_t thread_pointer = memory.thread_pointer();
  require(unicorn().reg_write(unicorn_, UC_ARM64_REG_TPIDR_EL0, &thread_pointer));

  Hooks::add(*this, UC_HOOK_BLOCK, Hooks::on_block);
  Hooks::add(*this, UC_HOOK_INTR, Hooks::on_exception);
  Hooks::add(*this, UC_HOOK_MEM_INVALID, Hooks::on_bad_access);
  if (mode == Mode::Steps) Hooks::add(*this, UC_HOOK_CODE, Hooks::on_step);

  size_t count = 0;
  const auto bind = [&](int id, void* slot) {
    register_ids_[count] = id;
    register_slots_[count++] = slot;
  };
  for (int number = 0; uint64_t& slot : transfer_.x) bind(general_register_id(number++), &slot);
  for (int number = 0; __uint128_t& slot : transfer_.v) bind(UC_ARM64_REG_Q0 + number++, &slot);
  bind(UC_ARM64_REG_SP, &transfer_.sp);
  bind(UC_ARM64_REG_NZCV, &transfer_.flags);
}

Engine::~Engine() { unicorn().close(unicorn_); }

void Engine::write_registers(const Registers& registers) {
  transfer_ = registers;
  require(unicorn().reg_write_batch(unicorn_, register_ids_.data(), register_slots_.data(), register_count));
}

Registers Engine::read_registers() const {
  transfer_.flags = 0;  // Unicorn writes only the low half.
  require(unicorn().reg_read_batch(unicorn_, register_ids_.data(), register_slots_.data(), register_count));
  return transfer_;
}

Stop Engine::run(uint64_t pc, uint64_t& budget, const StepObserver& observer, const BlockObserver& block_observer) {
  follow_data_size();
  // Unicorn ends a run in silence on a jump to address zero, which leaves this in place.
  stop_ = {.reason = StopReason::BadFetch, .pc = pc};
  stopped_ = false;
  budget_ = budget;
  lowest_sp_ = memory_.stack.end();
  observer_ = &observer;
  block_observer_ = &block_observer;
  const uc_err status = unicorn().emu_start(unicorn_, pc, 0, 0, 0);
  if (!stopped_ && status != UC_ERR_OK) stop_.reason = StopReason::UndefinedInstruction;
  budget = budget_;
  return stop_;
}

void Engine::follow_data_size() {
  if (mapped_data_bytes_ == memory_.data.size()) return;
  if (mapped_data_bytes_ != 0) require(unicorn().mem_unmap(unicorn_, memory_.data.base(), mapped_data_bytes_));
  map(unicorn_, memory_.data, UC_PROT_READ | UC_PROT_WRITE);
  mapped_data_bytes_ = memory_.data.size();
}

void Engine::stop(StopReason reason, uint64_t address) {
  if (stopped_) return;
  stopped_ = true;
  stop_.reason = reason;
  stop_.address = address;
  unicorn().emu_stop(unicorn_);
}

void Engine::check_stack_pointer() {
  uint64_t sp = 0;
  unicorn().reg_read(unicorn_, UC_ARM64_REG_SP, &sp);
  lowest_sp_ = std::min(lowest_sp_, sp);
  if (sp % stack_alignment != 0) stop(StopReason::MisalignedStack, sp);
}

std::string unicorn_version() {
  const unsigned version = unicorn().version(nullptr, nullptr);
  return fmt::format("{}.{}.{}", version >> 24, extract_bits(version, 16, 8), extract_bits(version, 8, 8));
}

}  // namespace lockstep::oracle
