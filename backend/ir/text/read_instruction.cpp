#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/body_reader.hpp"
#include "backend/ir/text/keywords.hpp"
#include "backend/ir/typing.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::ir {
namespace {

constexpr Keywords<8> exception_keywords = {"invoke",   "landingpad", "resume",     "catchswitch",
                                            "catchpad", "catchret",   "cleanuppad", "cleanupret"};

template <typename Enum>
Enum read_enumerator(Lexer& lexer, Enum last, std::string_view description) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (lexer.accept(keyword(static_cast<Enum>(number)))) return static_cast<Enum>(number);
  }
  lexer.fail_expecting(description);
}

}  // namespace

Opcode BodyReader::read_opcode() {
  if (const Opcode* opcode = reader_.accept_opcode()) return *opcode;
  if (!lexer_.is(TokenKind::Word)) lexer_.fail_expecting("an instruction");
  const std::string_view word = lexer_.token().text;
  if (std::ranges::count(exception_keywords, word) != 0) reader_.refuse(fmt::format("exceptions ('{}') are", word));
  if (word == "callbr" || word == "va_arg" || word == "addrspacecast") reader_.refuse(fmt::format("'{}' is", word));
  NearestName nearest(word);
  for (int number = 0; number <= static_cast<int>(Opcode::ShuffleVector); ++number)
    nearest.offer(keyword(static_cast<Opcode>(number)));
  const std::string hint = nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
  lexer_.fail(fmt::format("unknown instruction '{}'{}", word, hint));
}

void BodyReader::read_operands() {
  using enum Opcode;
  const bool is_atomic = (instruction_.opcode == Load || instruction_.opcode == Store) && lexer_.accept("atomic");
  instruction_.flags = reader_.read_flags(instruction_.opcode);
  switch (instruction_.opcode) {
    case Unreachable: break;
    case Ret:
      if (const TypeId type = reader_.read_type(); type != type::void_type) operands_.push_back(read_value(type));
      break;
    case Br: read_branch(); break;
    case Switch:
    case IndirectBr: read_switch(); break;
    case Phi: read_phi(); break;
    case Alloca: read_alloca(); break;
    case Load:
    case Store: read_access(is_atomic); break;
    case AtomicRmw:
    case CmpXchg: read_access(true); break;
    case Fence: instruction_.set_atomicity(read_ordering({})); break;
    case GetElementPtr: read_element_address(); break;
    case ExtractValue:
    case InsertValue: read_member_access(); break;
    default: read_operation();
  }
}

void BodyReader::read_branch() {
  if (!lexer_.is("label")) {
    instruction_.opcode = Opcode::CondBr;
    read_operand();
    lexer_.expect(',');
    read_block_operand();
    lexer_.expect(',');
  }
  read_block_operand();
}

void BodyReader::read_switch() {
  const bool is_switch = instruction_.opcode == Opcode::Switch;
  read_operand();
  lexer_.expect(',');
  if (is_switch) read_block_operand();
  lexer_.expect('[');
  while (!lexer_.accept(']')) {
    if (is_switch) read_operand();
    if (operands_.size() > 1) lexer_.expect(',');
    read_block_operand();
  }
}

void BodyReader::read_phi() {
  instruction_.type = reader_.read_sized_type();
  for (bool has_more = lexer_.is('['); has_more; has_more = accept_comma()) {
    lexer_.expect('[');
    operands_.push_back(read_value(instruction_.type));
    lexer_.expect(',');
    operands_.emplace_back(use_block(lexer_.expect(TokenKind::Local, "a block, such as %entry")));
    lexer_.expect(']');
  }
}

void BodyReader::read_alloca() {
  if (lexer_.is("inalloca") || lexer_.is("swifterror")) reader_.refuse(fmt::format("'{}' is", lexer_.token().text));
  const TypeId element = reader_.read_sized_type();
  instruction_.type = type::ptr;
  instruction_.detail = element.index;
  instruction_.set_alignment(module_.types.alignment(element));
  while (accept_comma()) {
    if (lexer_.accept("align")) {
      instruction_.set_alignment(reader_.read_alignment());
    } else if (lexer_.is("addrspace")) {
      reader_.skip_address_space();
    } else {
      read_operand();
    }
  }
  if (operands_.empty()) operands_.emplace_back(module_.integer(type::i32, 1));
}

void BodyReader::read_access(bool is_atomic) {
  const Opcode opcode = instruction_.opcode;
  Atomicity atomicity;
  if (opcode == Opcode::AtomicRmw)
    atomicity.operation = read_enumerator(lexer_, RmwOperation::FMin, "a supported operation, such as add");
  TypeId accessed = opcode == Opcode::Load ? reader_.read_sized_type() : read_operand();
  lexer_.expect(',');
  const TypeId second = read_operand();
  if (opcode == Opcode::AtomicRmw || opcode == Opcode::CmpXchg) accessed = second;
  if (opcode != Opcode::Store) instruction_.type = accessed;
  if (opcode == Opcode::CmpXchg) {
    lexer_.expect(',');
    read_operand();
    instruction_.type = module_.types.structure(std::array{accessed, type::i1});
  }
  instruction_.set_atomicity(is_atomic ? read_ordering(atomicity) : atomicity);
  instruction_.set_alignment(module_.types.alignment(accessed));
  if (accept_comma()) {
    lexer_.expect("align");
    instruction_.set_alignment(reader_.read_alignment());
  }
}

Atomicity BodyReader::read_ordering(Atomicity atomicity) {
  if (lexer_.accept("syncscope")) {
    lexer_.expect('(');
    atomicity.is_single_thread = lexer_.expect_string() == "singlethread";
    lexer_.expect(')');
  }
  const auto read = [&] { return read_enumerator(lexer_, Ordering::Sequential, "an ordering, such as seq_cst"); };
  atomicity.ordering = read();
  if (instruction_.opcode == Opcode::CmpXchg) atomicity.failure_ordering = read();
  return atomicity;
}

void BodyReader::read_element_address() {
  instruction_.detail = reader_.read_sized_type().index;
  lexer_.expect(',');
  instruction_.type = read_operand();
  while (accept_comma()) {
    const TypeId index = read_operand();
    if (module_.types.is_vector(index)) instruction_.type = module_.types.vector(type::ptr, module_.types.count(index));
  }
}

void BodyReader::read_member_access() {
  TypeId member = read_operand();
  instruction_.type = member;
  if (instruction_.opcode == Opcode::InsertValue) {
    lexer_.expect(',');
    read_operand();
  }
  while (accept_comma()) {
    const uint64_t index = lexer_.expect_unsigned();
    if (!module_.types.is_aggregate(member) || index >= module_.types.count(member)) {
      lexer_.fail(lexer_.previous_position(),
                  fmt::format("'{}' has no member {}", module_.types.to_string(member), index));
    }
    member = module_.types.member(member, index);
    operands_.emplace_back(module_.integer(type::i32, index));
  }
  if (instruction_.opcode == Opcode::ExtractValue) instruction_.type = member;
}

void BodyReader::read_operation() {
  Types& types = module_.types;
  const Opcode opcode = instruction_.opcode;
  const bool is_comparison = opcode == Opcode::ICmp || opcode == Opcode::FCmp;
  if (is_comparison) instruction_.modifier = static_cast<uint8_t>(reader_.read_predicate(opcode));
  const TypeId first = read_operand();
  instruction_.type = is_comparison ? comparison_type(types, first) : first;
  if (is_cast(opcode)) {
    lexer_.expect("to");
    instruction_.type = reader_.read_sized_type();
  } else if (is_comparison || is_integer_binary(opcode) || is_float_binary(opcode)) {
    lexer_.expect(',');
    operands_.push_back(read_value(first));
  } else {
    TypeId last = first;
    while (accept_comma()) last = read_operand();
    if (opcode == Opcode::Select) instruction_.type = last;
    if (opcode == Opcode::ExtractElement) instruction_.type = types.lane(first);
    if (opcode == Opcode::ShuffleVector) instruction_.type = types.vector(types.lane(first), types.count(last));
  }
}

}  // namespace lockstep::ir
