#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "backend/ir/attributes.hpp"
#include "backend/ir/instruction.hpp"

// The words that both the parser and the printer know. Each array is indexed by its enumeration.

namespace lockstep::ir {

template <size_t Count>
using Keywords = std::array<std::string_view, Count>;

inline constexpr Keywords<11> linkage_keywords = {"external", "private",      "internal",   "available_externally",
                                                  "linkonce", "linkonce_odr", "weak",       "weak_odr",
                                                  "common",   "appending",    "extern_weak"};
inline constexpr Keywords<3> visibility_keywords = {"default", "hidden", "protected"};
inline constexpr Keywords<5> thread_local_keywords = {"", "", "localdynamic", "initialexec", "localexec"};
inline constexpr Keywords<3> unnamed_address_keywords = {"", "local_unnamed_addr", "unnamed_addr"};
inline constexpr Keywords<3> convention_keywords = {"ccc", "fastcc", "coldcc"};
inline constexpr Keywords<4> tail_keywords = {"", "tail", "musttail", "notail"};

#define LOCKSTEP_KEYWORD(name, text) std::string_view(text),
inline constexpr std::array attribute_keywords = {LOCKSTEP_ATTRIBUTES(LOCKSTEP_KEYWORD)};
#undef LOCKSTEP_KEYWORD

struct MaskKeyword {
  std::string_view word;
  uint16_t mask;
};

/// In the order of printing. A word for several bits comes before their own.
inline constexpr std::array<MaskKeyword, 18> flag_keywords = {{{"inbounds", flag::inbounds | flag::nsw},
                                                               {"nuw", flag::nuw},
                                                               {"nsw", flag::nsw},
                                                               {"nusw", flag::nsw},
                                                               {"exact", flag::exact},
                                                               {"disjoint", flag::disjoint},
                                                               {"nneg", flag::nneg},
                                                               {"samesign", flag::samesign},
                                                               {"weak", flag::weak},
                                                               {"volatile", flag::is_volatile},
                                                               {"fast", flag::fast},
                                                               {"reassoc", flag::reassoc},
                                                               {"nnan", flag::nnan},
                                                               {"ninf", flag::ninf},
                                                               {"nsz", flag::nsz},
                                                               {"arcp", flag::arcp},
                                                               {"contract", flag::contract},
                                                               {"afn", flag::afn}}};

constexpr bool is_spelling_for(const MaskKeyword& keyword, Opcode opcode) {
  return keyword.word != (opcode == Opcode::GetElementPtr ? "nsw" : "nusw");
}

inline constexpr std::array<MaskKeyword, 16> float_class_keywords = {{{"all", 0x3ff},
                                                                      {"nan", 0x3},
                                                                      {"inf", 0x204},
                                                                      {"norm", 0x108},
                                                                      {"sub", 0x90},
                                                                      {"zero", 0x60},
                                                                      {"snan", 0x1},
                                                                      {"qnan", 0x2},
                                                                      {"ninf", 0x4},
                                                                      {"nnorm", 0x8},
                                                                      {"nsub", 0x10},
                                                                      {"nzero", 0x20},
                                                                      {"pzero", 0x40},
                                                                      {"psub", 0x80},
                                                                      {"pnorm", 0x100},
                                                                      {"pinf", 0x200}}};

}  // namespace lockstep::ir
