#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/names.hpp"
#include "backend/ir/text/body_reader.hpp"
#include "backend/ir/text/expand_expressions.hpp"
#include "backend/ir/text/keywords.hpp"

namespace lockstep::ir {
namespace {

/// Larger numbers are looked up as names are, so that one of them cannot cost gigabytes.
constexpr uint32_t max_dense_number = 1 << 22;

constexpr size_t usual_block_size = 8;

LocalNames::Entry& entry_at(std::vector<LocalNames::Entry>& entries, size_t index, GlobalId function) {
  if (index >= entries.size()) entries.resize(index + 1);
  if (entries[index].function != function) entries[index] = {.function = function};
  return entries[index];
}

}  // namespace

LocalNames::Entry& LocalNames::find(GlobalId function, uint32_t number) {
  if (number < max_dense_number) return entry_at(numbered_, number, function);
  return entry_at(named_, spellings_.intern(std::to_string(number)).index, function);
}

LocalNames::Entry& LocalNames::find(GlobalId function, const Token& name) {
  if (const std::optional<uint32_t> number = number_of(name)) return find(function, *number);
  const Name spelling = name.is_quoted ? spellings_.intern(Lexer::decode(name)) : spellings_.intern(name.text);
  return entry_at(named_, spelling.index, function);
}

BodyReader::BodyReader(Reader& reader, FunctionId id)
    : reader_(reader), lexer_(reader.lexer), module_(reader.module), id_(id), function_(module_[id]) {
  function_.instructions = std::move(reader.spare_instructions);
  function_.operand_pool = std::move(reader.spare_operands);
  function_.instructions.clear();
  function_.operand_pool.clear();
}

void BodyReader::read(std::span<const Token> parameter_names) {
  reader_.body = this;
  for (uint32_t number = 0; number < parameter_names.size(); ++number) {
    define(parameter_names[number]).value = Value::argument(number);
    function_.parameters[number].name = keep_name(parameter_names[number]);
  }
  if (const auto addressed = reader_.addressed_blocks.find(global()); addressed != reader_.addressed_blocks.end()) {
    for (const Token& name : addressed->second.early_names) use_block(name);
  }
  lexer_.expect('{');
  do {
    read_block();
  } while (!lexer_.accept('}'));
  finish();
  reader_.body = nullptr;
}

void BodyReader::read_block() {
  const Token name = lexer_.is(TokenKind::Label) ? lexer_.take() : Token{.position = lexer_.position()};
  LocalNames::Entry& entry = define(name);
  if (!entry.value) entry.value = function_.blocks.add({});
  block_ = entry.value.block();
  if (!block_) lexer_.fail(name.position, "this is a block, but its name was used for a value");
  function_[block_].name = keep_name(name);
  function_[block_].position = name.position;
  function_.layout.push_back(block_);
  function_[block_].instructions.reserve(usual_block_size);
  do {
    while (skip_debug_record()) continue;
    if (lexer_.is('}') || lexer_.is(TokenKind::Label))
      lexer_.fail("a block must end with a terminator, such as 'ret' or 'br'");
    read_statement();
  } while (!is_terminator(instruction_.opcode));
}

bool BodyReader::skip_debug_record() {
  if (!lexer_.is(TokenKind::Group) || !lexer_.token().text.starts_with("dbg_")) return false;
  lexer_.advance();
  lexer_.skip_parentheses();
  return true;
}

void BodyReader::read_statement() {
  Token name{.position = lexer_.position()};
  if (lexer_.is(TokenKind::Local)) {
    name = lexer_.take();
    lexer_.expect('=');
  }
  operands_.clear();
  attachments_.clear();
  const bool may_be_tail = lexer_.token().text.ends_with('l');
  const auto tail = may_be_tail ? reader_.accept_keyword<TailKind>(tail_keywords) : TailKind::None;
  if (tail != TailKind::None && !lexer_.is("call")) lexer_.fail_expecting("'call'");
  instruction_ = {.opcode = read_opcode(), .position = name.position};
  bool is_kept = true;
  if (instruction_.opcode == Opcode::Call) {
    is_kept = read_call(tail);
  } else {
    read_operands();
  }
  if (accept_comma()) lexer_.fail_expecting("metadata, such as !dbg");
  if (is_kept) place(name);
}

/// Takes a comma that more operands follow. Metadata comes last, so if that follows, it is read here.
bool BodyReader::accept_comma() {
  while (lexer_.accept(',')) {
    if (!lexer_.is(TokenKind::Metadata)) return true;
    attachments_.push_back(reader_.read_attachment());
  }
  return false;
}

/// A token without text stands for the next number.
LocalNames::Entry& BodyReader::define(const Token& name) {
  const std::optional<uint32_t> number = name.text.empty() ? next_number_ : LocalNames::number_of(name);
  LocalNames::Entry& entry = number ? reader_.locals.find(global(), *number) : reader_.locals.find(global(), name);
  if (entry.definition) lexer_.fail_redefined(name, entry.definition);
  if (number) next_number_ = std::max(next_number_, *number + 1);
  entry.definition = name.position;
  return entry;
}

Text BodyReader::keep_name(const Token& name) {
  if (name.is_quoted) return module_.add_text(Lexer::decode(name));
  return name.text.empty() || is_digit(name.text[0]) ? Text() : module_.add_text(name.text);
}

void BodyReader::place(const Token& name) {
  instruction_.attachments = module_.add_attachments(attachments_);
  if (instruction_.type == type::void_type) {
    if (!name.text.empty()) lexer_.fail(name.position, "this instruction has no result to name");
    function_[block_].instructions.push_back(function_.create(instruction_, operands_));
    return;
  }
  LocalNames::Entry& entry = define(name);
  if (instruction_.opcode == Opcode::Bitcast && instruction_.type == type::ptr &&
      module_.type_of(function_, operands_[0]) == type::ptr) {
    if (!entry.value) {
      entry.value = operands_[0];
      return;
    }
    // Earlier instructions hold its id already, so it has to be something.
    instruction_.opcode = Opcode::GetElementPtr;
    instruction_.detail = type::i8.index;
  }
  if (!entry.value) entry.value = function_.instructions.add(instruction_);
  const TypeId used_as = module_.type_of(function_, entry.value);
  if (used_as != instruction_.type) {
    lexer_.fail(name.position,
                fmt::format("this has type '{}', but an earlier line uses it as '{}'",
                            module_.types.to_string(instruction_.type), module_.types.to_string(used_as)));
  }
  const InstructionId id = entry.value.instruction();
  function_[id] = instruction_;
  function_.set_operands(id, operands_);
  function_[block_].instructions.push_back(id);
  if (const Text text = keep_name(name); text.size != 0) {
    function_.instruction_names.resize(function_.instructions.size());
    function_.instruction_names[id] = text;
  }
}

Value BodyReader::read_value(TypeId type) {
  if (!lexer_.is(TokenKind::Local)) {
    const ConstantId constant = reader_.read_constant(type);
    has_expressions_ |= !module_.constants.elements(constant).empty();
    return constant;
  }
  const Token& name = lexer_.token();
  LocalNames::Entry& entry = reader_.locals.find(global(), name);
  if (!entry.value) {
    entry.value = function_.instructions.add({.type = type});
    early_uses_.push_back(name);
  }
  const Value value = entry.value;
  if (const TypeId actual = module_.type_of(function_, value); actual != type) {
    lexer_.fail(fmt::format("'%{}' has type '{}', not '{}'", name.text, module_.types.to_string(actual),
                            module_.types.to_string(type)));
  }
  lexer_.advance();
  return value;
}

BlockId BodyReader::use_block(const Token& name) {
  LocalNames::Entry& entry = reader_.locals.find(global(), name);
  if (!entry.value) {
    entry.value = function_.blocks.add({});
    early_uses_.push_back(name);
  }
  if (!entry.value.block()) lexer_.fail(name.position, fmt::format("'%{}' is not a block", name.text));
  return entry.value.block();
}

/// Reads a type and a value, and gives the type.
TypeId BodyReader::read_operand() {
  const TypeId type = reader_.read_sized_type();
  operands_.push_back(read_value(type));
  return type;
}

void BodyReader::read_block_operand() {
  lexer_.expect("label");
  operands_.emplace_back(use_block(lexer_.expect(TokenKind::Local, "a block, such as %exit")));
}

void BodyReader::finish() {
  for (const Token& name : early_uses_) {
    if (!reader_.locals.find(global(), name).definition) {
      lexer_.fail(name.position,
                  fmt::format("'%{}' is never defined in '{}'", name.text, spell_name("@", module_.name(function_))));
    }
  }
  if (has_lifetime_markers_) resolve_lifetime_markers();
  if (has_expressions_) expand_expressions(module_, function_);
  reader_.spare_instructions = std::move(function_.instructions);
  reader_.spare_operands = std::move(function_.operand_pool);
  function_.instructions = reader_.spare_instructions;
  function_.operand_pool = reader_.spare_operands;
  module_[id_] = std::move(function_);
}

}  // namespace lockstep::ir
