#include "backend/aarch64/relocations.hpp"

#include <elf.h>

namespace lockstep::aarch64 {
namespace {

using mc::FixupKind;
using mc::RelocationRule;
using enum FixupKind::Base;
using enum RelocationRule::Check;
using enum RelocationRule::Target;

// Later than the C library's <elf.h>.
constexpr uint32_t plt32 = 314;
constexpr uint32_t gotpcrel32 = 315;

constexpr uint32_t no_relocation = 0;
constexpr uint32_t nop = 0xd503201f;
constexpr mc::BitPattern add_shifted_by_12 = {1U << 22, 1U << 22};
constexpr mc::BitPattern plain_add = {3U << 29, 0};
constexpr mc::BitPattern movz = {3U << 29, 2U << 29};
constexpr uint32_t movk_bit = 1U << 29;
constexpr uint32_t wide_register_bit = 1U << 31;
constexpr unsigned hw_lowest = 21;

template <uint32_t Type>
constexpr RelocationRule branch[] = {{"", Type, Address, Signed}};

constexpr RelocationRule literal[] = {
    {"", R_AARCH64_LD_PREL_LO19, Address, Signed},
    {"got", R_AARCH64_GOT_LD_PREL19, Slot},
    {"gottprel", R_AARCH64_TLSIE_LD_GOTTPREL_PREL19, ThreadLocal},
    {"tlsdesc", R_AARCH64_TLSDESC_LD_PREL19, ThreadLocal},
};

constexpr RelocationRule adr[] = {
    {"", R_AARCH64_ADR_PREL_LO21, Address, Signed},
    {"tlsgd", R_AARCH64_TLSGD_ADR_PREL21, ThreadLocal},
    {"tlsldm", R_AARCH64_TLSLD_ADR_PREL21, ThreadLocal},
    {"tlsdesc", R_AARCH64_TLSDESC_ADR_PREL21, ThreadLocal},
};

constexpr RelocationRule adrp[] = {
    {"", R_AARCH64_ADR_PREL_PG_HI21},
    {"pg_hi21", R_AARCH64_ADR_PREL_PG_HI21},
    {"pg_hi21_nc", R_AARCH64_ADR_PREL_PG_HI21_NC},
    {"got", R_AARCH64_ADR_GOT_PAGE, Slot},
    {"gottprel", R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21, ThreadLocal},
    {"tlsgd", R_AARCH64_TLSGD_ADR_PAGE21, ThreadLocal},
    {"tlsldm", R_AARCH64_TLSLD_ADR_PAGE21, ThreadLocal},
    {"tlsdesc", R_AARCH64_TLSDESC_ADR_PAGE21, ThreadLocal},
};

/// The linker fills the field with part of an address, which only a plain ADD can use.
constexpr RelocationRule added(std::string_view modifier, uint32_t type, RelocationRule::Target target,
                               RelocationRule::Check check = Refuse, mc::BitPattern implied = {}) {
  return {
      .modifier = modifier, .type = type, .target = target, .check = check, .implied = implied, .required = plain_add};
}

constexpr RelocationRule add[] = {
    {"", no_relocation, Address, Unsigned},
    added("lo12", R_AARCH64_ADD_ABS_LO12_NC, Address, Truncate),
    added("dtprel_hi12", R_AARCH64_TLSLD_ADD_DTPREL_HI12, ThreadLocal, Refuse, add_shifted_by_12),
    added("dtprel_lo12", R_AARCH64_TLSLD_ADD_DTPREL_LO12, ThreadLocal),
    added("dtprel_lo12_nc", R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC, ThreadLocal),
    added("tprel_hi12", R_AARCH64_TLSLE_ADD_TPREL_HI12, ThreadLocal, Refuse, add_shifted_by_12),
    added("tprel_lo12", R_AARCH64_TLSLE_ADD_TPREL_LO12, ThreadLocal),
    added("tprel_lo12_nc", R_AARCH64_TLSLE_ADD_TPREL_LO12_NC, ThreadLocal),
    added("tlsgd_lo12", R_AARCH64_TLSGD_ADD_LO12_NC, ThreadLocal),
    added("tlsldm_lo12_nc", R_AARCH64_TLSLD_ADD_LO12_NC, ThreadLocal),
    added("tlsdesc_lo12", R_AARCH64_TLSDESC_ADD_LO12, ThreadLocal),
};

// Each unchecked thread-local relocation has the number after its checked twin.
template <uint32_t Low, uint32_t ModuleRelative, uint32_t ThreadRelative>
constexpr RelocationRule access[] = {
    {"", no_relocation, Address, Unsigned},       {"lo12", Low, Address, Truncate},
    {"dtprel_lo12", ModuleRelative, ThreadLocal}, {"dtprel_lo12_nc", ModuleRelative + 1, ThreadLocal},
    {"tprel_lo12", ThreadRelative, ThreadLocal},  {"tprel_lo12_nc", ThreadRelative + 1, ThreadLocal},
};

constexpr RelocationRule access_of_pointer[] = {
    {"", no_relocation, Address, Unsigned},
    {"lo12", R_AARCH64_LDST64_ABS_LO12_NC, Address, Truncate},
    {"got_lo12", R_AARCH64_LD64_GOT_LO12_NC, Slot},
    {"gotoff_lo15", R_AARCH64_LD64_GOTOFF_LO15, Slot},
    {"gotpage_lo15", R_AARCH64_LD64_GOTPAGE_LO15, Slot},
    {"dtprel_lo12", R_AARCH64_TLSLD_LDST64_DTPREL_LO12, ThreadLocal},
    {"dtprel_lo12_nc", R_AARCH64_TLSLD_LDST64_DTPREL_LO12_NC, ThreadLocal},
    {"tprel_lo12", R_AARCH64_TLSLE_LDST64_TPREL_LO12, ThreadLocal},
    {"tprel_lo12_nc", R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC, ThreadLocal},
    {"gottprel_lo12", R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC, ThreadLocal},
    {"tlsdesc_lo12", R_AARCH64_TLSDESC_LD64_LO12, ThreadLocal},
};

/// A move of one 16-bit group of the value; the group's number is also the instruction's `hw` field.
constexpr RelocationRule group(uint8_t number, std::string_view modifier, uint32_t type, RelocationRule::Target target,
                               RelocationRule::Check check = Refuse) {
  const uint32_t hw = uint32_t{number} << hw_lowest;
  const uint32_t wide = number >= 2 ? wide_register_bit : 0;
  return {
      modifier, type, target, check, static_cast<uint8_t>(16 * number), {hw, hw}, {3U << hw_lowest | wide, hw | wide}};
}

/// The linker makes the instruction MOVZ or MOVN by the offset's sign, and some expect to find MOVN.
constexpr RelocationRule signed_offset(uint8_t number, std::string_view modifier, uint32_t type) {
  RelocationRule rule = group(number, modifier, type, ThreadLocal);
  rule.implied.mask |= movz.mask;
  rule.required.mask |= movk_bit;
  return rule;
}

constexpr RelocationRule move_wide[] = {
    {"", no_relocation, Address, NegativeInverts},
    group(0, "abs_g0", R_AARCH64_MOVW_UABS_G0, Address, Unsigned),
    group(1, "abs_g1", R_AARCH64_MOVW_UABS_G1, Address, Unsigned),
    group(2, "abs_g2", R_AARCH64_MOVW_UABS_G2, Address, Unsigned),
    group(3, "abs_g3", R_AARCH64_MOVW_UABS_G3, Address, Truncate),
    group(0, "abs_g0_nc", R_AARCH64_MOVW_UABS_G0_NC, Address, Truncate),
    group(1, "abs_g1_nc", R_AARCH64_MOVW_UABS_G1_NC, Address, Truncate),
    group(2, "abs_g2_nc", R_AARCH64_MOVW_UABS_G2_NC, Address, Truncate),
    group(0, "abs_g0_s", R_AARCH64_MOVW_SABS_G0, Address, NegativeInverts),
    group(1, "abs_g1_s", R_AARCH64_MOVW_SABS_G1, Address, NegativeInverts),
    group(2, "abs_g2_s", R_AARCH64_MOVW_SABS_G2, Address, NegativeInverts),
    group(0, "prel_g0", R_AARCH64_MOVW_PREL_G0, Address),
    group(1, "prel_g1", R_AARCH64_MOVW_PREL_G1, Address),
    group(2, "prel_g2", R_AARCH64_MOVW_PREL_G2, Address),
    group(3, "prel_g3", R_AARCH64_MOVW_PREL_G3, Address),
    group(0, "prel_g0_nc", R_AARCH64_MOVW_PREL_G0_NC, Address),
    group(1, "prel_g1_nc", R_AARCH64_MOVW_PREL_G1_NC, Address),
    group(2, "prel_g2_nc", R_AARCH64_MOVW_PREL_G2_NC, Address),
    group(0, "gotoff_g0_nc", R_AARCH64_MOVW_GOTOFF_G0_NC, Slot),
    group(1, "gotoff_g1", R_AARCH64_MOVW_GOTOFF_G1, Slot),
    signed_offset(0, "dtprel_g0", R_AARCH64_TLSLD_MOVW_DTPREL_G0),
    signed_offset(1, "dtprel_g1", R_AARCH64_TLSLD_MOVW_DTPREL_G1),
    signed_offset(2, "dtprel_g2", R_AARCH64_TLSLD_MOVW_DTPREL_G2),
    group(0, "dtprel_g0_nc", R_AARCH64_TLSLD_MOVW_DTPREL_G0_NC, ThreadLocal),
    group(1, "dtprel_g1_nc", R_AARCH64_TLSLD_MOVW_DTPREL_G1_NC, ThreadLocal),
    signed_offset(0, "tprel_g0", R_AARCH64_TLSLE_MOVW_TPREL_G0),
    signed_offset(1, "tprel_g1", R_AARCH64_TLSLE_MOVW_TPREL_G1),
    signed_offset(2, "tprel_g2", R_AARCH64_TLSLE_MOVW_TPREL_G2),
    group(0, "tprel_g0_nc", R_AARCH64_TLSLE_MOVW_TPREL_G0_NC, ThreadLocal),
    group(1, "tprel_g1_nc", R_AARCH64_TLSLE_MOVW_TPREL_G1_NC, ThreadLocal),
    group(0, "gottprel_g0_nc", R_AARCH64_TLSIE_MOVW_GOTTPREL_G0_NC, ThreadLocal),
    signed_offset(1, "gottprel_g1", R_AARCH64_TLSIE_MOVW_GOTTPREL_G1),
    group(0, "tlsgd_g0_nc", R_AARCH64_TLSGD_MOVW_G0_NC, ThreadLocal),
    group(1, "tlsgd_g1", R_AARCH64_TLSGD_MOVW_G1, ThreadLocal),
};

constexpr FixupKind instruction_fixups[] = {
    {"pcrel_branch26", Place, 2, {{{0, 26}}}, branch<R_AARCH64_JUMP26>},
    {"pcrel_call26", Place, 2, {{{0, 26}}}, branch<R_AARCH64_CALL26>},
    {"pcrel_branch19", Place, 2, {{{5, 19}}}, branch<R_AARCH64_CONDBR19>},
    {"pcrel_branch14", Place, 2, {{{5, 14}}}, branch<R_AARCH64_TSTBR14>},
    {"pcrel_adrp_imm21", Page, 12, {{{29, 2}, {5, 19}}}, adrp},
    {"pcrel_adr_imm21", Place, 0, {{{29, 2}, {5, 19}}}, adr},
    {"ldr_pcrel_imm19", Place, 2, {{{5, 19}}}, literal},
    {"add_imm12", Absolute, 0, {{{10, 12}}}, add},
    {"ldst_imm12_scale1",
     Absolute,
     0,
     {{{10, 12}}},
     access<R_AARCH64_LDST8_ABS_LO12_NC, R_AARCH64_TLSLD_LDST8_DTPREL_LO12, R_AARCH64_TLSLE_LDST8_TPREL_LO12>},
    {"ldst_imm12_scale2",
     Absolute,
     1,
     {{{10, 12}}},
     access<R_AARCH64_LDST16_ABS_LO12_NC, R_AARCH64_TLSLD_LDST16_DTPREL_LO12, R_AARCH64_TLSLE_LDST16_TPREL_LO12>},
    {"ldst_imm12_scale4",
     Absolute,
     2,
     {{{10, 12}}},
     access<R_AARCH64_LDST32_ABS_LO12_NC, R_AARCH64_TLSLD_LDST32_DTPREL_LO12, R_AARCH64_TLSLE_LDST32_TPREL_LO12>},
    {"ldst_imm12_scale8", Absolute, 3, {{{10, 12}}}, access_of_pointer},
    {"ldst_imm12_scale16",
     Absolute,
     4,
     {{{10, 12}}},
     access<R_AARCH64_LDST128_ABS_LO12_NC, R_AARCH64_TLSLD_LDST128_DTPREL_LO12, R_AARCH64_TLSLE_LDST128_TPREL_LO12>},
    {"movw", Absolute, 0, {{{5, 16}}}, move_wide, movz, true},
};

template <uint32_t Type>
constexpr RelocationRule datum[] = {{"", Type, Address, EitherSign}};

constexpr RelocationRule absolute_word[] = {{"", R_AARCH64_ABS32, Address, EitherSign}, {"gotpcrel", gotpcrel32, Slot}};
constexpr RelocationRule relative_word[] = {{"", R_AARCH64_PREL32, Address, EitherSign}, {"plt", plt32, Slot}};

constexpr FixupKind absolute_data[] = {
    {"data1", Absolute, 0, {{{0, 8}}}, datum<no_relocation>},
    {"data2", Absolute, 0, {{{0, 16}}}, datum<R_AARCH64_ABS16>},
    {"data4", Absolute, 0, {{{0, 32}}}, absolute_word},
    {"data8", Absolute, 0, {{{0, 64}}}, datum<R_AARCH64_ABS64>},
};

constexpr FixupKind relative_data[] = {
    {"pcrel_data1", Place, 0, {{{0, 8}}}, datum<no_relocation>},
    {"pcrel_data2", Place, 0, {{{0, 16}}}, datum<R_AARCH64_PREL16>},
    {"pcrel_data4", Place, 0, {{{0, 32}}}, relative_word},
    {"pcrel_data8", Place, 0, {{{0, 64}}}, datum<R_AARCH64_PREL64>},
};

constexpr RelocationRule descriptor_call_rules[] = {{"", R_AARCH64_TLSDESC_CALL, ThreadLocal}};
constexpr FixupKind descriptor_call = {"tlsdesc_call", Absolute, 0, {}, descriptor_call_rules};

constexpr mc::ObjectFormat format = {
    .elf_machine = EM_AARCH64,
    .no_operation = nop,
    .instruction_fixups = instruction_fixups,
    .absolute_data = absolute_data,
    .relative_data = relative_data,
    .descriptor_call = &descriptor_call,
    .variant_convention = STO_AARCH64_VARIANT_PCS,
};

}  // namespace

const mc::ObjectFormat& object_format() { return format; }

}  // namespace lockstep::aarch64
