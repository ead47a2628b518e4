#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/body_reader.hpp"

namespace lockstep::ir {
namespace {

bool is_lifetime_marker(Intrinsic intrinsic) {
  return intrinsic == Intrinsic::LifetimeStart || intrinsic == Intrinsic::LifetimeEnd;
}

/// These calls speak to a debugger or an analyser, and do nothing.
bool serves_only_tools(std::string_view name) {
  return name.starts_with("llvm.dbg.") || name == "llvm.fake.use" || name.starts_with("llvm.var.annotation");
}

/// The alloca that a pointer is the start of, or false.
InstructionId underlying_alloca(const Module& module, const Function& function, Value pointer) {
  for (unsigned steps = 0; steps < max_nesting && pointer.instruction(); ++steps) {
    const InstructionId id = pointer.instruction();
    if (function[id].opcode == Opcode::Alloca) return id;
    const std::span<const Value> operands = function.operands(id);
    const auto is_zero = [&](Value index) { return module.signed_value(index) == 0; };
    if (function[id].opcode != Opcode::GetElementPtr || !std::ranges::all_of(operands.subspan(1), is_zero)) break;
    pointer = operands[0];
  }
  return {};
}

}  // namespace

bool BodyReader::read_call(TailKind tail) {
  instruction_.flags = reader_.read_flags(Opcode::Call);
  signature_.tail = tail;
  signature_.convention = reader_.read_convention();
  signature_.result = reader_.read_attributes();
  reader_.skip_address_space();
  const TypeId written = reader_.read_type();
  const Token callee = lexer_.token();
  const bool is_intrinsic = callee.kind == TokenKind::Global && callee.text.starts_with("llvm.");
  if (is_intrinsic) {
    lexer_.advance();
    if (serves_only_tools(callee.text)) {
      lexer_.skip_parentheses();
      reader_.read_attributes();
      return false;
    }
    instruction_.modifier = static_cast<uint8_t>(find_intrinsic(callee.text));
    if (instruction_.intrinsic() == Intrinsic::None) {
      lexer_.fail(callee.position, fmt::format("the intrinsic '{}' is not supported", callee.text));
    }
    operands_.emplace_back();
  } else {
    operands_.push_back(lexer_.accept("asm") ? read_inline_assembly() : read_value(type::ptr));
  }
  read_arguments();
  signature_.function = reader_.read_attributes();
  if (lexer_.is('[')) skip_operand_bundles();

  const bool is_whole_type = module_.types.kind(written) == TypeKind::Function;
  instruction_.type = is_whole_type ? module_.types.result(written) : written;
  signature_.type =
      is_whole_type && !is_intrinsic ? written : module_.types.function(instruction_.type, argument_types_);
  if (is_intrinsic) resolve_intrinsic(callee);
  instruction_.detail = module_.intern(signature_).index;
  return true;
}

Value BodyReader::read_inline_assembly() {
  const bool has_side_effects = lexer_.accept("sideeffect");
  lexer_.accept("alignstack");
  lexer_.accept("inteldialect");
  reader_.read_empty_assembly();
  lexer_.expect(',');
  return module_.constants.inline_assembly(lexer_.expect_string(), has_side_effects);
}

void BodyReader::read_arguments() {
  argument_types_.clear();
  signature_.parameters.clear();
  lexer_.expect('(');
  while (!lexer_.accept(')')) {
    if (!argument_types_.empty() && !lexer_.accept(',')) lexer_.fail_expecting("',' or ')'");
    if (lexer_.is("...")) reader_.refuse("forwarding variable arguments is");
    const TypeId type = lexer_.accept("metadata") ? type::metadata : reader_.read_sized_type();
    argument_types_.push_back(type);
    signature_.parameters.push_back(reader_.read_attributes());
    operands_.push_back(type == type::metadata ? module_.constants.metadata(reader_.read_metadata_node())
                                               : read_value(type));
  }
}

/// Those of llvm.assume only state facts, which can be forgotten.
void BodyReader::skip_operand_bundles() {
  if (instruction_.intrinsic() != Intrinsic::Assume) reader_.refuse("operand bundles are");
  lexer_.expect('[');
  do {
    lexer_.expect_string();
    lexer_.skip_parentheses();
  } while (lexer_.accept(','));
  lexer_.expect(']');
}

void BodyReader::resolve_intrinsic(const Token& name) {
  const Intrinsic intrinsic = instruction_.intrinsic();
  has_lifetime_markers_ |= is_lifetime_marker(intrinsic);
  // Before LLVM 22, a lifetime marker took a size first.
  if (is_lifetime_marker(intrinsic) && argument_types_.size() == 2) {
    operands_.erase(operands_.begin() + 1);
    signature_.parameters.erase(signature_.parameters.begin());
    signature_.type = module_.types.function(instruction_.type, std::span(argument_types_).subspan(1));
  }
  const GlobalId callee = module_.declare_intrinsic(intrinsic, signature_.type);
  if (!callee) {
    lexer_.fail(name.position,
                fmt::format("'{}' cannot have the type '{}'", name.text, module_.types.to_string(signature_.type)));
  }
  operands_[0] = module_.constants.address(callee);
}

/// Older IR may mark any pointer. If one cannot be traced to its alloca, the other markers no longer tell the whole
/// story, so all of them go.
void BodyReader::resolve_lifetime_markers() {
  const auto is_marker = [&](InstructionId id) { return is_lifetime_marker(function_[id].intrinsic()); };
  bool are_all_known = true;
  for (const InstructionId id : function_.instructions.ids()) {
    if (!is_marker(id)) continue;
    Value& pointer = function_.operands(id)[1];
    pointer = underlying_alloca(module_, function_, pointer);
    if (!pointer) are_all_known = false;
  }
  if (are_all_known) return;
  for (Block& block : function_.blocks) std::erase_if(block.instructions, is_marker);
}

}  // namespace lockstep::ir
