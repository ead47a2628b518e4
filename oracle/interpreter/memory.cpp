#include "oracle/interpreter/memory.hpp"

#include <fmt/core.h>

namespace lockstep::oracle::interpreter {
namespace {

/// Keeps one past the end of an object from being the start of the next.
constexpr uint64_t gap = 16;
/// A larger buffer goes back to the host when its object is released.
constexpr size_t largest_kept_buffer = 1024;

uint64_t take_address(uint64_t& next, uint64_t size, uint64_t alignment) {
  const uint64_t address = align_up(next, alignment);
  next = address + size + gap;
  return address;
}

bool is_whole_pointer(const Byte* bytes) {
  for (unsigned index = 0; index < 8; ++index) {
    if (bytes[index].object != bytes[0].object || bytes[index].fragment != index) return false;
  }
  return true;
}

/// An integer that ends inside a byte may be loaded only as it was stored, or from below zeros.
bool has_own_padding(const Byte& last, unsigned used_bits) {
  return (last.object == 0 && last.fragment == used_bits) || ((last.bits | last.unknown) >> used_bits) == 0;
}

}  // namespace

void read_scalar(const Byte* bytes, unsigned width, Cell* cells) {
  const unsigned size = (width + 7) / 8;
  Taint taint = Taint::None;
  uint64_t any_unknown = 0;
  for (unsigned first = 0; first < size; first += 8) {
    Cell cell;
    for (unsigned index = std::min(first + 8, size); index-- > first;) {
      cell.bits = cell.bits << 8 | bytes[index].bits;
      cell.unknown = cell.unknown << 8 | bytes[index].unknown;
      taint = std::max(taint, bytes[index].taint);
    }
    cell.bits &= low_mask(width - 8 * first);
    cell.unknown &= low_mask(width - 8 * first);
    any_unknown |= cell.unknown;
    if (width % 64 == 0 && bytes[first].object != 0 && is_whole_pointer(bytes + first))
      cell.object = bytes[first].object;
    cells[first / 8] = cell;
  }
  if (width == 8 && bytes->object != 0) {
    cells->object = bytes->object;
    cells->fragment = bytes->fragment;
  }
  if (any_unknown != 0) {
    for (unsigned index = 0; index < cell_count(width); ++index) cells[index].taint = taint;
    if (taint >= Taint::MaybePoison) spoil(cells, width, taint);
  }
  if (width % 8 != 0 && !has_own_padding(bytes[size - 1], width % 8)) spoil(cells, width, Taint::Undef);
}

void write_scalar(Byte* bytes, unsigned width, const Cell* cells) {
  const unsigned size = (width + 7) / 8;
  for (unsigned index = 0; index < size; ++index) {
    const Cell& cell = cells[index / 8];
    const auto unknown = static_cast<uint8_t>(cell.unknown >> (index % 8 * 8));
    bytes[index] = {.bits = static_cast<uint8_t>(cell.bits >> (index % 8 * 8)),
                    .unknown = unknown,
                    .taint = unknown == 0 ? Taint::None : cell.taint,
                    .fragment = static_cast<uint8_t>(cell.object == 0 ? 0 : cell.fragment + index % 8),
                    .object = cell.object};
  }
  if (width % 8 != 0) {
    Byte& last = bytes[size - 1];
    last.unknown |= ~low_mask(width % 8);
    last.taint = std::max(last.taint, Taint::Choice);
    last.fragment = width % 8;
  }
}

Cell Object::pointer(uint64_t offset) const {
  return {.bits = address + offset,
          .unknown = is_placed ? 0 : -alignment,
          .object = provenance,
          .taint = is_placed ? Taint::None : Taint::Address};
}

void Object::set_alive(bool alive) {
  is_alive = alive;
  std::ranges::fill(bytes, Byte{.taint = alive ? Taint::Undef : Taint::Poison});
}

Object& Memory::add_static(Object object, uint64_t& free_address) {
  if (!object.is_placed) object.address = take_address(free_address, object.size, object.alignment);
  object.provenance = objects_.size();
  if (object.size <= max_memory - static_bytes_) {
    object.bytes.resize(object.size);
    static_bytes_ += object.size;
  }
  objects_.push_back(std::move(object));
  used_count_ = ++static_count_;
  return objects_.back();
}

void Memory::reset() {
  for (const uint32_t slot : dirty_slots_) {
    Object& object = objects_[slot];
    std::copy(object.initial.data() + object.dirty_begin, object.initial.data() + object.dirty_end,
              object.bytes.data() + object.dirty_begin);
    object.dirty_end = 0;
  }
  for (size_t slot = static_count_; slot < used_count_; ++slot) {
    if (objects_[slot].kind != Object::Kind::Freed) release(objects_[slot].provenance);
  }
  dirty_slots_.clear();
  free_slots_.clear();
  used_count_ = static_count_;
  next_address_ = first_dynamic_address;
}

Object& Memory::allocate(Object::Kind kind, uint64_t size, uint64_t alignment) {
  if (size > max_memory - dynamic_bytes_ || (free_slots_.empty() && used_count_ > slot_mask)) {
    throw Stop{Outcome::OutOfFuel, fmt::format("it needs more than {} MiB of memory", max_memory >> 20)};
  }
  if (free_slots_.empty()) {
    if (used_count_ == objects_.size()) objects_.emplace_back();
    objects_[used_count_].provenance = used_count_;
    free_slots_.push_back(used_count_++);
  }
  Object& object = objects_[free_slots_.back()];
  free_slots_.pop_back();
  object.kind = kind;
  object.is_alive = true;
  object.provenance += slot_mask + 1;
  object.address = take_address(next_address_, size, alignment);
  object.size = size;
  object.alignment = alignment;
  object.bytes.assign(size, Byte());
  dynamic_bytes_ += size;
  return object;
}

void Memory::release(Provenance provenance) {
  Object& object = objects_[provenance & slot_mask];
  object.kind = Object::Kind::Freed;
  if (object.size > largest_kept_buffer) object.bytes = std::vector<Byte>();
  dynamic_bytes_ -= object.size;
  free_slots_.push_back(provenance & slot_mask);
}

Object* Memory::find_at(uint64_t address) {
  Object* found = nullptr;
  for (Object& object : std::span(objects_).first(used_count_).subspan(1)) {
    if (object.kind == Object::Kind::Freed || !object.reaches(address)) continue;
    // Placed objects may touch, and then the start of one wins over the end of the other.
    if (found == nullptr || object.address == address) found = &object;
  }
  return found;
}

Byte* Memory::modify(Object& object, uint64_t offset, uint64_t size) {
  if (object.kind == Object::Kind::Variable && size != 0) {
    if (object.dirty_end == 0) {
      if (object.initial.empty()) object.initial = object.bytes;
      dirty_slots_.push_back(object.provenance);
      object.dirty_begin = offset;
    }
    object.dirty_begin = std::min(object.dirty_begin, offset);
    object.dirty_end = std::max(object.dirty_end, offset + size);
  }
  return object.bytes.data() + offset;
}

}  // namespace lockstep::oracle::interpreter
