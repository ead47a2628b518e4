#include "backend/ir/module.hpp"

#include "backend/ir/names.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/source.hpp"

namespace lockstep::ir {
namespace {

uint64_t hash_text(std::string_view text) { return std::hash<std::string_view>()(text); }

template <typename IdType, typename Row>
IdType intern_row(IdVector<IdType, Row>& rows, HashIndex<IdType>& index, uint64_t hash, const Row& row) {
  IdType id = index.find(hash, [&](IdType at) { return rows[at] == row; });
  if (!id) {
    id = rows.add(row);
    index.insert(hash, id);
  }
  return id;
}

}  // namespace

std::string_view Attributes::string_value(std::string_view key) const {
  const std::string opening = " " + quote(key) + "=\"";
  const size_t found = others.find(opening);
  if (found == std::string::npos) return {};
  const std::string_view rest = std::string_view(others).substr(found + opening.size());
  return rest.substr(0, rest.find('"'));
}

std::span<const Attachment> Module::attachments(AttachmentsId id) const {
  if (!id) return {};
  size_t count = 0;
  while (attachments_[id.index + count].node) ++count;
  return {attachments_.data() + id.index, count};
}

MetadataId Module::attachment(AttachmentsId id, std::string_view kind) const {
  for (const Attachment& entry : attachments(id)) {
    if (text(entry.kind) == kind) return entry.node;
  }
  return {};
}

GlobalId Module::find_global(std::string_view name) const {
  return global_index_.find(hash_text(name), [&](GlobalId id) { return globals[id].name == name; });
}

FunctionId Module::find_function(std::string_view name) const {
  const GlobalId id = find_global(name);
  return id ? globals[id].function : FunctionId();
}

bool Module::is_defined(GlobalId id) const {
  const Global& global = globals[id];
  return global.function ? !functions[global.function].is_declaration() : static_cast<bool>(global.initializer);
}

GlobalId Module::global_of(Value value) const {
  if (!value.constant()) return {};
  const Constant& constant = constants[value.constant()];
  return constant.kind == ConstantKind::Address && constant.offset() == 0 ? constant.global() : GlobalId();
}

WideInt Module::bits(ConstantId id) const {
  const Constant& constant = constants[id];
  if (constant.count == 0) return {types.width(constant.type), constant.bits};
  std::vector<uint64_t> words(constant.count + 1);
  for (size_t index = 0; index < words.size(); ++index) words[index] = constants.word(id, index);
  return {types.width(constant.type), words};
}

std::optional<int64_t> Module::signed_value(Value value) const {
  if (!value.constant()) return std::nullopt;
  const Constant& constant = constants[value.constant()];
  if (constant.kind != ConstantKind::Integer) return std::nullopt;
  return sign_extend(constant.bits, std::min(types.width(constant.type), 64U));
}

GlobalId Module::add_global(Global global) {
  global_index_.insert(hash_text(global.name), GlobalId(globals.size()));
  return globals.add(std::move(global));
}

FunctionId Module::add_function(std::string name, const Signature& signature) {
  return make_function(add_global({.name = std::move(name)}), signature);
}

FunctionId Module::add_function(std::string name, TypeId result, std::span<const TypeId> parameters) {
  return add_function(std::move(name), {.type = types.function(result, parameters)});
}

FunctionId Module::make_function(GlobalId global, const Signature& signature) {
  const TypeId type = signature.type;
  Function function{.global = global, .signature = intern(signature)};
  function.parameters.reserve(types.count(type));
  for (const TypeId parameter : types.members(type)) function.parameters.push_back({.type = parameter});
  globals[global].kind = GlobalKind::Function;
  globals[global].type = type;
  return globals[global].function = functions.add(std::move(function));
}

GlobalId Module::declare_intrinsic(Intrinsic intrinsic, TypeId function_type) {
  std::string name = mangled_name(types, intrinsic, function_type);
  if (name.empty()) return {};
  if (const GlobalId known = find_global(name)) return known;
  Function& function = functions[add_function(std::move(name), {.type = function_type})];
  function.intrinsic = intrinsic;
  return function.global;
}

AttributesId Module::intern(const Attributes& attributes) {
  if (attributes == attributes_[no_attributes]) return no_attributes;
  uint64_t hash = hash_combine(hash_text(attributes.others), attributes.bits);
  for (const uint64_t field :
       std::initializer_list<uint64_t>{attributes.dereferenceable, attributes.sret.index, attributes.byval.index,
                                       attributes.range_low.index, attributes.range_high.index}) {
    hash = hash_combine(hash, field);
  }
  return intern_row(attributes_, attributes_index_, hash, attributes);
}

SignatureId Module::intern(const Signature& signature) {
  uint64_t hash = hash_combine(hash_combine(signature.type.index, signature.function.index), signature.result.index);
  for (const AttributesId parameter : signature.parameters) hash = hash_combine(hash, parameter.index);
  return intern_row(signatures_, signature_index_, hash, signature);
}

Text Module::add_text(std::string_view text) {
  const Text piece{static_cast<uint32_t>(text_.size()), static_cast<uint32_t>(text.size())};
  text_ += text;
  return piece;
}

AttachmentsId Module::add_attachments(std::span<const Attachment> attachments) {
  if (attachments.empty()) return {};
  const AttachmentsId id(attachments_.size());
  attachments_.insert(attachments_.end(), attachments.begin(), attachments.end());
  attachments_.emplace_back();
  return id;
}

ConstantId Module::integer(TypeId type, int64_t value) {
  const unsigned width = types.width(type);
  if (width <= 64) return constants.number(ConstantKind::Integer, type, value & low_mask(width));
  return constants.number(ConstantKind::Integer, type, WideInt::from_signed(width, value));
}

ConstantId Module::number(TypeId type, const WideInt& bits) {
  return constants.number(types.is_float(type) ? ConstantKind::Float : ConstantKind::Integer, type,
                          bits.zext(types.width(type)));
}

ConstantId Module::zero(TypeId type) {
  return types.is_integer(type) || types.is_float(type) ? number(type, WideInt()) : constants.zero(type);
}

ConstantId Module::element(ConstantId aggregate, uint64_t index) {
  const TypeId type = types.member(constants[aggregate].type, index);
  switch (constants[aggregate].kind) {
    case ConstantKind::Aggregate: return constants.elements(aggregate)[index];
    case ConstantKind::Bytes: return integer(type, constants.bytes(aggregate)[index]);
    case ConstantKind::Undef: return constants.undef(type);
    case ConstantKind::Poison: return constants.poison(type);
    default: return zero(type);
  }
}

uint32_t Module::line(Position position) const {
  return source && position ? source->position(position.index).line : 0;
}

Diagnostic Module::diagnose(Position position, std::string message, Severity severity) const {
  if (source && position) return source->diagnose(position.index, std::move(message), severity);
  return {.severity = severity, .message = std::move(message)};
}

}  // namespace lockstep::ir
