#include "oracle/interpreter/aarch64.hpp"

#include <array>

#include "oracle/interpreter/integers.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using enum ir::Intrinsic;

/// The polynomials with their bits reversed, since data goes in from its lowest bit.
constexpr uint32_t crc32_polynomial = 0xedb88320;
constexpr uint32_t crc32c_polynomial = 0x82f63b78;

Cell checksum(const Cell& start, const Cell& data, unsigned width, uint32_t polynomial) {
  uint32_t remainder = start.bits;
  for (unsigned bit = 0; bit < width; ++bit)
    remainder = (remainder >> 1) ^ (((remainder ^ data.bits >> bit) & 1) != 0 ? polynomial : 0);
  const bool is_known = (start.unknown | (data.unknown & low_mask(width))) == 0;
  return make_cell(32, remainder, is_known ? 0 : ~uint64_t{0}, std::max(start.taint, data.taint));
}

void multiply_long(ir::Opcode extension, std::span<const Argument> arguments, Shape shape, Cell* result) {
  const Shape narrow{shape.lanes, shape.width / 2};
  std::array<std::array<Cell, cell_count(ir::max_integer_width)>, 2> factors;
  for (unsigned lane = 0; lane < shape.lanes; ++lane) {
    for (size_t side = 0; side < factors.size(); ++side) {
      const Operand factor{arguments[side].cells + narrow.cell_of(lane), narrow.width};
      evaluate_integer({.opcode = extension,
                        .width = shape.width,
                        .result = factors[side].data(),
                        .operands = {factor, factor, factor}});
    }
    const Operand left{factors[0].data(), shape.width};
    const Operand right{factors[1].data(), shape.width};
    evaluate_integer({.opcode = ir::Opcode::Mul,
                      .width = shape.width,
                      .result = result + shape.cell_of(lane),
                      .operands = {left, right, right}});
  }
}

/// An index past the table gives the lane of `fallback`, or zero if that is null.
void look_up(const Cell* fallback, const Cell* table, const Cell* indices, Shape shape, Cell* result) {
  constexpr uint64_t table_bytes = 16;
  if (shape.width != 8) throw Stop{Outcome::Unsupported, "a table look-up whose lanes are not bytes"};
  for (unsigned lane = 0; lane < shape.lanes; ++lane) {
    const Cell& index = indices[lane];
    result[lane] = index.bits < table_bytes ? table[index.bits] : fallback != nullptr ? fallback[lane] : Cell();
    if (index.taint != Taint::None)
      result[lane] = make_cell(8, result[lane].bits, 0, std::max(index.taint, Taint::MaybePoison));
  }
}

}  // namespace

void evaluate_aarch64(ir::Intrinsic intrinsic, std::span<const Argument> arguments, Shape shape, Cell* result) {
  switch (intrinsic) {
    case NeonUMull: return multiply_long(ir::Opcode::ZExt, arguments, shape, result);
    case NeonSMull: return multiply_long(ir::Opcode::SExt, arguments, shape, result);
    case NeonTbl1: return look_up(nullptr, arguments[0].cells, arguments[1].cells, shape, result);
    case NeonTbx1: return look_up(arguments[0].cells, arguments[1].cells, arguments[2].cells, shape, result);
    default: {
      const bool is_castagnoli = intrinsic >= Crc32CB;
      const unsigned size = static_cast<unsigned>(intrinsic) - static_cast<unsigned>(is_castagnoli ? Crc32CB : Crc32B);
      *result = checksum(*arguments[0].cells, *arguments[1].cells, 8U << size,
                         is_castagnoli ? crc32c_polynomial : crc32_polynomial);
    }
  }
}

}  // namespace lockstep::oracle::interpreter
