#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "backend/mc/object/format.hpp"
#include "backend/mc/object/streamer.hpp"

namespace lockstep::mc {

/// A field and the relocation operator on it. If they do not go together, `rule` is null and `error` says why.
struct FixupChoice {
  const FixupKind* kind = nullptr;
  const RelocationRule* rule = nullptr;
  /// The instruction, with zero in the field and the bits that the operator implies.
  uint32_t word = 0;
  std::string error;
};

FixupChoice choose_fixup(const FixupKind& kind, std::string_view modifier, uint32_t word = 0);
FixupChoice choose_fixup(const InstructionSet& set, const ObjectFormat& format, const Inst& inst,
                         const SymbolReference& operand);

/// For a rule that has no relocation, given a value that is not a number.
std::string explain_missing_relocation(const FixupKind& kind);

/// The bits of an instruction or a datum that the fixup fills.
uint64_t field_mask(const FixupKind& kind);

/// Puts a number in the field of `bits`, or says why it does not fit.
std::optional<std::string> fill_field(const FixupKind& kind, const RelocationRule& rule, int64_t value, uint64_t& bits);

}  // namespace lockstep::mc
