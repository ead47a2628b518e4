#include "backend/aarch64/rewriter.hpp"

#include <algorithm>

#include "backend/support/bits.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::Operand;

constexpr unsigned chunk_bits = 16;
constexpr uint64_t chunk_ones = low_mask(chunk_bits);
constexpr unsigned add_immediate_bits = 12;

uint64_t chunk(uint64_t value, unsigned shift) { return extract_bits(value, shift, chunk_bits); }

unsigned count_differing_chunks(uint64_t left, uint64_t right) {
  unsigned count = 0;
  for (uint64_t difference = left ^ right; difference != 0; difference >>= chunk_bits) {
    count += chunk(difference, 0) != 0 ? 1 : 0;
  }
  return count;
}

void patch_chunks(Rewriter& out, Operand to, uint64_t present, uint64_t value) {
  const tables::Opcode movk = out.machine.movk[out.machine.size_index(to)];
  for (unsigned shift = 0; shift < 64; shift += chunk_bits) {
    if (chunk(present ^ value, shift) != 0) out.emit(movk, {to, to, immediate(chunk(value, shift)), immediate(shift)});
  }
}

}  // namespace

void Rewriter::emit(tables::Opcode opcode, std::initializer_list<Operand> operands, mir::MemoryAccess memory) {
  const uint32_t first = function.operand_pool.size();
  size_t results = machine.tables[opcode].output_count;
  for (const Operand& operand : operands) {
    function.add_operand({operand.kind, results != 0, operand.fixed, operand.index, operand.value});
    if (results != 0) --results;
  }
  const mir::Instruction source = source_ ? function.instructions[source_] : mir::Instruction();
  keep(function.create_from(first, {.opcode = opcode, .rule = source.rule, .origin = source.origin, .memory = memory}));
}

std::array<Operand, tables::max_operands> Rewriter::operands(mir::InstructionId id) const {
  std::array<Operand, tables::max_operands> copy;
  const std::span<const Operand> all = function.operands(id);
  std::copy_n(all.begin(), std::min(all.size(), copy.size()), copy.begin());
  return copy;
}

void Rewriter::add_constant(Operand to, Operand from, int64_t amount) {
  const uint64_t magnitude = amount < 0 ? -static_cast<uint64_t>(amount) : amount;
  if (!fits_unsigned(magnitude, 2 * add_immediate_bits)) {
    load_constant(machine.x(address_scratch), amount);
    emit(machine.add_extended, {to, from, machine.x(address_scratch), immediate(Extend::Uxtx)});
    return;
  }
  const tables::Opcode opcode = amount < 0 ? machine.sub_immediate : machine.add_immediate;
  if (const uint64_t high = magnitude >> add_immediate_bits; high != 0) {
    emit(opcode, {to, from, immediate(high), immediate(add_immediate_bits)});
    from = to;
  }
  const uint64_t low = magnitude & low_mask(add_immediate_bits);
  if (low != 0 || from.index != to.index) emit(opcode, {to, from, immediate(low), immediate(0)});
}

/// Tries the value itself, and the patterns that repeat a part of it or fill one chunk of it, with MOVK for the rest.
bool Rewriter::load_by_logical_immediate(Operand to, uint64_t value, unsigned length_to_beat) {
  const unsigned size = machine.size_index(to);
  uint64_t best = 0;
  const auto consider = [&](uint64_t pattern) {
    const unsigned length = 1 + count_differing_chunks(pattern, value);
    if (length >= length_to_beat || !machine.accepts(machine.orr_immediate[size], 2, pattern)) return;
    length_to_beat = length;
    best = pattern;
  };
  consider(value);
  for (unsigned shift = 0; length_to_beat > 2 && shift < 64; shift += chunk_bits) {
    consider(value & ~(chunk_ones << shift));
    consider(value | chunk_ones << shift);
    consider(chunk(value, shift) * 0x0001'0001'0001'0001);
    consider(extract_bits(value, shift & 32, 32) * 0x1'0000'0001);
  }
  if (best == 0) return false;
  emit(machine.orr_immediate[size], {to, machine.sized(zero_unit, size), immediate(best)});
  patch_chunks(*this, to, best, value);
  return true;
}

void Rewriter::load_constant(Operand to, uint64_t value) {
  // Writing a W register clears the upper half, and the narrow forms of MOVN and ORR reach more of those values.
  if (machine.size_index(to) == 0 || fits_unsigned(value, 32)) to = machine.w(machine.unit(to));
  const unsigned size = machine.size_index(to);
  const uint64_t ones = low_mask(32 << size);
  value &= ones;

  const bool is_inverted = count_differing_chunks(value, ones) < count_differing_chunks(value, 0);
  const uint64_t background = is_inverted ? ones : 0;
  const unsigned length = count_differing_chunks(value, background);
  if (length > 1 && load_by_logical_immediate(to, value, length)) return;

  const unsigned shift = length == 0 ? 0 : std::countr_zero(value ^ background) / chunk_bits * chunk_bits;
  const uint64_t first = chunk(value ^ background, shift);
  emit((is_inverted ? machine.movn : machine.movz)[size], {to, immediate(first), immediate(shift)});
  patch_chunks(*this, to, background ^ first << shift, value);
}

}  // namespace lockstep::aarch64
