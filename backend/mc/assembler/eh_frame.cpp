// The format is that of the Linux Standard Base's "Exception Frames", on DWARF's call frame information.

#include <algorithm>
#include <tuple>

#include "backend/mc/assembler/unwind.hpp"
#include "backend/mc/object/leb128.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

constexpr uint8_t relative_to_place = 0x10;
constexpr uint8_t indirect = 0x80;
constexpr uint8_t signed_word = 0x0b;
constexpr uint8_t define_frame_address = 0x0c;
constexpr unsigned word_bytes = 4;
constexpr unsigned address_bytes = 8;

unsigned pointer_bytes(uint8_t encoding) {
  constexpr unsigned by_format[] = {address_bytes, 0, 2, 4, 8, 0, 0, 0};
  return encoding == omitted_pointer ? 0 : by_format[encoding & 7];
}

void emit_pointer(Streamer& out, SymbolId symbol, uint8_t encoding) {
  if (encoding == omitted_pointer) return;
  Expressions& expressions = out.expressions();
  if ((encoding & relative_to_place) == 0) return out.value(expressions.reference(symbol), pointer_bytes(encoding));
  const SymbolId here = expressions.temporary_symbol();
  out.label(here);
  out.value(expressions.difference(symbol, here), pointer_bytes(encoding));
}

/// Writes the length of an entry that has `bytes` after it, and returns how much padding it must end with.
uint64_t emit_length(Streamer& out, uint64_t bytes, unsigned alignment) {
  const uint64_t end = out.layout().here().offset + word_bytes + bytes;
  const uint64_t padding = align_up(end, alignment) - end;
  out.integer(bytes + padding, word_bytes);
  return padding;
}

void emit_common_entry(Streamer& out, const CommonFrameInformation& common, uint8_t stack_pointer) {
  constexpr char version = 1;
  constexpr char code_alignment = 1;
  const bool has_personality = common.personality_encoding != omitted_pointer;
  const bool has_table = common.table_encoding != omitted_pointer;
  // The personality routine's address lies between these two.
  std::string head = std::string(word_bytes, '\0') + version;
  std::string tail;
  head += std::string("z") + (has_personality ? "P" : "") + (has_table ? "L" : "") + "R" +
          (common.is_signal_frame ? "S" : "");
  head += common.marks + '\0' + code_alignment + leb128(frame_data_alignment) + static_cast<char>(common.return_column);
  if (has_table) tail += static_cast<char>(common.table_encoding);
  tail += static_cast<char>(relative_to_place | signed_word);
  head += leb128(tail.size() + (has_personality ? 1 + pointer_bytes(common.personality_encoding) : 0));
  if (has_personality) head += static_cast<char>(common.personality_encoding);
  if (common.has_initial_rules) tail += {define_frame_address, static_cast<char>(stack_pointer), 0};

  const uint64_t padding =
      emit_length(out, head.size() + pointer_bytes(common.personality_encoding) + tail.size(), word_bytes);
  out.bytes(head);
  emit_pointer(out, common.personality, common.personality_encoding);
  out.bytes(tail);
  out.fill(padding, 0);
}

void emit_frame_entry(Streamer& out, const UnwindFrame& frame, uint64_t common_offset, unsigned alignment) {
  const unsigned table_bytes = pointer_bytes(frame.common.table_encoding);
  const uint64_t padding = emit_length(out, 3 * word_bytes + 1 + table_bytes + frame.program.size(), alignment);
  out.integer(out.layout().here().offset - common_offset, word_bytes);
  emit_pointer(out, frame.start, relative_to_place | signed_word);
  out.integer(frame.size, word_bytes);
  out.integer(table_bytes, 1);
  emit_pointer(out, frame.table, frame.common.table_encoding);
  out.bytes(frame.program);
  out.fill(padding, 0);
}

}  // namespace

bool is_pointer_encoding(int64_t encoding) {
  constexpr int64_t known_bits = indirect | relative_to_place | 0x0f;
  return encoding == omitted_pointer || ((encoding & ~known_bits) == 0 && pointer_bytes(encoding) != 0);
}

void emit_eh_frame(Streamer& out, std::vector<UnwindFrame> frames, uint8_t stack_pointer) {
  // Some unwinders expect each function's entry to follow its common entry, with no other between.
  std::ranges::sort(frames, {}, [&](const UnwindFrame& frame) {
    const CommonFrameInformation& common = frame.common;
    return std::tuple(common.personality ? out.expressions().name(common.personality) : "", common.personality_encoding,
                      common.table_encoding, common.is_signal_frame, !common.has_initial_rules, common.return_column,
                      std::string_view(common.marks), frame.start, frame.size);
  });
  out.switch_section({.name = ".eh_frame", .flags = section_flag::allocate});
  out.align({.bytes = address_bytes});
  uint64_t common_offset = 0;
  for (size_t index = 0; index < frames.size(); ++index) {
    out.set_origin(frames[index].origin);
    if (index == 0 || frames[index].common != frames[index - 1].common) {
      common_offset = out.layout().here().offset;
      emit_common_entry(out, frames[index].common, stack_pointer);
    }
    // A linker would read padding after the last entry as the table's end.
    emit_frame_entry(out, frames[index], common_offset, index + 1 == frames.size() ? address_bytes : word_bytes);
  }
}

}  // namespace lockstep::mc
