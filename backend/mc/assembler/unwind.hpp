#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "backend/mc/assembler/statement.hpp"
#include "backend/mc/object/layout.hpp"

namespace lockstep::mc {

/// DWARF's encoding of a pointer that is left out.
constexpr uint8_t omitted_pointer = 0xff;

/// What functions must agree on to share a Common Information Entry.
struct CommonFrameInformation {
  SymbolId personality;
  uint8_t personality_encoding = omitted_pointer;
  uint8_t table_encoding = omitted_pointer;
  bool is_signal_frame = false;
  bool has_initial_rules = true;
  uint8_t return_column = 0;
  /// The target's own letters of the augmentation string.
  std::string marks;

  bool operator==(const CommonFrameInformation&) const = default;
};

/// One function, from `.cfi_startproc` to `.cfi_endproc`.
struct UnwindFrame {
  CommonFrameInformation common;
  /// The language-specific data area.
  SymbolId table;
  SymbolId start;
  uint64_t size = 0;
  /// DWARF call frame instructions, which cover the function up to `size`.
  std::string program;
  Origin origin = 0;
};

struct UnwindState {
  std::vector<UnwindFrame> frames;
  std::optional<UnwindFrame> open;
  /// The distance from the frame's register to its canonical address, with those that `.cfi_remember_state` saved.
  int64_t frame_offset = 0;
  std::vector<int64_t> remembered_offsets;
  bool wants_eh_frame = true;
  std::unordered_map<std::string, uint32_t> register_numbers;
};

/// Call frame offsets are stored as multiples of this.
constexpr int64_t frame_data_alignment = -4;

/// Writes `.eh_frame`. At a function's entry, its frame's address is in the register numbered `stack_pointer`.
void emit_eh_frame(Streamer& out, std::vector<UnwindFrame> frames, uint8_t stack_pointer);

/// Whether `emit_eh_frame` can write a pointer so.
bool is_pointer_encoding(int64_t encoding);

}  // namespace lockstep::mc
