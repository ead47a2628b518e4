#include "oracle/interpreter/cell.hpp"

namespace lockstep::oracle::interpreter {
namespace {

ir::WideInt gather(const Operand& operand, uint64_t Cell::* field) {
  std::array<uint64_t, cell_count(ir::max_integer_width)> words;
  const unsigned count = cell_count(operand.width);
  for (unsigned index = 0; index < count; ++index) words[index] = operand.cells[index].*field;
  return {operand.width, std::span(words.data(), count)};
}

}  // namespace

std::string_view describe(Taint taint) {
  constexpr std::array<std::string_view, 7> descriptions = {
      "nothing", "an address", "the payload of a NaN", "the compiler's choice", "undef", "what may be poison",
      "poison"};
  return descriptions.at(static_cast<size_t>(taint));
}

ir::WideInt Operand::bits() const { return gather(*this, &Cell::bits); }

ir::WideInt Operand::unknown() const { return gather(*this, &Cell::unknown); }

void assign(Cell* cells, const ir::WideInt& bits, const ir::WideInt& unknown, Taint taint) {
  if (taint < Taint::MaybePoison && unknown.is_zero()) taint = Taint::None;
  for (unsigned index = 0; index < cell_count(bits.width()); ++index) {
    cells[index] = {.bits = bits.word(index), .unknown = unknown.word(index), .taint = taint};
  }
  if (taint >= Taint::MaybePoison) spoil(cells, bits.width(), taint);
}

void spoil(Cell* cells, unsigned width, Taint taint) {
  if (taint == Taint::None) return;
  for (unsigned index = 0; index < cell_count(width); ++index) {
    Cell& cell = cells[index];
    cell = {.bits = cell.bits, .unknown = low_mask(width - 64 * index), .taint = std::max(cell.taint, taint)};
  }
}

void Operation::set_operands(const ir::Types& types, std::span<const Argument> arguments) {
  for (size_t index = 0; index < operands.size(); ++index) {
    const Argument& argument = arguments[std::min(index, arguments.size() - 1)];
    operands[index] = {argument.cells, types.width(argument.type)};
  }
}

void undefined_behavior(std::string reason) { throw Stop{Outcome::UndefinedBehavior, std::move(reason)}; }

}  // namespace lockstep::oracle::interpreter
