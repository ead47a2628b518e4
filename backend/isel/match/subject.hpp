#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>

#include "backend/tables/selection.hpp"

namespace lockstep::isel {

/// What a selector shows of its function. A Node is an operation; an Operand is one of a node's inputs, in the order
/// of generic_opcodes.hpp. Both are small values. Each question must be safe to ask of any node or operand. A subject
/// may also have `origin(node)`, the Id of the IR instruction that the node came from, for observers.
template <typename S>
concept Subject = requires(const S& subject, typename S::Node node, typename S::Operand operand, unsigned index) {
  { subject.opcode(node) } -> std::same_as<tables::Opcode>;
  { subject.input_count(node) } -> std::convertible_to<unsigned>;
  // The only question with a precondition: `index` is below the count.
  { subject.input(node, index) } -> std::convertible_to<typename S::Operand>;
  // Of kind None if the node has no result.
  { subject.result_type(node) } -> std::same_as<tables::ValueType>;
  // In bytes.
  { subject.memory_size(node) } -> std::convertible_to<unsigned>;
  { subject.has_one_use(node) } -> std::same_as<bool>;
  // Whether the first node may be computed as part of the second, the root. Leaves such as constants always may.
  { subject.can_fold(node, node) } -> std::same_as<bool>;
  // Nothing for an operand that is not a value, or whose definition the selector keeps out of sight.
  { subject.definition(operand) } -> std::same_as<std::optional<typename S::Node>>;
  { subject.type(operand) } -> std::same_as<tables::ValueType>;
  // The number in an immediate operand, such as input 0 of a constant's node; any number for other operands.
  { subject.immediate(operand) } -> std::convertible_to<int64_t>;
  // The same value, number, block, slot or symbol.
  { subject.same(operand, operand) } -> std::same_as<bool>;
};

/// GlobalISel's values also have banks.
template <typename S>
concept BankedSubject = Subject<S> && requires(const S& subject, typename S::Node node, typename S::Operand operand) {
  { subject.result_bank(node) } -> std::same_as<tables::Bank>;
  { subject.bank(operand) } -> std::same_as<tables::Bank>;
};

template <typename Operand>
struct Match {
  /// False if no rule matches.
  tables::RuleId rule;
  /// The first RuleRow::capture_count are meaningful.
  std::array<Operand, tables::max_captures> captures;

  explicit operator bool() const { return static_cast<bool>(rule); }
};

}  // namespace lockstep::isel
