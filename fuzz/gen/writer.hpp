#pragma once

// The generator writes IR text, so that what runs is exactly what a finding stores.
//
// Its invariant: a published value is neither poison nor undef, and is the same under every correct compiler, whatever
// the inputs. A statement may compute anything on the way, but publishes only such values. Every published value is
// used in the end, by a later statement or by `gather`, so that a wrong one reaches the result or memory.
//
// Two calls that draw random numbers never stand among the arguments of one call, since C++ leaves their order open.

#include <fmt/core.h>

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/wide_int.hpp"
#include "backend/support/random.hpp"
#include "fuzz/gen/derivations.hpp"
#include "fuzz/gen/features.hpp"
#include "fuzz/gen/values.hpp"

namespace lockstep::fuzz::gen {

/// What the functions of one program share.
struct ModuleWriter {
  Random random;
  unsigned llvm_version = newest_llvm;
  FeatureSet features = 0;
  /// Set by a writer that lets go of the invariant. The program then gets only inputs that the interpreter approves.
  bool is_partial = false;
  /// The few integer widths that this program favours, so that its values meet without casts.
  std::vector<unsigned> widths;
  /// The words of the integer constants written so far.
  std::vector<uint64_t> constants;
  std::vector<Pointer> variables;
  std::vector<std::string> declarations;
  std::string globals;
  std::string functions;
  unsigned global_count = 0;
  /// The instructions written so far, in all functions.
  unsigned instruction_count = 0;

  bool has(Feature feature) const { return (features & bit_of(feature)) != 0; }
  bool knows(unsigned release) const { return llvm_version >= release; }
  void enable(Feature feature) { features |= bit_of(feature); }
  /// Such as "@table3".
  std::string global_name(std::string_view stem) { return fmt::format("@{}{}", stem, global_count++); }
  /// Adds a top-level entity unless it is there already.
  void declare(std::string text);
};

using Label = unsigned;

class FunctionWriter {
 public:
  /// What is in scope at some point, to return to when a region ends.
  struct Mark {
    size_t values = 0;
    size_t pointers = 0;
  };

  /// `depth` counts the regions and calls around the function.
  FunctionWriter(ModuleWriter& owner, std::string function_name, unsigned initial_depth);

  ModuleWriter& module;
  Random& random;
  const std::string name;
  unsigned depth;
  /// Fixed by the first `ret`.
  std::optional<Type> result_type;
  bool may_return_early = false;
  /// The addresses in scope.
  std::vector<Pointer> pointers;
  Derivations derivations;

  // Writing instructions. A label is written "%b{}".

  Value new_value(Type type);
  template <typename... Arguments>
  void emit(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    append(blocks_[block_].body, {}, format, fmt::make_format_args(arguments...));
  }
  template <typename... Arguments>
  Value compute(Type type, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Value result = new_value(type);
    append(blocks_[block_].body, result.text, format, fmt::make_format_args(arguments...));
    return result;
  }
  /// Puts an instruction at the head of any block: a phi, or an alloca in the entry.
  void prepend(Label block, const Value& result, std::string_view instruction);
  Value binary(std::string_view opcode, const Value& left, const Value& right);
  Value compare(std::string_view predicate, const Value& left, const Value& right);
  Value select(const Value& condition, const Value& if_true, const Value& if_false);
  Value cast(std::string_view opcode, const Value& value, Type type);
  /// Declares and calls llvm.`full_name`. Returns the result's name, which is empty if `result` is "void".
  std::string call_intrinsic(std::string_view result, std::string_view full_name, std::span<const Value> arguments);
  /// For an intrinsic whose name ends with its result type.
  Value intrinsic(std::string_view base_name, Type result, std::initializer_list<Value> arguments);

  Label new_block();
  Label block() const { return block_; }
  void start(Label block);
  /// The blocks' text. Some functions get them in a random order.
  std::string body();

  // Choosing types and operands.

  /// Most often the type of a recent value.
  Type integer_type(unsigned max_width = max_arithmetic_width);
  Type float_type();
  Type scalar_type();
  Value literal(Type type, int64_t value);
  Value literal(const ir::WideInt& value);
  Value constant(Type type);
  /// A value in scope, converted if none has the type.
  Value variable(Type type);
  /// A variable or, less often, a constant.
  Value operand(Type type);
  /// Any total conversion between integers and floating-point numbers.
  Value convert(const Value& value, Type type);
  /// The same number, with any NaN replaced by a constant.
  Value with_exact_bits(const Value& value);

  // Scopes.

  void publish(Value value);
  Mark mark() const { return {values_.size(), pointers.size()}; }
  void restore(Mark mark);
  /// The unused values since the mark, oldest first. They count as used afterwards.
  std::vector<Value> take_unused(Mark mark);
  /// A value that depends on every unused value since the mark, which all count as used afterwards.
  Value gather(Mark mark, Type type);
  /// The type that `gather` loses least in: the widest of those values, up to 64 bits.
  Type gathering_type(Mark mark) const;

 private:
  struct Block {
    std::string head;
    std::string body;
  };
  struct Published {
    Value value;
    bool is_used = false;
  };

  void append(std::string& text, std::string_view result, fmt::string_view format, fmt::format_args arguments);
  template <typename Predicate>
  Published* choose(const Predicate& accepts);
  Value fold_to(const Value& value, Type type);

  std::vector<Block> blocks_;
  std::vector<Label> layout_;
  Label block_ = 0;
  unsigned value_count_ = 0;
  std::vector<Published> values_;
  size_t last_taken_ = SIZE_MAX;
};

}  // namespace lockstep::fuzz::gen
