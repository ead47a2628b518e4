#include "oracle/interpreter/varargs.hpp"

// clang reads variable arguments straight from the va_list, so the interpreter lays them out as AAPCS64 does (section
// 6.8.2, and the appendix on variable argument lists).

namespace lockstep::oracle::interpreter {
namespace {

constexpr uint64_t register_count = 8;
constexpr uint64_t stack_alignment = 16;
constexpr uint64_t stack_slot = 8;

/// One of the two banks of argument registers, and where a va_list describes it.
struct Bank {
  uint64_t register_size;
  uint64_t top_field;
  uint64_t offset_field;
};
constexpr std::array<Bank, 2> banks = {{{8, 8, 24}, {16, 16, 28}}};

/// The bytes of the two banks and of the stack, as a call leaves them.
class ArgumentAreas {
 public:
  std::array<std::vector<Byte>, 2> registers;
  std::vector<Byte> stack;

  /// A value that goes whole into consecutive registers or onto the stack: a scalar or a short vector, or an array of
  /// them.
  void add_block(const ir::Types& types, std::span<const Member> members, const Cell* cells, uint64_t size,
                 uint64_t alignment) {
    const bool is_float = types.is_float(members[0].type) || types.is_vector(members[0].type);
    const unsigned bits = members[0].shape.bits();
    if (types.is_vector(members[0].type) && bits != 64 && bits != 128)
      throw Stop{Outcome::Unsupported, "a variadic function is passed a vector of neither 64 nor 128 bits"};
    const uint64_t register_size = banks[is_float].register_size;
    std::vector<Byte>& bank = registers[is_float];
    const uint64_t stride = is_float ? register_size : align_up(divide_up(bits, 8), register_size);
    const uint64_t first = align_up(bank.size(), is_float ? register_size : std::min(alignment, stack_alignment));
    const bool fits = first + members.size() * stride <= register_count * register_size;
    bank.resize(fits ? first + members.size() * stride : register_count * register_size);
    const uint64_t slot = fits ? 0 : reserve_stack(size, alignment);
    for (size_t index = 0; index < members.size(); ++index) {
      const Member& member = members[index];
      write_lanes(fits ? &bank[first + index * stride] : &stack[slot + member.offset - members[0].offset], member.shape,
                  cells + member.cell);
    }
  }

  uint64_t reserve_stack(uint64_t size, uint64_t alignment) {
    const uint64_t slot = align_up(stack.size(), std::min(alignment, stack_alignment));
    stack.resize(slot + align_up(size, stack_slot));
    return slot;
  }
};

}  // namespace

Provenance Machine::save_variable_arguments(size_t named_count) {
  const ir::Types& types = module_.types;
  ArgumentAreas areas;
  std::array<uint64_t, 3> named_bytes{};
  for (size_t index = 0; index < arguments_.size(); ++index) {
    const auto [value, type] = arguments_[index];
    const ir::Attributes& attributes =
        module_[step_ != nullptr ? module_[instruction().signature()].parameter(index) : ir::no_attributes];
    const std::span<const Member> members = image_.members(type);
    if (attributes.byval) {
      const uint64_t size = types.size(attributes.byval);
      const Byte* bytes = readable(*value, size);
      const uint64_t slot =
          areas.reserve_stack(size, std::max(attributes.alignment, types.alignment(attributes.byval)));
      std::copy_n(bytes, size, areas.stack.data() + slot);
    } else if (types.kind(type) == ir::TypeKind::Array && !members.empty() &&
               !types.is_aggregate(types.element(type))) {
      areas.add_block(types, members, value, types.size(type),
                      std::max(types.alignment(type), attributes.stack_alignment));
    } else if (!attributes.sret) {
      for (const Member& member : members) {
        const uint64_t size = 8 * cell_count(member.shape.bits());
        areas.add_block(types, {&member, 1}, value, size, std::bit_ceil(size));
      }
    }
    if (index < named_count) named_bytes = {areas.registers[0].size(), areas.registers[1].size(), areas.stack.size()};
  }

  const auto save = [&](const std::vector<Byte>& bytes, uint64_t size) {
    Object& object = allocate_on_stack(size, stack_alignment);
    std::ranges::copy(bytes, object.bytes.begin());
    return object.pointer();
  };
  const Cell list = allocate_on_stack(va_list_size, stack_slot).pointer();
  store(list, 64, advance(save(areas.stack, areas.stack.size()), named_bytes[2]));
  for (size_t index = 0; index < banks.size(); ++index) {
    const uint64_t size = register_count * banks[index].register_size;
    store(advance(list, banks[index].top_field), 64, advance(save(areas.registers[index], size), size));
    store(advance(list, banks[index].offset_field), 32, make_cell(32, named_bytes[index] - size, 0, Taint::None));
  }
  return list.object;
}

Cell next_variable_argument(Machine& machine, const Cell& list, bool is_float, uint64_t size) {
  const Bank& bank = banks[is_float];
  const Cell offset_field = advance(list, bank.offset_field);
  const int64_t offset = sign_extend(machine.decide(machine.load(offset_field, 32), "a va_list"), 32);
  if (offset < 0) {
    machine.store(offset_field, 32, make_cell(32, offset + bank.register_size, 0, Taint::None));
    return advance(machine.load(advance(list, bank.top_field), 64), offset);
  }
  Cell slot = machine.load(list, 64);
  slot.bits = align_up(slot.bits, size);
  machine.store(list, 64, advance(slot, size));
  return slot;
}

}  // namespace lockstep::oracle::interpreter
