#include <bit>

#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel {
namespace {

using ir::Intrinsic;

/// Up to here, loads and stores take about as much code as a call with its arguments.
constexpr uint64_t most_bytes_in_line = 64;
/// For the .inline forms, which must not call the library.
constexpr uint64_t most_bytes_forced_in_line = 65536;
constexpr uint64_t va_list_bytes = 32;

/// Covers `bytes` with accesses of at most `widest` bytes, calling `visit(offset, type)` for each.
template <typename Visit>
void for_each_chunk(Rewriter& rewriter, uint64_t bytes, uint64_t widest, const Visit& visit) {
  for (uint64_t offset = 0; offset < bytes;) {
    const uint64_t size = std::min(widest, std::bit_floor(bytes - offset));
    visit(rewriter.integer(ir::type::i64, offset),
          size == 16 ? ir::type::f128 : rewriter.module().types.integer(8 * size));
    offset += size;
  }
}

void copy_in_line(Rewriter& rewriter, uint64_t bytes, uint16_t flags, bool may_overlap) {
  std::vector<std::pair<ir::Value, ir::Value>> pending;
  const auto store_pending = [&] {
    for (const auto& [offset, value] : pending) {
      rewriter.store(value, rewriter.byte_offset(rewriter.operands[0], offset), 1, flags);
    }
    pending.clear();
  };
  for_each_chunk(rewriter, bytes, 16, [&](ir::Value offset, ir::TypeId type) {
    pending.emplace_back(offset, rewriter.load(type, rewriter.byte_offset(rewriter.operands[1], offset), 1, flags));
    if (!may_overlap) store_pending();
  });
  store_pending();
}

void fill_in_line(Rewriter& rewriter, uint64_t bytes, uint16_t flags) {
  constexpr uint64_t every_byte = 0x0101010101010101;
  const std::optional<int64_t> known = rewriter.module().signed_value(rewriter.operands[1]);
  const ir::Value pattern =
      known ? ir::Value()
            : rewriter.binary(ir::Opcode::Mul, rewriter.cast(ir::Opcode::ZExt, rewriter.operands[1], ir::type::i64),
                              rewriter.integer(ir::type::i64, every_byte));
  for_each_chunk(rewriter, bytes, 8, [&](ir::Value offset, ir::TypeId type) {
    const ir::Value value = known ? rewriter.integer(type, static_cast<uint8_t>(*known) * every_byte)
                                  : rewriter.resize(pattern, type, ir::Opcode::ZExt);
    rewriter.store(value, rewriter.byte_offset(rewriter.operands[0], offset), 1, flags);
  });
}

}  // namespace

ir::Value expand_memory_intrinsic(Rewriter& rewriter) {
  std::vector<ir::Value>& operands = rewriter.operands;
  const Intrinsic intrinsic = rewriter.original.intrinsic();
  if (intrinsic == Intrinsic::VaCopy) {
    copy_in_line(rewriter, va_list_bytes, 0, false);
    return {};
  }

  const bool is_fill = intrinsic == Intrinsic::Memset || intrinsic == Intrinsic::MemsetInline;
  const bool is_forced = intrinsic == Intrinsic::MemcpyInline || intrinsic == Intrinsic::MemsetInline;
  const uint64_t bytes = rewriter.module().signed_value(operands[2])
                             ? rewriter.module().bits(operands[2].constant()).at_most(UINT64_MAX)
                             : UINT64_MAX;
  if (bytes <= (is_forced ? most_bytes_forced_in_line : most_bytes_in_line)) {
    const uint16_t flags = rewriter.module().signed_value(operands[3]) == 0 ? 0 : ir::flag::is_volatile;
    if (is_fill) {
      fill_in_line(rewriter, bytes, flags);
    } else {
      copy_in_line(rewriter, bytes, flags, intrinsic == Intrinsic::Memmove);
    }
    return {};
  }

  const std::string name(base_name(intrinsic));
  if (is_forced) rewriter.refuse("llvm." + name + " of a length that is not a constant of at most 65536 bytes");
  const ir::Value source = is_fill ? rewriter.cast(ir::Opcode::ZExt, operands[1], ir::type::i32) : operands[1];
  const ir::Value length = rewriter.resize(operands[2], ir::type::i64, ir::Opcode::ZExt);
  rewriter.call_library(name, ir::type::ptr, {operands[0], source, length});
  return {};
}

}  // namespace lockstep::isel
