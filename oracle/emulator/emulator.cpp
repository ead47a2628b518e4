#include "oracle/emulator/emulator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/support/bits.hpp"
#include "oracle/emulator/library.hpp"
#include "oracle/emulator/unicorn.hpp"

namespace lockstep::oracle {
namespace {

constexpr uint64_t page_bytes = GuestMemory::page_bytes;
/// Each object gets fresh code addresses. Past this much, the engines are replaced, which also frees their
/// translations.
constexpr uint64_t recycle_after_bytes = 8 << 20;
/// The part of the stack above the first SP, which the callee must leave alone.
constexpr uint64_t caller_frame_bytes = 512;
/// How much stack below SP a library call overwrites. Linux has no red zone.
constexpr uint64_t library_frame_bytes = 256;

constexpr uint64_t noisy_stack_pages = 64;

constexpr unsigned first_saved_general = 19;
constexpr unsigned last_saved_general = 29;
constexpr unsigned first_saved_vector = 8;
constexpr unsigned last_saved_vector = 15;
constexpr uint64_t flag_bits = 0xf000'0000;

/// Overwrites all that a callee may: of v8 to v15, only the low halves are kept.
void clobber_caller_saved(Registers& registers, Random& noise) {
  for (unsigned number = 0; number < first_saved_general; ++number) registers.x[number] = noise.next();
  registers.x[Registers::link] = noise.next();
  for (unsigned number = 0; number < registers.v.size(); ++number) {
    const uint64_t high = noise.next();
    const bool saved = number >= first_saved_vector && number <= last_saved_vector;
    const uint64_t low = saved ? static_cast<uint64_t>(registers.v[number]) : std::rotl(~high, 23);
    registers.v[number] = __uint128_t{high} << 64 | low;
  }
  registers.flags = noise.next() & flag_bits;
}

Registers noisy_registers(Random& noise) {
  Registers registers;
  for (unsigned number = first_saved_general; number <= last_saved_general; ++number)
    registers.x[number] = noise.next();
  for (unsigned number = first_saved_vector; number <= last_saved_vector; ++number) registers.v[number] = noise.next();
  clobber_caller_saved(registers, noise);
  return registers;
}

/// Whether the instruction moves SP by a constant that is no multiple of 16. Code could undo that within one block,
/// where only a stepping engine would see it.
bool misaligns_sp(uint32_t word) {
  constexpr unsigned sp = 31;
  const bool add_or_subtract = (word & 0xbfc00000) == 0x91000000;
  if (add_or_subtract) return extract_bits(word, 0, 5) == sp && extract_bits(word, 10, 4) != 0;
  if (extract_bits(word, 5, 5) != sp) return false;
  const bool single_with_writeback = (word & 0x3b200400) == 0x38000400;
  if (single_with_writeback) return extract_bits(word, 12, 4) != 0;
  const bool pair_with_writeback = (word & 0x3a800000) == 0x28800000;
  const bool vector = extract_bits(word, 26, 1) != 0;
  const unsigned scale = 2 + (vector ? extract_bits(word, 30, 2) : extract_bits(word, 31, 1));
  return pair_with_writeback && (extract_bits(word, 15, 7) << scale) % 16 != 0;
}

uint32_t word_at(const Region& image, uint64_t address) {
  uint32_t word = 0;
  std::memcpy(&word, image.at(address), sizeof word);
  return word;
}

std::string bytes_of(const Region& region, AddressRange range) {
  return {region.at(range.begin), region.at(range.end)};
}

void fail(CallResult& result, CallEnding ending, std::string problem) {
  result.ending = ending;
  result.problem = std::move(problem);
}

/// The first address of the range whose byte differs from `expected`, or zero.
uint64_t first_change(const Region& region, AddressRange range, const uint8_t* expected) {
  const uint8_t* actual = region.at(range.begin);
  const uint64_t size = range.end - range.begin;
  if (std::memcmp(actual, expected, size) == 0) return 0;
  return range.begin + (std::mismatch(actual, actual + size, expected).first - actual);
}

}  // namespace

Emulator::Emulator()
    : next_image_address_(memory_.image.base()), dirty_stack_(memory_.stack.end() - noisy_stack_pages * page_bytes) {
  // Workers that are forked later then share the library, and its absence is an error and not a finding.
  unicorn();
  Random noise(0);
  for (uint8_t& byte : noise_page_) byte = noise.next();
}

void Emulator::load(std::string_view object) {
  if (next_image_address_ - memory_.image.base() > recycle_after_bytes) {
    discard_engines();
    next_image_address_ = memory_.image.base();
  }
  object_ = {};
  symbols_by_name_.clear();
  symbol_suffix_.clear();
  object_ = load_object(object, memory_, next_image_address_);
  next_image_address_ = align_up(object_.image_end, page_bytes);
  for (const LoadedSymbol& symbol : object_.symbols) {
    if (symbol.defined) symbols_by_name_.try_emplace(symbol.name, &symbol);
  }

  const Region& data = memory_.data;
  initial_data_.resize(data.size());
  for (uint64_t offset = 0; offset < data.size(); offset += page_bytes) {
    std::ranges::copy(noise_page_, &initial_data_[offset]);
  }
  for (const AddressRange& range : object_.variables) {
    std::copy(data.at(range.begin), data.at(range.end), &initial_data_[range.begin - data.base()]);
  }

  needs_steps_ = false;
  for (const AddressRange& range : object_.code) {
    for (uint64_t pc = range.begin; pc < range.end; pc += sizeof(uint32_t)) {
      needs_steps_ |= misaligns_sp(word_at(memory_.image, pc));
    }
  }
}

const LoadedSymbol* Emulator::find_symbol(std::string_view name) const {
  const auto found = symbols_by_name_.find(std::string(name) + symbol_suffix_);
  return found == symbols_by_name_.end() ? nullptr : found->second;
}

std::span<const uint8_t> Emulator::contents(const LoadedSymbol& symbol) const {
  const uint8_t* bytes = memory_.readable(symbol.address, symbol.size);
  return {bytes, bytes == nullptr ? 0 : symbol.size};
}

std::string Emulator::describe_address(uint64_t address) const {
  for (const LoadedSymbol& symbol : object_.symbols) {
    const uint64_t offset = address - symbol.address;
    if (offset < (symbol.defined ? symbol.size : stub_bytes) && !symbol.name.empty()) {
      return fmt::format("{}+{:#x}", symbol.name, offset);
    }
  }
  if (address - object_.exit_stub < stub_bytes) return "the return to the caller";
  return fmt::format("{:#x}", address);
}

CallResult Emulator::call(const CallRequest& request) {
  const bool steps = needs_steps_ || request.trace;
  CallResult result = attempt(request, steps ? Engine::Mode::Steps : Engine::Mode::Blocks);
  if (result.ending == CallEnding::Faulted && !steps) result = attempt(request, Engine::Mode::Steps);
  // A run that was cut short may leave the exclusive monitor set.
  if (result.ending != CallEnding::Returned) discard_engines();
  return result;
}

Recording Emulator::record(const CallRequest& request) {
  const Region& stack = memory_.stack;
  Recording recording{.address = request.address,
                      .image_base = object_.image_start,
                      .image = bytes_of(memory_.image, {object_.image_start, object_.image_end}),
                      .data_base = memory_.data.base(),
                      .data_before = {initial_data_.begin(), initial_data_.end()},
                      .thread_pointer = memory_.thread_pointer(),
                      .stack = {stack.base(), stack.end()}};
  for (uint64_t page = 0; page < noisy_stack_pages; ++page)
    recording.stack_top.append(noise_page_.begin(), noise_page_.end());
  recording_ = &recording;
  recording.result = call(request);
  recording_ = nullptr;
  recording.data_after = bytes_of(memory_.data, {memory_.data.base(), memory_.data.end()});
  return recording;
}

Engine& Emulator::engine(Engine::Mode mode) {
  std::unique_ptr<Engine>& engine = engines_[static_cast<size_t>(mode)];
  if (!engine) engine = std::make_unique<Engine>(memory_, mode);
  return *engine;
}

void Emulator::discard_engines() { engines_ = {}; }

void Emulator::reset_memory() {
  std::ranges::copy(initial_data_, memory_.data.at(memory_.data.base()));
  // The engine sees SP only between blocks, so one more page is taken to be dirty.
  const uint64_t first_page = (dirty_stack_ & ~(page_bytes - 1)) - page_bytes;
  const Region& stack = memory_.stack;
  for (uint64_t page = std::clamp(first_page, stack.base(), stack.end()); page < stack.end(); page += page_bytes) {
    std::ranges::copy(noise_page_, stack.at(page));
  }
  dirty_stack_ = stack.end();
}

CallResult Emulator::attempt(const CallRequest& request, Engine::Mode mode) {
  reset_memory();
  Random noise(request.noise_seed);
  Registers entry = noisy_registers(noise);
  std::ranges::copy(request.arguments, entry.x.begin());
  entry.x[Registers::link] = object_.exit_stub;
  // Varying the first SP tries every misalignment that an over-aligned frame can meet, up to 256 bytes.
  entry.sp = memory_.stack.end() - caller_frame_bytes - 16 * noise.below(16);
  if (recording_ != nullptr) {
    recording_->entry = entry;
    recording_->replies.clear();
  }

  Engine& cpu = engine(mode);
  Engine::StepObserver observer;
  if (request.trace) {
    observer = [&](uint64_t pc) {
      const auto holds_pc = [&](const AddressRange& range) { return pc >= range.begin && pc < range.end; };
      if (std::ranges::any_of(object_.code, holds_pc))
        request.trace(pc, word_at(memory_.image, pc), cpu.read_registers());
    };
  }

  CallResult result{.registers = entry};
  uint64_t budget = request.max_blocks;
  for (uint64_t pc = request.address; result.ending == CallEnding::Returned;) {
    cpu.write_registers(result.registers);
    const Stop stop = cpu.run(pc, budget, observer, request.on_block);
    result.registers = cpu.read_registers();
    dirty_stack_ = std::min(dirty_stack_, cpu.lowest_sp());
    const uint64_t stub = stop.reason == StopReason::SupervisorCall ? stop.pc & ~(stub_bytes - 1) : ~uint64_t{0};
    if (stub == object_.exit_stub) {
      check_return(entry, result);
      break;
    }
    const auto callee = std::ranges::find_if(
        object_.symbols, [&](const LoadedSymbol& symbol) { return !symbol.defined && symbol.address == stub; });
    pc = result.registers.x[Registers::link];
    if (callee == object_.symbols.end()) {
      explain_stop(stop, result);
    } else if (recording_ != nullptr) {
      record_library_call(*callee, noise, result);
    } else {
      serve_library_call(*callee, noise, result);
    }
  }
  return result;
}

void Emulator::serve_library_call(const LoadedSymbol& callee, Random& noise, CallResult& result) {
  if (callee.name == "abort") return fail(result, CallEnding::Trapped, "called abort");
  const LibraryFunction* function = find_library_function(callee.name);
  if (function == nullptr) {
    return fail(result, CallEnding::MissingFunction, fmt::format("called '{}', which is not defined", callee.name));
  }
  const Registers before = result.registers;
  clobber_caller_saved(result.registers, noise);
  if (uint8_t* frame = memory_.writable(before.sp - library_frame_bytes, library_frame_bytes)) {
    std::memcpy(frame, noise_page_.data(), library_frame_bytes);
  }
  try {
    (*function)({.before = before, .after = result.registers, .memory = memory_});
  } catch (const LibraryFault& fault) {
    fail(result, CallEnding::Faulted,
         fmt::format("{} in {}, which returns to {}", fault.what(), callee.name,
                     describe_address(before.x[Registers::link])));
  }
}

void Emulator::record_library_call(const LoadedSymbol& callee, Random& noise, CallResult& result) {
  const Region& stack = memory_.stack;
  const uint64_t lowest = std::clamp(result.registers.sp - library_frame_bytes, stack.base(), stack.end());
  const std::string frames = bytes_of(stack, {lowest, stack.end()});
  const std::string variables = bytes_of(memory_.data, {memory_.data.base(), memory_.data.end()});
  serve_library_call(callee, noise, result);
  Recording::Reply& reply =
      recording_->replies.emplace_back(Recording::Reply{.stub = callee.address, .registers = result.registers});
  const auto note_changes = [&](const Region& region, uint64_t address, std::string_view before) {
    for (const char old : before) {
      if (*region.at(address) != static_cast<uint8_t>(old)) reply.stores.emplace_back(address, *region.at(address));
      ++address;
    }
  };
  note_changes(stack, lowest, frames);
  note_changes(memory_.data, memory_.data.base(), variables);
}

void Emulator::explain_stop(const Stop& stop, CallResult& result) const {
  const auto report = [&](CallEnding ending, std::string_view what) {
    fail(result, ending, fmt::format("{} at {}", what, describe_address(stop.pc)));
  };
  const auto report_access = [&](std::string_view access) {
    report(CallEnding::Faulted, fmt::format("bad {} {}", access, describe_address(stop.address)));
  };
  switch (stop.reason) {
    case StopReason::SupervisorCall: return report(CallEnding::Faulted, "system call");
    case StopReason::Breakpoint: return report(CallEnding::Trapped, "breakpoint");
    case StopReason::UndefinedInstruction: return report(CallEnding::Faulted, "undefined instruction");
    case StopReason::BadRead: return report_access("read of");
    case StopReason::BadWrite: return report_access("write to");
    case StopReason::BadFetch: return report_access("jump to");
    case StopReason::MisalignedAccess: return report(CallEnding::Faulted, "misaligned access");
    case StopReason::MisalignedStack: return report(CallEnding::MisalignedStack, "SP is not a multiple of 16");
    case StopReason::OutOfBudget: return report(CallEnding::OutOfBudget, "still running");
  }
}

void Emulator::check_return(const Registers& entry, CallResult& result) const {
  const Registers& exit = result.registers;
  if (exit.sp != entry.sp) {
    return fail(result, CallEnding::ClobberedRegister,
                fmt::format("SP is off by {} on return", static_cast<int64_t>(exit.sp - entry.sp)));
  }
  for (unsigned number = first_saved_general; number <= last_saved_general; ++number) {
    if (exit.x[number] != entry.x[number]) {
      return fail(result, CallEnding::ClobberedRegister, fmt::format("x{} is not preserved", number));
    }
  }
  for (unsigned number = first_saved_vector; number <= last_saved_vector; ++number) {
    if (static_cast<uint64_t>(exit.v[number] ^ entry.v[number]) != 0) {
      return fail(result, CallEnding::ClobberedRegister, fmt::format("d{} is not preserved", number));
    }
  }
  const uint8_t* frame_noise = &noise_page_[entry.sp % page_bytes];
  if (const uint64_t address = first_change(memory_.stack, {entry.sp, memory_.stack.end()}, frame_noise)) {
    return fail(result, CallEnding::StrayWrite,
                fmt::format("wrote to the caller's frame at SP+{}", address - entry.sp));
  }
  if (const uint64_t address = find_stray_write()) {
    fail(result, CallEnding::StrayWrite, fmt::format("wrote outside every variable, at {:#x}", address));
  }
}

uint64_t Emulator::find_stray_write() const {
  const Region& data = memory_.data;
  uint64_t gap = data.base();
  const auto change_before = [&](uint64_t end) {
    return first_change(data, {gap, end}, &initial_data_[gap - data.base()]);
  };
  for (const AddressRange& range : object_.variables) {
    if (const uint64_t address = change_before(range.begin)) return address;
    gap = range.end;
  }
  return change_before(data.end());
}

}  // namespace lockstep::oracle
