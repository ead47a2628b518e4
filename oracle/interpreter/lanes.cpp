#include "oracle/interpreter/lanes.hpp"

#include <vector>

namespace lockstep::oracle::interpreter {
namespace {

/// The bytes that hold a vector whose lanes are no whole bytes.
Shape bytes_of(Shape shape) { return {static_cast<unsigned>(divide_up(shape.bits(), 8)), 8}; }
/// The last of them may have fewer than eight bits.
unsigned bits_in_byte(Shape shape, unsigned index) { return std::min(shape.bits() - 8 * index, 8U); }

bool has_byte_lanes(Shape shape) { return shape.lanes == 1 || shape.width % 8 == 0; }

}  // namespace

Shape shape_of(const ir::Types& types, ir::TypeId type) {
  return {types.is_vector(type) ? static_cast<unsigned>(types.count(type)) : 1, types.width(types.lane(type))};
}

void regroup(const Cell* source, Shape from, Cell* target, Shape to) {
  if (from.width == to.width) {
    std::copy_n(source, to.cell_of(to.lanes), target);
    return;
  }
  for (unsigned lane = 0; lane < to.lanes; ++lane) {
    const unsigned first = lane * to.width;
    const unsigned end = std::min(first + to.width, from.bits());
    ir::WideInt bits(to.width, 0);
    ir::WideInt unknown(to.width, 0);
    Taint taint = Taint::None;
    for (unsigned at = first; at < end; at += from.width - at % from.width) {
      const Operand piece{source + from.cell_of(at / from.width), from.width};
      const auto placed = [&](const ir::WideInt& value) {
        return value.lshr(at % from.width).zext(to.width).shl(at - first);
      };
      bits = bits | placed(piece.bits());
      unknown = unknown | placed(piece.unknown());
      taint = std::max(taint, piece.taint());
    }
    assign(target + to.cell_of(lane), bits, unknown, taint);
  }
}

void read_lanes(const Byte* bytes, Shape shape, Cell* cells) {
  if (has_byte_lanes(shape)) {
    for (unsigned lane = 0; lane < shape.lanes; ++lane)
      read_scalar(bytes + lane * shape.width / 8, shape.width, cells + shape.cell_of(lane));
    return;
  }
  std::vector<Cell> packed(bytes_of(shape).lanes);
  for (unsigned index = 0; index < packed.size(); ++index)
    read_scalar(bytes + index, bits_in_byte(shape, index), &packed[index]);
  regroup(packed.data(), bytes_of(shape), cells, shape);
}

void write_lanes(Byte* bytes, Shape shape, const Cell* cells) {
  if (has_byte_lanes(shape)) {
    for (unsigned lane = 0; lane < shape.lanes; ++lane)
      write_scalar(bytes + lane * shape.width / 8, shape.width, cells + shape.cell_of(lane));
    return;
  }
  std::vector<Cell> packed(bytes_of(shape).lanes);
  regroup(cells, shape, packed.data(), bytes_of(shape));
  for (unsigned index = 0; index < packed.size(); ++index) {
    // Memory has one taint for a byte, and the other lanes in it need not be poison.
    packed[index].taint = std::min(packed[index].taint, Taint::MaybePoison);
    write_scalar(bytes + index, bits_in_byte(shape, index), &packed[index]);
  }
}

}  // namespace lockstep::oracle::interpreter
