#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "backend/mc/inst.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::mc {

/// C++ for what a codec cannot say. A description names it in EncoderMethod, DecoderMethod or PrintMethod.
struct Hook {
  std::string_view name;
  std::optional<uint32_t> (*encode)(int64_t value) = nullptr;
  std::optional<int64_t> (*decode)(uint32_t field) = nullptr;
  void (*print)(int64_t value, std::string& out) = nullptr;
  /// An instruction's own DecoderMethod. It gets the operands as their codecs decoded them, and may refuse the word.
  bool (*decode_instruction)(uint32_t word, Inst& inst) = nullptr;
};

/// What the encoder, decoder, printer and parser work from. Tables alone convert to one, with every feature on. It is
/// cheap to copy, and threads may share it.
struct InstructionSet {
  InstructionSet(const tables::TargetTables& description, tables::FeatureSet enabled = ~tables::FeatureSet{0},
                 std::span<const Hook> registry = {})
      : tables(description), features(enabled), hooks(registry) {}

  bool has(tables::FeatureSet needed) const { return (needed & ~features) == 0; }
  /// Throws InputError if the registry has no hook of this name that fills the member.
  template <typename Function>
  Function hook(tables::Text name, Function Hook::* member) const {
    for (const Hook& candidate : hooks) {
      if (candidate.name == tables[name] && candidate.*member != nullptr) return candidate.*member;
    }
    refuse_hook(name);
  }

  const tables::TargetTables& tables;
  tables::FeatureSet features;
  std::span<const Hook> hooks;

 private:
  [[noreturn]] void refuse_hook(tables::Text name) const;
};

}  // namespace lockstep::mc
