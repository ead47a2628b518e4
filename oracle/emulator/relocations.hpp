#pragma once

#include <cstdint>

namespace lockstep::oracle {

/// The static relocations of "ELF for the Arm 64-bit Architecture", written apart from the assembler's so that the two
/// cannot share a mistake. Each takes a target, makes it relative to a base, and stores some of its bits in a field.
struct RelocationKind {
  enum class Target : uint8_t {
    Symbol,
    /// The symbol's distance from the thread pointer.
    ThreadOffset,
    /// The address of a table entry that holds the symbol's address, its thread offset, or its TLS descriptor.
    AddressEntry,
    ThreadOffsetEntry,
    DescriptorEntry,
  };
  enum class Base : uint8_t { Zero, Place, Page };
  enum class Field : uint8_t { None, Data16, Data32, Data64, Adr, Low12, High12, Move16, Branch14, Branch19, Branch26 };

  uint32_t type;
  Target target;
  Base base;
  Field field;
  /// The low bits that the field leaves out.
  uint8_t shift = 0;
};

/// Null for a type that is not supported.
const RelocationKind* find_relocation_kind(uint32_t type);

unsigned patched_bytes(const RelocationKind& kind);

/// Patches `bytes`, which lie at `place`. False if the value is out of range or misaligned.
bool apply_relocation(const RelocationKind& kind, uint64_t target, uint64_t place, uint8_t* bytes);

}  // namespace lockstep::oracle
