#include "oracle/emulator/relocations.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <iterator>

#include "backend/support/bits.hpp"

namespace lockstep::oracle {
namespace {

using enum RelocationKind::Target;
using enum RelocationKind::Base;
using enum RelocationKind::Field;

constexpr uint32_t plt32_type = 314;  // Older than this type, <elf.h> has no name for it.
constexpr unsigned page_bits = 12;

constexpr RelocationKind kinds[] = {
    {R_AARCH64_NONE, Symbol, Zero, None},
    {R_AARCH64_ABS64, Symbol, Zero, Data64},
    {R_AARCH64_ABS32, Symbol, Zero, Data32},
    {R_AARCH64_ABS16, Symbol, Zero, Data16},
    {R_AARCH64_PREL64, Symbol, Place, Data64},
    {R_AARCH64_PREL32, Symbol, Place, Data32},
    {R_AARCH64_PREL16, Symbol, Place, Data16},
    {plt32_type, Symbol, Place, Data32},
    {R_AARCH64_MOVW_UABS_G0_NC, Symbol, Zero, Move16, 0},
    {R_AARCH64_MOVW_UABS_G1_NC, Symbol, Zero, Move16, 16},
    {R_AARCH64_MOVW_UABS_G2_NC, Symbol, Zero, Move16, 32},
    {R_AARCH64_MOVW_UABS_G2, Symbol, Zero, Move16, 32},
    {R_AARCH64_MOVW_UABS_G3, Symbol, Zero, Move16, 48},
    {R_AARCH64_LD_PREL_LO19, Symbol, Place, Branch19, 2},
    {R_AARCH64_ADR_PREL_LO21, Symbol, Place, Adr},
    {R_AARCH64_ADR_PREL_PG_HI21, Symbol, Page, Adr, page_bits},
    {R_AARCH64_ADR_PREL_PG_HI21_NC, Symbol, Page, Adr, page_bits},
    {R_AARCH64_ADD_ABS_LO12_NC, Symbol, Zero, Low12},
    {R_AARCH64_LDST8_ABS_LO12_NC, Symbol, Zero, Low12},
    {R_AARCH64_LDST16_ABS_LO12_NC, Symbol, Zero, Low12, 1},
    {R_AARCH64_LDST32_ABS_LO12_NC, Symbol, Zero, Low12, 2},
    {R_AARCH64_LDST64_ABS_LO12_NC, Symbol, Zero, Low12, 3},
    {R_AARCH64_LDST128_ABS_LO12_NC, Symbol, Zero, Low12, 4},
    {R_AARCH64_TSTBR14, Symbol, Place, Branch14, 2},
    {R_AARCH64_CONDBR19, Symbol, Place, Branch19, 2},
    {R_AARCH64_JUMP26, Symbol, Place, Branch26, 2},
    {R_AARCH64_CALL26, Symbol, Place, Branch26, 2},
    {R_AARCH64_GOT_LD_PREL19, AddressEntry, Place, Branch19, 2},
    {R_AARCH64_ADR_GOT_PAGE, AddressEntry, Page, Adr, page_bits},
    {R_AARCH64_LD64_GOT_LO12_NC, AddressEntry, Zero, Low12, 3},
    {R_AARCH64_TLSLD_ADD_DTPREL_HI12, ThreadOffset, Zero, High12, page_bits},
    {R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC, ThreadOffset, Zero, Low12},
    {R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21, ThreadOffsetEntry, Page, Adr, page_bits},
    {R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC, ThreadOffsetEntry, Zero, Low12, 3},
    {R_AARCH64_TLSIE_LD_GOTTPREL_PREL19, ThreadOffsetEntry, Place, Branch19, 2},
    {R_AARCH64_TLSLE_MOVW_TPREL_G2, ThreadOffset, Zero, Move16, 32},
    {R_AARCH64_TLSLE_MOVW_TPREL_G1, ThreadOffset, Zero, Move16, 16},
    {R_AARCH64_TLSLE_MOVW_TPREL_G1_NC, ThreadOffset, Zero, Move16, 16},
    {R_AARCH64_TLSLE_MOVW_TPREL_G0_NC, ThreadOffset, Zero, Move16, 0},
    {R_AARCH64_TLSLE_ADD_TPREL_HI12, ThreadOffset, Zero, High12, page_bits},
    {R_AARCH64_TLSLE_ADD_TPREL_LO12, ThreadOffset, Zero, Low12},
    {R_AARCH64_TLSLE_ADD_TPREL_LO12_NC, ThreadOffset, Zero, Low12},
    {R_AARCH64_TLSLE_LDST8_TPREL_LO12_NC, ThreadOffset, Zero, Low12},
    {R_AARCH64_TLSLE_LDST16_TPREL_LO12_NC, ThreadOffset, Zero, Low12, 1},
    {R_AARCH64_TLSLE_LDST32_TPREL_LO12_NC, ThreadOffset, Zero, Low12, 2},
    {R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC, ThreadOffset, Zero, Low12, 3},
    {R_AARCH64_TLSLE_LDST128_TPREL_LO12_NC, ThreadOffset, Zero, Low12, 4},
    {R_AARCH64_TLSDESC_LD_PREL19, DescriptorEntry, Place, Branch19, 2},
    {R_AARCH64_TLSDESC_ADR_PREL21, DescriptorEntry, Place, Adr},
    {R_AARCH64_TLSDESC_ADR_PAGE21, DescriptorEntry, Page, Adr, page_bits},
    {R_AARCH64_TLSDESC_LD64_LO12, DescriptorEntry, Zero, Low12, 3},
    {R_AARCH64_TLSDESC_ADD_LO12, DescriptorEntry, Zero, Low12},
    {R_AARCH64_TLSDESC_CALL, Symbol, Zero, None},
};

void set_field(uint8_t* bytes, unsigned lowest, unsigned width, uint64_t value) {
  uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  word = (word & ~(low_mask(width) << lowest)) | (value & low_mask(width)) << lowest;
  std::memcpy(bytes, &word, sizeof word);
}

}  // namespace

const RelocationKind* find_relocation_kind(uint32_t type) {
  const auto* found = std::ranges::find(kinds, type, &RelocationKind::type);
  return found == std::end(kinds) ? nullptr : found;
}

unsigned patched_bytes(const RelocationKind& kind) {
  switch (kind.field) {
    case None: return 0;
    case Data16: return 2;
    case Data64: return 8;
    default: return 4;
  }
}

bool apply_relocation(const RelocationKind& kind, uint64_t target, uint64_t place, uint8_t* bytes) {
  uint64_t value = target;
  if (kind.base == Place) value -= place;
  if (kind.base == Page) value = (target & ~low_mask(page_bits)) - (place & ~low_mask(page_bits));
  const int64_t scaled = static_cast<int64_t>(value) >> kind.shift;
  const bool aligned = (value & low_mask(kind.shift)) == 0;
  const auto set_offset = [&](unsigned lowest, unsigned width) {
    set_field(bytes, lowest, width, scaled);
    return aligned && fits_signed(scaled, width);
  };

  switch (kind.field) {
    case None: return true;
    case Data16:
    case Data32:
    case Data64: {
      const unsigned size = patched_bytes(kind);
      std::memcpy(bytes, &value, size);
      return fits_signed(scaled, size * 8) || fits_unsigned(value, size * 8);
    }
    case Adr:
      set_field(bytes, 29, 2, scaled);
      set_field(bytes, 5, 19, scaled >> 2);
      return fits_signed(scaled, 21);
    case Low12: set_field(bytes, 10, 12, (value & low_mask(page_bits)) >> kind.shift); return aligned;
    case High12: set_field(bytes, 10, 12, scaled); return fits_unsigned(scaled, 12);
    case Move16: set_field(bytes, 5, 16, scaled); return true;
    case Branch14: return set_offset(5, 14);
    case Branch19: return set_offset(5, 19);
    case Branch26: return set_offset(0, 26);
  }
  return false;
}

}  // namespace lockstep::oracle
