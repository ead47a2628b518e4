#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "oracle/interpreter/cell.hpp"

namespace lockstep::oracle::interpreter {

/// The most bytes in variables, and again on the stack and the heap together. Each costs the host eight.
constexpr uint64_t max_memory = uint64_t{1} << 25;

/// By default, one that has never been written.
struct Byte {
  uint8_t bits = 0;
  uint8_t unknown = 0xff;
  Taint taint = Taint::Undef;
  /// Which byte of a pointer it is; or, with no object, how many bits of it belong to an integer that ends inside it.
  uint8_t fragment = 0;
  Provenance object = 0;
};

constexpr Byte known_byte(uint8_t bits) { return {.bits = bits, .unknown = 0, .taint = Taint::None}; }

void read_scalar(const Byte* bytes, unsigned width, Cell* cells);
void write_scalar(Byte* bytes, unsigned width, const Cell* cells);

struct Object {
  enum class Kind : uint8_t { Variable, Constant, Function, Label, Stack, Heap, Freed };

  Kind kind = Kind::Stack;
  /// Whether the caller chose its address.
  bool is_placed = false;
  /// Whether the linker may give another constant the same address.
  bool is_mergeable = false;
  /// False for an alloca outside its lifetime markers.
  bool is_alive = true;
  Provenance provenance = 0;
  uint64_t address = 0;
  uint64_t size = 0;
  uint64_t alignment = 1;
  /// The global; or the function and the block of a label.
  ir::GlobalId owner;
  ir::BlockId block;
  /// Empty for a variable that is too large to be held.
  std::vector<Byte> bytes;
  /// Of a variable that has been written: what it held at the start, and the range that has changed in this run.
  std::vector<Byte> initial;
  uint64_t dirty_begin = 0;
  uint64_t dirty_end = 0;

  Cell pointer(uint64_t offset = 0) const;
  /// Starts or ends the lifetime of an alloca. It holds undef after a start, and reads as poison outside.
  void set_alive(bool alive);
  /// One past the end counts.
  bool reaches(uint64_t at) const { return at - address <= size; }
};

/// Every allocation. No address is used twice in a run, and a slot's provenance changes each time that it is reused,
/// so a dangling pointer never reaches a later object.
class Memory {
 public:
  /// Those that are not placed go from `free_address` up. Call it before any run.
  Object& add_static(Object object, uint64_t& free_address);
  /// Goes back to how the static objects were before the first run.
  void reset();

  /// Uninitialised. May move the objects, but never their bytes.
  Object& allocate(Object::Kind kind, uint64_t size, uint64_t alignment);
  void release(Provenance provenance);

  /// Null once it has been released.
  Object* find(Provenance provenance) {
    Object& object = objects_[provenance & slot_mask];
    return provenance != 0 && object.provenance == provenance && object.kind != Object::Kind::Freed ? &object : nullptr;
  }
  /// For a pointer that was made from an integer. Null if nothing is there.
  Object* find_at(uint64_t address);
  /// The bytes of a range that is about to be written.
  Byte* modify(Object& object, uint64_t offset, uint64_t size);

 private:
  static constexpr Provenance slot_mask = (1 << 22) - 1;
  static constexpr uint64_t first_dynamic_address = uint64_t{0x7f} << 40;

  std::vector<Object> objects_ = std::vector<Object>(1);
  size_t static_count_ = 1;
  /// The slots from here on have not been used in this run.
  size_t used_count_ = 1;
  std::vector<uint32_t> free_slots_;
  std::vector<uint32_t> dirty_slots_;
  uint64_t next_address_ = first_dynamic_address;
  uint64_t static_bytes_ = 0;
  uint64_t dynamic_bytes_ = 0;
};

}  // namespace lockstep::oracle::interpreter
