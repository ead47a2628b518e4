#pragma once

#include <span>
#include <vector>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// The vectors that one statement has made. Every lane of each is defined and has exact bits. Those that nothing takes
/// are made visible by `drain`.
class VectorPool {
 public:
  explicit VectorPool(FunctionWriter& function_writer) : writer(function_writer), random(function_writer.random) {}

  FunctionWriter& writer;
  Random& random;

  void add(Value vector) { entries_.push_back({std::move(vector)}); }
  /// A recent vector, or a new one if there is none.
  Value take();
  /// One of the type: from the pool, made of scalars or of memory, or constant.
  Value operand(Type type);
  void drain();

  Type choose_type();
  Value constant(Type type);
  /// `lane` gives the text of each.
  template <typename Lane>
  static Value literal(Type type, Lane lane) {
    std::string text;
    for (unsigned index = 0; index < type.lanes; ++index)
      fmt::format_to(std::back_inserter(text), "{}{} {}", index == 0 ? "<" : ", ", type.lane(), lane(index));
    return {type, text + '>'};
  }
  /// A lane of the mask that is past both operands is poison.
  Value shuffle(const Value& left, const Value& right, std::span<const unsigned> mask);
  Value insert(const Value& vector, const Value& scalar, const Value& index);
  Value scalar(Type type) { return writer.with_exact_bits(writer.variable(type)); }

 private:
  struct Entry {
    Value vector;
    bool is_used = false;
  };

  Value make(Type type);

  std::vector<Entry> entries_;
};

/// Whether memory holds it with no spare bits, as all that a `Pointer` reaches must be.
constexpr bool fills_its_bytes(Type type) { return type.bits() % 8 == 0; }

}  // namespace lockstep::fuzz::gen
