#include "backend/ir/text/value_printer.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "backend/ir/names.hpp"
#include "backend/ir/text/float_text.hpp"
#include "backend/ir/text/keywords.hpp"

namespace lockstep::ir {

ValuePrinter::ValuePrinter(const Module& module, Dialect dialect, std::string_view suffix)
    : module_(module),
      dialect_(dialect),
      has_groups_(suffix.empty()),
      types_(module.types.ids().size()),
      global_names_(module.globals.size()),
      was_mentioned_(module.globals.size()),
      addressed_block_names_(module.globals.size()) {
  // Numbers must rise through the file, where the functions come last.
  size_t next_number = 0;
  for (const bool functions : {false, true}) {
    for (const GlobalId id : module.globals.ids()) {
      if ((module[id].kind == GlobalKind::Function) != functions) continue;
      std::string name = module[id].name;
      if (module.is_defined(id)) name += suffix;
      if (functions && module[module[id].function].intrinsic != Intrinsic::None) {
        name = dialect.intrinsic_name(module[module[id].function].intrinsic, std::move(name));
      }
      global_names_[id] = spell_name("@", is_numbered(name) ? std::to_string(next_number++) : name);
    }
  }
}

const std::string& ValuePrinter::type(TypeId id) {
  if (types_[id].empty()) types_[id] = dialect_.type_name(module_.types.to_string(id));
  return types_[id];
}

const std::string& ValuePrinter::mention(GlobalId id) {
  was_mentioned_[id] = true;
  return global_names_[id];
}

ValuePrinter::Locals ValuePrinter::name_locals(const Function& function) const {
  Locals locals;
  locals.blocks.resize(function.blocks.size());
  locals.instructions.resize(function.instructions.size());
  std::unordered_set<std::string_view> taken;
  size_t next_number = 0;
  const auto name = [&](Text own) {
    const std::string_view text = module_.text(own);
    const bool is_reserved = is_numbered(text) || (dialect_.typed_pointers && text.starts_with(cast_prefix));
    return !text.empty() && !is_reserved && taken.insert(text).second ? spell_name("%", text)
                                                                      : "%" + std::to_string(next_number++);
  };
  for (const Parameter& parameter : function.parameters) locals.parameters.push_back(name(parameter.name));
  for (const BlockId block : function.layout) {
    // A later function can take the address of a block only by name.
    const bool needs_name =
        function[block].name.size == 0 && module_.constants.find_block_address(function.global, block);
    locals.blocks[block] = needs_name ? fmt::format("%.addressed.{}", block.index) : name(function[block].name);
    for (const InstructionId id : function[block].instructions) {
      if (function[id].type == type::void_type) continue;
      locals.instructions[id] =
          name(id.index < function.instruction_names.size() ? function.instruction_names[id] : Text());
    }
  }
  return locals;
}

void ValuePrinter::typed_constant(std::string& out, ConstantId id) {
  out.append(type(module_[id].type)) += ' ';
  constant(out, id);
}

void ValuePrinter::constant(std::string& out, ConstantId id) {
  const Constant& value = module_[id];
  switch (value.kind) {
    case ConstantKind::Integer:
      out += value.type != type::i1 ? module_.bits(id).to_signed_string() : value.bits != 0 ? "true" : "false";
      break;
    case ConstantKind::Float: out += print_float(value.type, module_.bits(id)); break;
    case ConstantKind::Zero: out += value.type == type::ptr ? "null" : "zeroinitializer"; break;
    case ConstantKind::Undef: out += "undef"; break;
    case ConstantKind::Poison: out += "poison"; break;
    case ConstantKind::Aggregate: aggregate(out, id); break;
    case ConstantKind::Bytes: out += "c" + quote(module_.constants.bytes(id)); break;
    case ConstantKind::Address: address(out, value); break;
    case ConstantKind::BlockAddress: {
      IdVector<BlockId, std::string>& names = addressed_block_names_[value.global()];
      if (names.empty()) names = name_locals(module_[module_[value.global()].function]).blocks;
      out += fmt::format("blockaddress({}, {})", global_name(value.global()), names[value.block()]);
      break;
    }
    case ConstantKind::Expression: expression(out, id); break;
    case ConstantKind::InlineAssembly:
      out += fmt::format("asm {}\"\", {}", value.has_side_effects ? "sideeffect " : "",
                         quote(module_.constants.bytes(id)));
      break;
    case ConstantKind::Metadata: out += fmt::format("!{}", module_.metadata[value.metadata()].number); break;
  }
}

void ValuePrinter::address(std::string& out, const Constant& value) {
  std::string base = mention(value.global());
  if (dialect_.typed_pointers) base = fmt::format("bitcast ({}* {} to i8*)", type(module_[value.global()].type), base);
  out += value.offset() == 0 ? base
                             : fmt::format("getelementptr (i8, {} {}, i64 {})", type(type::ptr), base, value.offset());
}

void ValuePrinter::aggregate(std::string& out, ConstantId id) {
  const Types& types = module_.types;
  const TypeId type = module_[id].type;
  const bool is_array = types.kind(type) == TypeKind::Array;
  out += is_array ? "[" : types.is_vector(type) ? "<" : types.is_packed(type) ? "<{ " : "{ ";
  std::string_view separator;
  for (const ConstantId element : module_.constants.elements(id)) {
    out += std::exchange(separator, ", ");
    typed_constant(out, element);
  }
  out += is_array ? "]" : types.is_vector(type) ? ">" : types.is_packed(type) ? " }>" : " }";
}

void ValuePrinter::expression(std::string& out, ConstantId id) {
  const Constant& value = module_[id];
  out += keyword(value.opcode);
  std::string_view separator = value.opcode == Opcode::GetElementPtr ? " (i8, " : " (";
  for (const ConstantId operand : module_.constants.elements(id)) {
    out += std::exchange(separator, ", ");
    typed_constant(out, operand);
  }
  if (is_cast(value.opcode)) out += " to " + type(value.type);
  out += ')';
}

void ValuePrinter::attributes(std::string& out, AttributesId id) {
  if (id == no_attributes) return;
  const Attributes& set = module_[id];
  for (size_t index = 0; index < attribute_keywords.size(); ++index) {
    if (set.has(static_cast<Attribute>(index))) out.append(" ").append(attribute_keywords[index]);
  }
  if (dialect_.version >= Dialect::newest) out += set.others;
  // With typed pointers it must name what the pointer points at. The convention does not depend on that.
  if (set.sret) out += fmt::format(" sret({})", type(dialect_.typed_pointers ? type::i8 : set.sret));
  if (set.byval) out += fmt::format(" byval({})", type(set.byval));
  if (set.alignment != 0) out += fmt::format(" align {}", set.alignment);
  if (set.stack_alignment != 0) out += fmt::format(" alignstack({})", set.stack_alignment);
  if (set.dereferenceable != 0) out += fmt::format(" dereferenceable({})", set.dereferenceable);
  if (dialect_.version < Dialect::newest) return;
  if (set.range_low) {
    out += fmt::format(" range({} {}, {})", type(module_[set.range_low].type),
                       module_.bits(set.range_low).to_signed_string(), module_.bits(set.range_high).to_signed_string());
  }
  std::string_view separator = " nofpclass(";
  uint32_t classes = set.excluded_classes;
  for (const auto& [word, mask] : float_class_keywords) {
    if ((classes & mask) != mask) continue;
    out.append(std::exchange(separator, " ")).append(word);
    classes &= ~mask;
  }
  if (set.excluded_classes != 0) out += ')';
}

void ValuePrinter::group_reference(std::string& out, AttributesId id) {
  // Alignments are spelled differently inside a group.
  const bool is_in_place = !has_groups_ || dialect_.version < Dialect::newest;
  if (id == no_attributes || is_in_place || module_[id].stack_alignment != 0 || module_[id].alignment != 0) {
    attributes(out, id);
    return;
  }
  if (id.index >= group_numbers_.size()) group_numbers_.resize(id.index + 1);
  if (group_numbers_[id] == 0) {
    groups_.push_back(id);
    group_numbers_[id] = groups_.size();
  }
  out += fmt::format(" #{}", group_numbers_[id] - 1);
}

void ValuePrinter::groups(std::string& out) {
  if (!groups_.empty()) out += '\n';
  for (size_t number = 0; number < groups_.size(); ++number) {
    out += fmt::format("attributes #{} = {{", number);
    attributes(out, groups_[number]);
    out += " }\n";
  }
}

void ValuePrinter::attachments(std::string& out, AttachmentsId id, std::string_view separator) const {
  if (dialect_.version < Dialect::newest) return;
  for (const Attachment& attachment : module_.attachments(id)) {
    out +=
        fmt::format("{} !{} !{}", separator, module_.text(attachment.kind), module_.metadata[attachment.node].number);
  }
}

}  // namespace lockstep::ir
