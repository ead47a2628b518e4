#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/machine.hpp"

// What attributes and metadata promise about a value. A broken promise makes it poison, and noundef makes that
// undefined.

namespace lockstep::oracle::interpreter {
namespace {

/// `is_known` says whether `holds` is so under every choice.
void poison_unless(Cell* value, unsigned width, bool holds, bool is_known) {
  spoil(value, width, !is_known ? Taint::MaybePoison : holds ? Taint::None : Taint::Poison);
}

void require_nonnull(Cell* pointer) {
  if (pointer->object == 0)
    poison_unless(pointer, 64, pointer->bits != 0, pointer->unknown == 0 || (pointer->bits & ~pointer->unknown) != 0);
}

void require_aligned(Cell* pointer, uint64_t alignment) {
  poison_unless(pointer, 64, (pointer->bits & (alignment - 1)) == 0, (pointer->unknown & (alignment - 1)) == 0);
}

/// `bounds` are pairs of low and high, each a half-open range that may wrap.
void require_in_ranges(const ir::Module& module, Cell* value, unsigned width, std::span<const ir::ConstantId> bounds) {
  const Operand operand{value, width};
  bool is_inside = false;
  for (size_t at = 0; at + 1 < bounds.size(); at += 2) {
    const ir::WideInt low = module.bits(bounds[at]).zext(width);
    is_inside |= (operand.bits() - low).ult(module.bits(bounds[at + 1]).zext(width) - low);
  }
  poison_unless(value, width, is_inside, value->taint == Taint::None);
}

}  // namespace

void Machine::require_defined(const Cell* value, ir::TypeId type) {
  for (const Cell& each : std::span(value, image_.cell_count(type))) {
    if (each.taint >= Taint::Undef) depend_on(each.taint, "a noundef value");
  }
}

void Machine::constrain(Cell* value, ir::TypeId type, ir::AttributesId id) {
  if (id == ir::no_attributes || type == ir::type::void_type) return;
  const ir::Attributes& attributes = module_[id];
  for (const Part& part : image_.parts(type)) {
    Cell* scalar = value + part.cell;
    if (attributes.has(ir::Attribute::NonNull)) require_nonnull(scalar);
    if (attributes.alignment != 0 && !attributes.byval) require_aligned(scalar, attributes.alignment);
    if (attributes.range_low)
      require_in_ranges(module_, scalar, part.width, std::array{attributes.range_low, attributes.range_high});
    if (part.is_float) exclude_classes(scalar, part.width, attributes.excluded_classes);
  }
  if (attributes.has(ir::Attribute::NoUndef)) require_defined(value, type);
  if (attributes.dereferenceable != 0) find_accessed(*value, attributes.dereferenceable, 1, "dereferenceable use");
}

void Machine::constrain_loaded() {
  const Slot& slot = step_->result;
  const auto attached = [&](std::string_view kind) {
    const ir::MetadataId node = module_.attachment(instruction().attachments, kind);
    return node ? &module_.metadata[node] : nullptr;
  };
  if (const ir::MetadataNode* range = attached("range");
      range && module_.types.is_integer(module_.types.lane(slot.type))) {
    for (const Part& part : image_.parts(slot.type))
      require_in_ranges(module_, result() + part.cell, part.width, range->integers);
  }
  if (slot.type == ir::type::ptr) {
    if (attached("nonnull") != nullptr) require_nonnull(result());
    const ir::MetadataNode* align = attached("align");
    if (align != nullptr && !align->integers.empty()) require_aligned(result(), module_[align->integers[0]].bits);
  }
  if (attached("noundef") != nullptr) require_defined(result(), slot.type);
}

}  // namespace lockstep::oracle::interpreter
