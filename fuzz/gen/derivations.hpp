#pragma once

// How a function's integers derive from its arguments, so that inputs can be solved backwards from where they matter:
// to bring `(x ^ 5) << 3` next to the constant that it is compared with, undo the shift and then the xor.
//
// This only steers. It sees the low 64 bits, reads what it does not know as zero, and may miss.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "backend/support/random.hpp"
#include "fuzz/gen/values.hpp"

namespace lockstep::fuzz::gen {

class Derivations {
 public:
  enum class Operation : uint8_t;

  /// The parameter arrives in that register.
  void record_parameter(const Value& parameter, size_t register_number);
  /// `name` is an opcode, which flags may follow, a predicate, or an intrinsic.
  void record(const Value& result, std::string_view name, std::initializer_list<Value> operands);

  /// Changes the registers so that some value lies on an edge: of its width, of one of `constants`, or of the value
  /// that it meets.
  void steer(std::span<uint64_t> registers, std::span<const uint64_t> constants, Random& random);

 private:
  static constexpr uint32_t no_node = UINT32_MAX;

  struct Operand {
    uint32_t node = no_node;
    uint64_t constant = 0;
  };
  struct Node {
    Operation operation{};
    unsigned width = 64;
    unsigned operand_width = 64;
    /// Whether an argument reaches it through operations that are known.
    bool is_steerable = false;
    std::array<Operand, 3> operands;
    uint64_t value = 0;
  };
  class Solver;

  Node* add(const Value& value);
  Operand operand_for(const Value& value) const;
  uint64_t value_of(Operand operand) const;
  bool is_steerable(Operand operand) const { return operand.node != no_node && nodes_[operand.node].is_steerable; }
  void evaluate(std::span<const uint64_t> registers);

  /// By the number in the value's name.
  std::vector<Node> nodes_;
  /// The steerable nodes. One that decides something is listed several times.
  std::vector<uint32_t> goals_;
};

}  // namespace lockstep::fuzz::gen
