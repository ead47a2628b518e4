#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace lockstep::mc {

struct BitField {
  uint8_t lowest = 0;
  uint8_t width = 0;
};

struct BitPattern {
  uint32_t mask = 0;
  uint32_t bits = 0;
};

/// One relocation operator that a fixup takes.
struct RelocationRule {
  /// What the relocation needs of its symbol.
  enum class Target : uint8_t {
    /// Only its address, so the assembler may fill the field itself, or name the section instead.
    Address,
    /// A slot that the linker makes for this very symbol.
    Slot,
    ThreadLocal,
  };
  /// How the field is filled when the value turns out to be a plain number.
  enum class Check : uint8_t { Refuse, Truncate, Unsigned, Signed, EitherSign, NegativeInverts };

  std::string_view modifier;
  /// ELF's relocation type; 0 where there is none, and the assembler must know the value.
  uint32_t type = 0;
  Target target = Target::Address;
  Check check = Check::Refuse;
  /// The field holds the value from this bit up.
  uint8_t shift = 0;
  /// Instruction bits that the operator implies.
  BitPattern implied;
  /// What the instruction must be like to take the operator.
  BitPattern required;
};

/// A place in an instruction, or a datum, that is filled in after layout.
struct FixupKind {
  enum class Base : uint8_t { Absolute, Place, Page };

  /// As in the `Fixup` field of an operand.
  std::string_view name;
  Base base = Base::Absolute;
  /// The value is a multiple of two to this power, and the field leaves those zeros out.
  uint8_t scale = 0;
  /// The value's low bits go in the first, and the rest in the second.
  std::array<BitField, 2> fields;
  std::span<const RelocationRule> rules;
  /// With `Check::NegativeInverts`: such an instruction takes the complement of its field once these bits are clear.
  BitPattern invertible;
  bool is_printed_with_hash = false;

  constexpr unsigned width() const { return fields[0].width + fields[1].width; }
};

/// All that the streamers know of a target's object files.
struct ObjectFormat {
  uint16_t elf_machine = 0;
  uint32_t no_operation = 0;
  std::span<const FixupKind> instruction_fixups;
  /// For data of 1, 2, 4 and 8 bytes: an address, and an address less the datum's own.
  std::span<const FixupKind> absolute_data;
  std::span<const FixupKind> relative_data;
  const FixupKind* descriptor_call = nullptr;
  /// The bit of a symbol's `st_other` that marks another calling convention.
  uint8_t variant_convention = 0;
};

}  // namespace lockstep::mc
