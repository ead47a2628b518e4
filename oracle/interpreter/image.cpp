#include "oracle/interpreter/image.hpp"

#include "oracle/interpreter/pointers.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::ConstantKind;

constexpr uint64_t code_alignment = 4;
constexpr uint64_t margin = uint64_t{1} << 24;
constexpr Byte unspecified_byte{.taint = Taint::Choice};

using ScalarCells = std::array<Cell, cell_count(ir::max_integer_width)>;

}  // namespace

Image::Image(const ir::Module& module, const IdVector<ir::GlobalId, uint64_t>& addresses, Memory& memory)
    : module_(module),
      memory_(memory),
      objects_(module.globals.size()),
      members_(module.types.ids().size()),
      parts_(members_.size()) {
  const auto placed_at = [&](ir::GlobalId id) { return id.index < addresses.size() ? addresses[id] : 0; };
  // The others go just after the placed ones, so that a 32-bit difference reaches any.
  uint64_t free_address = margin;
  for (const ir::GlobalId id : module.globals.ids()) {
    free_address = std::max(free_address, placed_at(id) + module.types.size(module[id].type) + margin);
  }
  for (const ir::GlobalId id : module.globals.ids()) add_global(id, placed_at(id), free_address);
  for (const ir::ConstantId id : module.constants.ids()) {
    if (module[id].kind != ConstantKind::BlockAddress) continue;
    labels_.resize(module.constants.size());
    Object label{.kind = Object::Kind::Label,
                 .alignment = code_alignment,
                 .owner = module[id].global(),
                 .block = module[id].block()};
    labels_[id] = memory.add_static(std::move(label), free_address).provenance;
  }
  for (const ir::GlobalId id : module.globals.ids()) fill(id);
}

void Image::add_global(ir::GlobalId id, uint64_t address, uint64_t& free_address) {
  const ir::Global& global = module_[id];
  if (global.kind == ir::GlobalKind::Alias || (global.linkage == ir::Linkage::ExternWeak && address == 0)) return;
  const uint64_t natural =
      global.function ? code_alignment : std::max<uint64_t>(module_.types.alignment(global.type), 1);
  Object object{.kind = global.function      ? Object::Kind::Function
                        : global.is_constant ? Object::Kind::Constant
                                             : Object::Kind::Variable,
                .is_placed = address != 0,
                .is_mergeable = global.is_constant && global.unnamed_address != ir::UnnamedAddress::No,
                .address = address,
                .size = module_.types.size(global.type),
                .alignment = global.alignment != 0 ? global.alignment : natural,
                .owner = id};
  objects_[id] = memory_.add_static(std::move(object), free_address).provenance;
}

void Image::fill(ir::GlobalId id) {
  const ir::Global& global = module_[id];
  Object* object = memory_.find(objects_[id]);
  if (object == nullptr || object->bytes.empty()) return;
  if (global.initializer && !global.is_externally_initialized) {
    write(global.initializer, object->bytes.data());
  } else if (global.type == ir::type::ptr && (global.name == "stdout" || global.name == "stderr")) {
    const Cell stream{.bits = global.name == "stdout" ? standard_output : standard_error};
    write_scalar(object->bytes.data(), 64, &stream);
  } else {
    std::ranges::fill(object->bytes, unspecified_byte);
  }
}

void Image::write(ir::ConstantId id, Byte* bytes) {
  const ir::Types& types = module_.types;
  const ir::Constant& constant = module_[id];
  const uint64_t size = types.store_size(constant.type);
  switch (constant.kind) {
    case ConstantKind::Zero: std::fill_n(bytes, size, known_byte(0)); break;
    case ConstantKind::Undef: break;
    case ConstantKind::Poison: std::fill_n(bytes, size, Byte{.taint = Taint::Poison}); break;
    case ConstantKind::Bytes: std::ranges::transform(module_.constants.bytes(id), bytes, known_byte); break;
    case ConstantKind::Aggregate:
      if (!types.is_vector(constant.type)) {
        for (uint64_t index = 0; index < constant.count; ++index)
          write(module_.constants.elements(id)[index], bytes + types.offset(constant.type, index));
        break;
      }
      [[fallthrough]];
    default: {
      std::vector<Cell> cells(cell_count(constant.type));
      evaluate(id, cells.data());
      write_lanes(bytes, shape_of(types, constant.type), cells.data());
    }
  }
}

std::span<const Member> Image::members(ir::TypeId type) {
  std::vector<Member>& list = members_[type];
  if (list.empty()) {
    std::vector<ir::Scalar> scalars;
    module_.types.append_scalars(type, scalars);
    uint32_t cell = 0;
    for (const ir::Scalar& scalar : scalars) {
      const Shape shape = shape_of(module_.types, scalar.type);
      list.push_back({scalar.offset, cell, shape, scalar.type});
      // Past this no frame can hold the value, and the sum must not wrap.
      cell = std::min<size_t>(cell + shape.cell_of(shape.lanes), max_frame_cells);
    }
  }
  return list;
}

std::span<const Part> Image::parts(ir::TypeId type) {
  std::vector<Part>& list = parts_[type];
  if (list.empty()) {
    for (const Member& member : members(type)) {
      const bool is_float = module_.types.is_float(module_.types.lane(member.type));
      for (unsigned lane = 0; lane < member.shape.lanes; ++lane)
        list.push_back({static_cast<uint32_t>(member.cell + member.shape.cell_of(lane)), member.shape.width, is_float});
    }
  }
  return list;
}

uint32_t Image::cell_count(ir::TypeId type) {
  if (!module_.types.is_aggregate(type)) {
    const Shape shape = shape_of(module_.types, type);
    return shape.cell_of(shape.lanes);
  }
  const std::span<const Member> list = members(type);
  return list.empty() ? 0 : list.back().cell + cell_count(list.back().type);
}

Cell Image::address_of(const ir::Constant& constant) {
  ir::GlobalId global = constant.global();
  uint64_t offset = constant.bits;
  for (; module_[global].kind == ir::GlobalKind::Alias; global = module_[module_[global].initializer].global()) {
    offset += module_[module_[global].initializer].bits;
  }
  const Object* object = memory_.find(objects_[global]);
  return object != nullptr ? object->pointer(offset) : Cell{.bits = offset};
}

void Image::evaluate(ir::ConstantId id, Cell* cells) {
  const ir::Constant& constant = module_[id];
  switch (constant.kind) {
    case ConstantKind::Integer:
    case ConstantKind::Float:
      for (uint32_t index = 0; index < cell_count(constant.type); ++index)
        cells[index] = {.bits = module_.constants.word(id, index)};
      break;
    case ConstantKind::Aggregate:
      for (const ir::ConstantId element : module_.constants.elements(id)) {
        evaluate(element, cells);
        cells += cell_count(module_[element].type);
      }
      break;
    case ConstantKind::Bytes:
      for (const char byte : module_.constants.bytes(id)) *cells++ = {.bits = static_cast<uint8_t>(byte)};
      break;
    case ConstantKind::Address: *cells = address_of(constant); break;
    case ConstantKind::BlockAddress: *cells = memory_.find(labels_[id])->pointer(); break;
    case ConstantKind::Expression: evaluate_expression(id, cells); break;
    default:
      std::fill_n(cells, cell_count(constant.type), Cell());
      if (constant.kind != ConstantKind::Undef && constant.kind != ConstantKind::Poison) break;
      for (const Part& part : parts(constant.type)) {
        spoil(cells + part.cell, part.width, constant.kind == ConstantKind::Undef ? Taint::Undef : Taint::Poison);
      }
  }
}

/// The verifier lets only sums and casts into an initialiser.
void Image::evaluate_expression(ir::ConstantId id, Cell* cells) {
  const ir::Constant& constant = module_[id];
  const std::span<const ir::ConstantId> operands = module_.constants.elements(id);
  std::array<ScalarCells, 2> values;
  const auto operand = [&](ir::ConstantId part, ScalarCells& value) {
    evaluate(part, value.data());
    return Operand{value.data(), module_.types.width(module_[part].type)};
  };
  const Operand left = operand(operands[0], values[0]);
  const Operand right = operands.size() > 1 ? operand(operands[1], values[1]) : left;
  evaluate_with_provenance(memory_,
                           {.opcode = constant.opcode == ir::Opcode::GetElementPtr ? ir::Opcode::Add : constant.opcode,
                            .width = module_.types.width(constant.type),
                            .result = cells,
                            .operands = {left, right, right}});
}

}  // namespace lockstep::oracle::interpreter
