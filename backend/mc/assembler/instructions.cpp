#include <fmt/core.h>

#include <algorithm>

#include "backend/mc/assembler/assembly.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

bool is_register(const Assembly& assembly, std::string_view word) {
  const tables::WordId known = tables::find_word(assembly.set.tables, word);
  return known && assembly.set.tables[known].is_register;
}

/// An alias stands for the whole of a token, or for its part before a suffix such as ".8b".
void replace_register_aliases(Assembly& assembly) {
  Statement& statement = assembly.statement;
  for (Token& token : statement.rest().subspan(1)) {
    if (token.kind != TokenKind::Identifier) continue;
    const std::string_view stem = token.text.substr(0, token.text.find('.'));
    const auto alias = assembly.register_aliases.find(lowered(stem));
    if (alias == assembly.register_aliases.end()) continue;
    const std::string_view suffix = token.text.substr(stem.size());
    token.text = suffix.empty()
                     ? alias->second
                     : assembly.spellings[assembly.spellings.intern(fmt::format("{}{}", alias->second, suffix))];
  }
}

/// Puts numbers for the names that the file defines further on. False if the pass before found none of them.
bool replace_later_numbers(Assembly& assembly) {
  bool changed = false;
  for (Token& token : assembly.statement.rest().subspan(1)) {
    if (token.kind != TokenKind::Identifier || is_register(assembly, token.text)) continue;
    const auto number = assembly.later_numbers.find(token.text);
    const bool is_known = number != assembly.later_numbers.end();
    if (is_known && assembly.symbols.is_defined(assembly.out.symbol(token.text))) continue;
    assembly.awaited_names.emplace(token.text, assembly.statement.base + token.offset);
    if (!is_known) continue;
    // As a use, this keeps the first definition apart from any that follow.
    assembly.symbols.symbol(token);
    token.kind = TokenKind::Integer;
    token.value = number->second;
    changed = true;
  }
  return changed;
}

[[noreturn]] void refuse(Assembly& assembly) {
  const ParseError error = assembly.parser->error();
  throw Fault(assembly.statement.base + error.offset, error.message);
}

void emit_symbolic(Assembly& assembly, std::span<const Token> tokens, const ParsedInst& parsed) {
  const ParsedSymbol& symbolic = *parsed.symbolic;
  const Origin base = assembly.statement.base;
  const std::string modifier = lowered(symbolic.specifier);
  const auto after = std::ranges::lower_bound(tokens, symbolic.offset + symbolic.length, {}, &Token::offset);
  if (after->is(',') && assembly.dialect.implies_shift(modifier)) {
    throw Fault(base + after[1].offset, fmt::format("the relocation operator '{}' gives the shift itself", modifier));
  }
  assembly.out.set_origin(base + symbolic.offset);
  assembly.out.instruction(parsed.inst, {symbolic.operand, modifier, assembly.symbols.expression(symbolic.value)});
}

/// `adrp x0, UART`, where `UART` is a number, means one thing to llvm-mc and another to GNU as.
void warn_of_named_page(Assembly& assembly, std::span<const Token> tokens, const Inst& inst) {
  const auto operands = assembly.set.tables.operands_of(inst.opcode);
  if (operands.empty()) return;
  const tables::CodecRow& codec = assembly.set.tables[operands.back().codec];
  if (!codec.pc_relative || codec.scale <= int64_t{instruction_bytes}) return;
  for (const Token& token : tokens.subspan(1)) {
    if (token.kind != TokenKind::Identifier || is_register(assembly, token.text)) continue;
    assembly.warnings.push_back({assembly.statement.base + token.offset,
                                 "a number here is a distance, as in llvm-mc, and not an address, as in GNU as; "
                                 "for an address, write 'ldr' with '='"});
    return;
  }
}

SymbolId add_literal(Assembly& assembly, Value value, unsigned bytes, Origin origin) {
  LiteralPool& pool = assembly.pools[assembly.sections.current];
  const ExpressionId expression = assembly.symbols.expression(value);
  const SymbolId symbol = value.term ? assembly.out.expressions()[ExpressionId(value.term.index)].symbol : SymbolId();
  const bool can_be_shared = !value.term || symbol;
  const auto key = std::tuple(bytes, symbol, value.constant);
  if (const auto known = pool.labels.find(key); can_be_shared && known != pool.labels.end()) return known->second;
  const SymbolId label = assembly.symbols.fresh();
  pool.entries.push_back({label, expression, bytes, origin});
  if (can_be_shared) pool.labels.emplace(key, label);
  return label;
}

/// `ldr x0, =value`
void load_literal(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const Token* first = statement.cursor;
  const std::string mnemonic = lowered(first[0].text);
  const std::string destination = lowered(first[1].text);
  const unsigned bytes = assembly.dialect.literal_bytes(mnemonic, destination);
  statement.cursor += 3;
  if (bytes == 0) statement.fail("'=' is for a load of a 32-bit or 64-bit register");
  const Origin origin = statement.origin();
  statement.take();
  const Value value = assembly.value();
  statement.expect_end();

  if (!value.term) {
    if (!fits_signed(value.constant, 8 * bytes) && !fits_unsigned(value.constant, 8 * bytes)) {
      throw Fault(origin, fmt::format("expected a number that fits in {} bits", 8 * bytes));
    }
    const std::string move = assembly.dialect.move_literal(mnemonic, destination, value.constant);
    if (const auto parsed = move.empty() ? std::nullopt : assembly.parser->parse(move))
      return assembly.out.instruction(parsed->inst);
  }
  // Any symbol shows the parser that the operand is symbolic; the pool's label then takes its place.
  const Token tokens[] = {
      first[0], first[1], first[2], {TokenKind::Identifier, first[3].offset, "."}, statement.peek()};
  const std::optional<ParsedInst> parsed = assembly.parser->parse(tokens, {.scope = &assembly.symbols});
  if (!parsed) refuse(assembly);
  const ExpressionId label = assembly.out.expressions().reference(add_literal(assembly, value, bytes, origin));
  assembly.out.set_origin(origin);
  assembly.out.instruction(parsed->inst, {parsed->symbolic->operand, "", label});
}

void emit_pool(Assembly& assembly, LiteralPool& pool) {
  for (const LiteralPool::Entry& entry : pool.entries) {
    assembly.out.set_origin(entry.origin);
    assembly.out.align({.bytes = entry.bytes, .fill = 0});
    assembly.out.label(entry.label);
    assembly.out.value(entry.value, entry.bytes);
  }
  pool = {};
}

void set_features(Assembly& assembly, tables::FeatureSet features, std::string_view extensions) {
  while (!extensions.empty()) {
    const size_t end = std::min(extensions.find('+'), extensions.size());
    if (end > 0) features = assembly.dialect.extend(assembly.set.tables, features, extensions.substr(0, end));
    extensions.remove_prefix(std::min(end + 1, extensions.size()));
  }
  assembly.set.features = features;
  assembly.parser.emplace(assembly.set);
}

template <bool IsProcessor>
void choose_base(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  const std::string word = lowered(assembly.statement.word());
  const std::string_view name = std::string_view(word).substr(0, word.find('+'));
  const std::optional<tables::FeatureSet> features = IsProcessor
                                                         ? assembly.dialect.processor(assembly.set.tables, name)
                                                         : assembly.dialect.architecture(assembly.set.tables, name);
  if (!features) throw Fault(origin, "expected an architecture such as armv8-a");
  set_features(assembly, *features, std::string_view(word).substr(name.size()));
}

void extension(Assembly& assembly) {
  set_features(assembly, assembly.set.features, lowered(assembly.statement.word()));
}

void descriptor_call(Assembly& assembly) {
  assembly.out.descriptor_call(assembly.symbols.expression(assembly.value()));
}

void literal_pool(Assembly& assembly) { emit_pool(assembly, assembly.pools[assembly.sections.current]); }

constexpr Directive instruction_directive_rows[] = {
    {".arch", choose_base<false>},
    {".cpu", choose_base<true>},
    {".arch_extension", extension},
    {".unreq", [](Assembly& assembly) { assembly.register_aliases.erase(lowered(assembly.statement.name())); }},
    {".tlsdesccall", descriptor_call},
    {".ltorg", literal_pool},
    {".pool", literal_pool},
};

}  // namespace

std::span<const Directive> instruction_directives() { return instruction_directive_rows; }

void assemble_instruction(Assembly& assembly) {
  if (!assembly.sections.current) assembly.statement.fail("an instruction cannot go in a debug section");
  if (assembly.out.layout().here().offset % instruction_bytes != 0 && !assembly.has_warned_of_misalignment) {
    assembly.has_warned_of_misalignment = true;
    assembly.warnings.push_back(
        {assembly.statement.start, "this instruction is misaligned; put '.p2align 2' before it and its labels"});
  }
  if (!assembly.register_aliases.empty()) replace_register_aliases(assembly);
  const std::span<Token> tokens = assembly.statement.rest();
  if (tokens.size() > 4 && tokens[3].is('=') && tokens[2].is(',')) return load_literal(assembly);
  const ParseOptions options = {.scope = &assembly.symbols};
  std::optional<ParsedInst> parsed = assembly.parser->parse(tokens, options);
  if (!parsed && assembly.dialect.respell(tokens, assembly.spellings)) parsed = assembly.parser->parse(tokens, options);
  if (!parsed && replace_later_numbers(assembly)) parsed = assembly.parser->parse(tokens, options);
  if (!parsed) refuse(assembly);
  if (parsed->symbolic) return emit_symbolic(assembly, tokens, *parsed);
  warn_of_named_page(assembly, tokens, parsed->inst);
  assembly.out.instruction(parsed->inst);
}

void define_register_alias(Assembly& assembly, std::string_view name) {
  Statement& statement = assembly.statement;
  if (is_register(assembly, name)) throw Fault(statement.start, "this is a register's own name");
  const auto earlier = assembly.register_aliases.find(lowered(statement.peek().text));
  const std::string_view target = earlier != assembly.register_aliases.end() ? earlier->second : statement.peek().text;
  if (!is_register(assembly, target)) statement.fail("expected a register");
  statement.take();
  statement.expect_end();
  const auto [alias, is_new] = assembly.register_aliases.emplace(lowered(name), target);
  if (!is_new && lowered(alias->second) != lowered(target)) {
    assembly.warnings.push_back(
        {statement.start, fmt::format("'{}' stays {}; '.unreq' frees the name", name, alias->second)});
  }
}

void emit_literal_pools(Assembly& assembly) {
  for (auto& [section, pool] : assembly.pools) {
    if (pool.entries.empty()) continue;
    assembly.out.switch_section(assembly.section(section));
    emit_pool(assembly, pool);
  }
}

}  // namespace lockstep::mc
