#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "backend/ir/fold.hpp"
#include "backend/ir/names.hpp"
#include "backend/ir/text/body_reader.hpp"
#include "backend/ir/text/float_text.hpp"
#include "backend/ir/text/keywords.hpp"
#include "backend/ir/text/reader.hpp"
#include "backend/ir/text/word_table.hpp"
#include "backend/ir/typing.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::ir {
namespace {

const WordTable<Opcode>& opcodes_by_keyword() {
  static const auto table = [] {
    WordTable<Opcode> opcodes;
    opcodes.add("ptrtoaddr", Opcode::PtrToInt);
    for (size_t number = 0; number <= static_cast<size_t>(Opcode::ShuffleVector); ++number) {
      const auto opcode = static_cast<Opcode>(number);
      if (opcode != Opcode::CondBr) opcodes.add(keyword(opcode), opcode);
    }
    return opcodes;
  }();
  return table;
}

std::optional<WideInt> parse_integer(unsigned width, std::string_view text) {
  if (text.starts_with("u0x") || text.starts_with("s0x")) return WideInt::parse(width, text.substr(3), 16);
  return WideInt::parse(width, text);
}

}  // namespace

const Opcode* Reader::accept_opcode() {
  const Opcode* found = lexer.is(TokenKind::Word) ? opcodes_by_keyword().find(lexer.token().text) : nullptr;
  if (found != nullptr) lexer.advance();
  return found;
}

uint16_t Reader::read_flags(Opcode opcode) {
  const uint16_t allowed = allowed_flags(opcode);
  uint16_t flags = 0;
  const auto take = [&](const MaskKeyword& candidate) {
    if ((candidate.mask & ~allowed) != 0 || !lexer.is(candidate.word) || !is_spelling_for(candidate, opcode))
      return false;
    flags |= candidate.mask;
    lexer.advance();
    return true;
  };
  // Most instructions go straight on to a type, which need not be looked for among the flags.
  const auto may_be_flag = [&] {
    return lexer.is(TokenKind::Word) && !lexer.is("ptr") && !is_digit(lexer.token().text.back());
  };
  while (allowed != 0 && may_be_flag() && std::ranges::any_of(flag_keywords, take)) continue;
  return flags;
}

Predicate Reader::read_predicate(Opcode opcode) {
  const bool is_integer = opcode == Opcode::ICmp;
  const auto last = static_cast<int>(is_integer ? Predicate::Sle : Predicate::FTrue);
  for (auto number = static_cast<int>(is_integer ? Predicate::Eq : Predicate::FFalse); number <= last; ++number) {
    if (lexer.accept(keyword(static_cast<Predicate>(number)))) return static_cast<Predicate>(number);
  }
  lexer.fail_expecting(is_integer ? "a predicate, such as eq or slt" : "a predicate, such as oeq or ult");
}

ConstantId Reader::read_constant(TypeId type) {
  const Position position = lexer.position();
  if (!module.types.is_sized(type))
    lexer.fail_expecting(fmt::format("a value of type '{}'", module.types.to_string(type)));
  const ConstantId constant = read_any_constant(type);
  if (module[constant].type != type) {
    lexer.fail(position, fmt::format("this has type '{}', not '{}'", module.types.to_string(module[constant].type),
                                     module.types.to_string(type)));
  }
  return constant;
}

ConstantId Reader::read_any_constant(TypeId type) {
  if (lexer.is(TokenKind::Number)) return read_number(type);
  if (lexer.is(TokenKind::Global)) return module.constants.address(use_global(lexer.take()));
  const Nesting nesting(*this);
  if (lexer.is(TokenKind::Word)) return read_word_constant(type);
  if (lexer.is('{') || lexer.is('[') || lexer.is('<')) return read_aggregate(type);
  lexer.fail_expecting("a value");
}

ConstantId Reader::read_number(TypeId type) {
  const std::string_view text = lexer.token().text;
  const unsigned width = module.types.width(type);
  std::optional<WideInt> bits;
  if (module.types.is_integer(type)) {
    int64_t value = 0;
    const std::from_chars_result read = std::from_chars(text.data(), text.data() + text.size(), value);
    if (read.ec == std::errc() && read.ptr == text.data() + text.size()) {
      // As in LLVM, a number too large for its type is truncated.
      lexer.advance();
      return module.integer(type, value);
    }
    bits = parse_integer(std::max(width, 128U), text);
  } else if (module.types.is_float(type)) {
    bits = parse_float(type, text);
  }
  if (!bits) lexer.fail_expecting(fmt::format("a constant that '{}' holds exactly", module.types.to_string(type)));
  lexer.advance();
  return module.number(type, *bits);
}

ConstantId Reader::read_word_constant(TypeId type) {
  if (lexer.accept("null")) return module.zero(type::ptr);
  if (lexer.accept("true")) return module.integer(type::i1, 1);
  if (lexer.accept("false")) return module.integer(type::i1, 0);
  if (lexer.accept("zeroinitializer")) return module.zero(type);
  if (lexer.accept("undef")) return module.constants.undef(type);
  if (lexer.accept("poison")) return module.constants.poison(type);
  if (lexer.accept("blockaddress")) return read_block_address();
  if (lexer.accept("c")) {
    const std::string bytes = lexer.expect_string();
    return module.constants.bytes(module.types.array(type::i8, bytes.size()), bytes);
  }
  if (module.types.is_vector(type) && lexer.accept("splat")) {
    lexer.expect('(');
    const std::vector<ConstantId> lanes(module.types.count(type), read_typed_constant());
    lexer.expect(')');
    return module.constants.aggregate(module.types.vector(module[lanes[0]].type, lanes.size()), lanes);
  }
  if (const Opcode* opcode = accept_opcode()) {
    return *opcode == Opcode::GetElementPtr ? read_address_expression() : read_expression(*opcode);
  }
  for (const std::string_view word : {"addrspacecast", "dso_local_equivalent", "no_cfi", "ptrauth"}) {
    if (lexer.is(word)) refuse(fmt::format("'{}' is", word));
  }
  return read_number(type);
}

ConstantId Reader::read_aggregate(TypeId type) {
  const Types& types = module.types;
  const bool is_structure = types.kind(type) == TypeKind::Struct;
  if (!types.is_aggregate(type) && !types.is_vector(type)) {
    lexer.fail_expecting(fmt::format("a value of type '{}'", types.to_string(type)));
  }
  const std::string_view brackets = is_structure ? "{}" : types.is_vector(type) ? "<>" : "[]";
  if (types.is_packed(type)) lexer.expect('<');
  lexer.expect(brackets[0]);
  std::vector<ConstantId> elements;
  for (uint64_t index = 0; index < types.count(type); ++index) {
    if (lexer.is(brackets[1]))
      lexer.fail(fmt::format("'{}' has {} elements, not {}", types.to_string(type), types.count(type), index));
    if (index > 0) lexer.expect(',');
    const Position position = lexer.position();
    const TypeId member = types.member(type, index);
    if (read_type() != member)
      lexer.fail(position, fmt::format("this element must have type '{}'", types.to_string(member)));
    elements.push_back(read_constant(member));
  }
  lexer.expect(brackets[1]);
  if (types.is_packed(type)) lexer.expect('>');
  return module.constants.aggregate(type, elements);
}

BlockId Reader::addressed_block(GlobalId function, const Token& name) {
  AddressedBlocks& blocks = addressed_blocks[function];
  const auto [entry, is_new] = blocks.by_name.try_emplace(Lexer::decode(name), BlockId(blocks.early_names.size()));
  if (!is_new) return entry->second;
  if (body != nullptr && body->global() == function) {
    entry->second = body->use_block(name);
  } else if (module[function].function && module.is_defined(function)) {
    const Function& finished = module[module[function].function];
    for (const BlockId block : finished.layout) {
      if (finished[block].name.size != 0) blocks.by_name[std::string(module.text(finished[block].name))] = block;
    }
    const BlockId found = blocks.by_name[Lexer::decode(name)];
    if (found.index >= finished.blocks.size() || module.text(finished[found].name) != Lexer::decode(name)) {
      lexer.fail(name.position, "the function has no such block; after its body, only a named block can be addressed");
    }
    return found;
  } else {
    blocks.early_names.push_back(name);
  }
  return entry->second;
}

ConstantId Reader::read_block_address() {
  lexer.expect('(');
  const GlobalId function = use_global(lexer.expect(TokenKind::Global, "a function"));
  lexer.expect(',');
  const Token name = lexer.expect(TokenKind::Local, "a block");
  lexer.expect(')');
  return module.constants.block_address(function, addressed_block(function, name));
}

ConstantId Reader::make_expression(Opcode opcode, TypeId type, std::span<const ConstantId> operands,
                                   Predicate predicate) {
  if (opcode == Opcode::Bitcast && module[operands[0]].type == type) return operands[0];
  const Instruction operation{.opcode = opcode, .modifier = static_cast<uint8_t>(predicate), .type = type};
  const std::vector<Value> values(operands.begin(), operands.end());
  if (const ConstantId folded = fold(module, operation, values).constant()) return folded;
  return module.constants.expression(opcode, type, operands, predicate);
}

ConstantId Reader::read_expression(Opcode opcode) {
  const Position position = lexer.previous_position();
  const bool is_comparison = opcode == Opcode::ICmp || opcode == Opcode::FCmp;
  if (opcode < Opcode::Add || opcode > Opcode::Select) {
    lexer.fail(position, fmt::format("'{}' is not supported as a constant expression", keyword(opcode)));
  }
  // Dropping the flags only makes the value more defined.
  read_flags(opcode);
  const Predicate predicate = is_comparison ? read_predicate(opcode) : Predicate();
  std::vector<ConstantId> operands;
  std::vector<TypeId> operand_types;
  lexer.expect('(');
  do {
    operands.push_back(read_typed_constant());
    operand_types.push_back(module[operands.back()].type);
  } while (lexer.accept(','));
  TypeId type = is_comparison ? comparison_type(module.types, operand_types[0]) : operand_types.back();
  if (is_cast(opcode)) {
    lexer.expect("to");
    type = read_type();
  }
  lexer.expect(')');
  const std::string fault = find_type_fault(module.types, opcode, type, operand_types);
  if (!fault.empty()) lexer.fail(position, fault);
  return make_expression(opcode, type, operands, predicate);
}

ConstantId Reader::read_address_expression() {
  read_flags(Opcode::GetElementPtr);
  if (lexer.accept("inrange")) lexer.skip_parentheses();
  lexer.expect('(');
  TypeId indexed = read_sized_type();
  lexer.expect(',');
  if (read_type() != type::ptr) refuse("a constant getelementptr on anything but one pointer is");
  const ConstantId address = read_constant(type::ptr);
  ConstantId total = module.zero(type::i64);
  for (bool is_first = true; lexer.accept(','); is_first = false) {
    lexer.accept("inrange");
    const Position position = lexer.position();
    ConstantId index = read_typed_constant();
    const TypeId member = is_first ? indexed : indexed_member(module, indexed, index);
    if (!member || !module.types.is_integer(module[index].type))
      lexer.fail(position, "this index selects nothing in its type");
    ConstantId offset;
    if (!is_first && module.types.kind(indexed) == TypeKind::Struct) {
      offset = module.integer(type::i64, module.types.offset(indexed, module[index].bits));
    } else {
      const unsigned width = module.types.width(module[index].type);
      if (width != 64) index = make_expression(width < 64 ? Opcode::SExt : Opcode::Trunc, type::i64, std::array{index});
      const uint64_t stride = module.types.size(member);
      offset = stride == 1
                   ? index
                   : make_expression(Opcode::Mul, type::i64, std::array{index, module.integer(type::i64, stride)});
    }
    total = is_first ? offset : make_expression(Opcode::Add, type::i64, std::array{total, offset});
    indexed = member;
  }
  lexer.expect(')');
  const Constant base = module[address];
  if (base.kind == ConstantKind::Address && module[total].kind == ConstantKind::Integer) {
    return module.constants.address(base.global(), base.bits + module[total].bits);
  }
  return module.constants.expression(Opcode::GetElementPtr, type::ptr, std::array{address, total});
}

}  // namespace lockstep::ir
