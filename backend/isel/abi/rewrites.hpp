#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "backend/mir/function.hpp"
#include "backend/tables/generic_opcodes.hpp"

// What the selectors do to a function besides matching rules, so that a campaign can tell which of it has been tested.
//
// X(enumerator, the selectors that do it, description)
// clang-format off
#define LOCKSTEP_LEGALIZER_ACTIONS(X)                                                      \
  X(Widen, Both, "widen an operation to a larger type")                                    \
  X(Narrow, Both, "split an operation into narrower parts")                                \
  X(Lower, Both, "replace an operation by simpler ones")                                   \
  X(Library, Both, "call the library")                                                     \
  X(SplitPhi, GlobalISel, "give a phi legal parts")                                        \
  X(SplitAccess, SelectionDag, "split an access of an odd size")

#define LOCKSTEP_COMBINES(X)                                                               \
  X(ShareLeaf, GlobalISel, "reuse an earlier constant or address")                         \
  X(MoveConstantRight, Both, "move a constant operand to the right")                       \
  X(FoldArithmetic, Both, "fold arithmetic on constants")                                  \
  X(FoldCompare, Both, "fold a comparison of constants")                                   \
  X(FoldCast, GlobalISel, "fold a cast of a constant")                                     \
  X(FoldSelect, Both, "fold a select on a constant")                                       \
  X(SameArms, SelectionDag, "drop a select of one value")                                  \
  X(ZeroAbsorbs, Both, "x * 0 and x & 0 are 0")                                            \
  X(ZeroIsNeutral, Both, "x + 0 and its like are x")                                       \
  X(NegateSubtrahend, Both, "x - c is x + -c")                                             \
  X(MultiplyByPower, Both, "shift to multiply by a power of two")                          \
  X(DivideByPower, Both, "shift to divide by a power of two")                              \
  X(RemainderByPower, Both, "mask for the remainder by a power of two")                    \
  X(NeedlessMask, Both, "drop a mask that clears nothing")                                 \
  X(NeedlessSignExtension, SelectionDag, "drop the sign extension of a small value")       \
  X(Reassociate, Both, "merge the constants of two operations")                            \
  X(InvertCompare, Both, "invert a comparison instead of its result")                      \
  X(SwapCompare, Both, "move a compared constant to the right")                            \
  X(CompareOfCompare, Both, "drop a test of a comparison's result")                        \
  X(TruncateExtension, Both, "drop the truncation of an extension")                        \
  X(ExtendTruncation, SelectionDag, "drop or mask the extension of a truncation")          \
  X(ExtendLoad, Both, "merge an extension into a load")
// clang-format on

namespace lockstep::isel {

enum class Rewrite : uint8_t {
#define LOCKSTEP_ENUMERATOR(name, selectors, description) name,
  LOCKSTEP_LEGALIZER_ACTIONS(LOCKSTEP_ENUMERATOR) LOCKSTEP_COMBINES(LOCKSTEP_ENUMERATOR)
#undef LOCKSTEP_ENUMERATOR
};

struct RewriteRow {
  enum class Selectors : uint8_t { GlobalISel, SelectionDag, Both };

  std::string_view name;
  Selectors selectors;
  std::string_view description;
  bool is_combine;
};

inline constexpr std::array rewrite_rows = {
#define LOCKSTEP_ACTION(name, selectors, text) RewriteRow{#name, RewriteRow::Selectors::selectors, text, false},
#define LOCKSTEP_COMBINE(name, selectors, text) RewriteRow{#name, RewriteRow::Selectors::selectors, text, true},
    LOCKSTEP_LEGALIZER_ACTIONS(LOCKSTEP_ACTION) LOCKSTEP_COMBINES(LOCKSTEP_COMBINE)
#undef LOCKSTEP_ACTION
#undef LOCKSTEP_COMBINE
};

struct RewriteEvent {
  Rewrite rewrite;
  /// What was rewritten: its operation, and the type of its result or else of its first input.
  tables::Generic operation;
  tables::ValueType type;
  mir::IrInstruction origin;
};

}  // namespace lockstep::isel
