// A statement makes entries: drafts of defs, loops and checks. An entry goes into the loop or the multiclass around
// it; where there is none, it takes effect at once. So a def can name any def that was finished before it.

#include "backend/tblgen/records/parse/statements.hpp"

#include <algorithm>
#include <map>

#include "backend/tblgen/records/define.hpp"
#include "backend/tblgen/records/expand.hpp"
#include "backend/tblgen/records/parse/bodies.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/resolver.hpp"

namespace lockstep::tblgen {
namespace {

bool mentions(const Value& value, const Value* variable) {
  return &value == variable ||
         std::ranges::any_of(value.operands(), [&](const Value* operand) { return mentions(*operand, variable); });
}

void for_each_draft(Guard& guard, std::span<Entry> entries, const std::function<void(Draft&)>& change) {
  for (Entry& entry : entries) {
    if (auto* loop = std::get_if<Loop>(&entry.content)) for_each_draft(guard, loop->body, change);
    if (auto* draft = std::get_if<Draft>(&entry.content)) {
      const Guard::Site site(guard, draft->locations);
      change(*draft);
    }
  }
}

class StatementParser {
 public:
  StatementParser(Database& database, Lexer& lexer) : database_(database), tokens_(database.sources, lexer) {}

  void parse_file() {
    while (!tokens_.at(TokenKind::End)) {
      guard_.note_progress();
      parse_statement();
    }
  }

 private:
  struct Defset {
    const Type* element_type;
    Location location;
    std::vector<const Value*> members;
  };

  void parse_statement();
  void parse_block();
  void parse_class();
  void parse_def();
  void parse_record(Draft& draft, Class* owner);
  void parse_multiclass();
  void parse_defm();
  void parse_instantiation(const Value* name, Expansion expansion, std::vector<Entry>& entries);
  void parse_foreach();
  void parse_if();
  void parse_loop_body(Loop loop);
  void parse_let();
  void parse_defset();
  void parse_deftype();
  const Value* parse_record_name();
  const Class& parse_base(ValueList& arguments);

  void require_top_level(bool loops_allowed) const;
  void warn_of_unused(const Signature& signature);
  void apply_lets(Draft& draft);
  void add(Entry&& entry);
  void take_effect(Entry&& entry);

  Database& database_;
  Guard& guard_ = database_.guard;
  Pool& pool_ = database_.pool;
  Tokens tokens_;
  Scopes scopes_{database_};
  ValueParser values_{database_, tokens_, scopes_};
  BodyParser bodies_{database_, tokens_, scopes_, values_};

  std::map<std::string_view, Multiclass> multiclasses_;
  Multiclass* multiclass_ = nullptr;
  Loop* loop_ = nullptr;
  std::vector<Assignment> lets_;
  std::vector<Defset> defsets_;
};

void StatementParser::take_effect(Entry&& entry) {
  if (const auto* check = std::get_if<Check>(&entry.content)) {
    Substitution last(database_, {}, true);
    run_check(database_, resolve_check(*check, last));
    return;
  }
  const Value* def = define(database_, std::get<Draft>(entry.content));
  for (Defset& defset : defsets_) {
    if (!is_subtype(*def->type, *defset.element_type)) {
      database_.sources.fail(
          def->def()->locations[0],
          fmt::format("{} cannot join a defset of {}", describe(*def), to_string(*defset.element_type)),
          defset.location, "the defset is here");
    }
    defset.members.push_back(def);
  }
}

void StatementParser::add(Entry&& entry) {
  if (loop_ != nullptr) {
    keep_in(guard_, loop_->body)(std::move(entry));
    return;
  }
  const EntrySink sink = multiclass_ != nullptr ? keep_in(guard_, multiclass_->body)
                                                : [this](Entry&& made) { take_effect(std::move(made)); };
  if (const auto* loop = std::get_if<Loop>(&entry.content)) {
    Expansion expansion{.is_final = multiclass_ == nullptr};
    expand(database_, {&entry, 1}, expansion, sink);
    release(guard_, loop->body);
  } else {
    sink(std::move(entry));
  }
}

void StatementParser::apply_lets(Draft& draft) {
  for (const Assignment& assignment : lets_) assign(database_, draft, assignment);
}

void StatementParser::require_top_level(bool loops_allowed) const {
  if (multiclass_ == nullptr && (loops_allowed || loop_ == nullptr)) return;
  tokens_.fail(fmt::format("'{}' is not allowed inside {}", spelling(tokens_.current().kind),
                           multiclass_ != nullptr ? "a multiclass" : "a foreach or an if"));
}

void StatementParser::warn_of_unused(const Signature& signature) {
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.is_used) continue;
    database_.warnings.push_back(
        {parameter.location, fmt::format("unused template argument: {}", parameter.variable->text())});
  }
}

void StatementParser::parse_statement() {
  const Tokens::Nesting nesting(tokens_);
  const Location location = tokens_.location();
  const Guard::Site site(guard_, {&location, 1}, Guard::Site::Kind::Statement);
  switch (tokens_.current().kind) {
    case TokenKind::Assert:
    case TokenKind::Dump: add({bodies_.parse_check()}); break;
    case TokenKind::Class: parse_class(); break;
    case TokenKind::Def: parse_def(); break;
    case TokenKind::Defm: parse_defm(); break;
    case TokenKind::Defset: parse_defset(); break;
    case TokenKind::Deftype: parse_deftype(); break;
    case TokenKind::Defvar: bodies_.parse_defvar(); break;
    case TokenKind::Foreach: parse_foreach(); break;
    case TokenKind::If: parse_if(); break;
    case TokenKind::Let: parse_let(); break;
    case TokenKind::Multiclass: parse_multiclass(); break;
    default: tokens_.fail_expected("a statement, such as class, def, defm, foreach or let");
  }
}

// One statement, or any number in braces.
void StatementParser::parse_block() {
  const Location opening = tokens_.location();
  if (!tokens_.accept(TokenKind::LeftBrace)) {
    parse_statement();
    return;
  }
  while (!tokens_.accept(TokenKind::RightBrace)) {
    if (tokens_.at(TokenKind::End)) {
      database_.sources.fail(tokens_.location(), "the file ends without a '}'", opening, "this '{' is still open");
    }
    parse_statement();
  }
}

// Null for an anonymous record. In a multiclass, a name that does not mention NAME starts with it.
const Value* StatementParser::parse_record_name() {
  if (tokens_.at(TokenKind::Colon) || tokens_.at(TokenKind::Semicolon) || tokens_.at(TokenKind::LeftBrace))
    return nullptr;
  const Location location = tokens_.location();
  const Value* name = values_.parse_value(nullptr, ValueParser::Mode::Name);
  if (name->is(ValueKind::Unset)) return nullptr;
  if (!name->type->is(TypeKind::String)) {
    tokens_.fail(location, fmt::format("a record's name is a string, not {}", describe(*name)));
  }
  if (multiclass_ == nullptr || mentions(*name, multiclass_->signature.name_variable)) return name;
  return values_.apply(Operator::StrConcat, name->type, {multiclass_->signature.name_variable, name});
}

const Class& StatementParser::parse_base(ValueList& arguments) {
  const Token name = tokens_.expect_identifier("a class name");
  if (database_.find_class(pool_.find_symbol(name.text)) == nullptr && multiclasses_.contains(name.text)) {
    tokens_.fail(name.location,
                 fmt::format("'{}' is a multiclass; only a defm can use it, before any class", name.text));
  }
  const Class& base = values_.require_class(name);
  values_.parse_arguments(base.signature, name.location, arguments);
  return base;
}

void StatementParser::parse_record(Draft& draft, Class* owner) {
  if (tokens_.accept(TokenKind::Colon)) {
    do {
      const Location location = tokens_.location();
      ValueList arguments;
      const Class& base = parse_base(arguments);
      if (owner != nullptr && (&base == owner || base.record.is_a(owner->record)))
        tokens_.fail(location, "a class cannot derive from itself");
      inherit(database_, draft, base, arguments.values(), draft.name, location);
      if (owner != nullptr) owner->publish();
    } while (tokens_.accept(TokenKind::Comma));
  }
  apply_lets(draft);
  bodies_.parse_body(draft, owner);
}

void StatementParser::parse_class() {
  require_top_level(false);
  tokens_.take();
  const Token token = tokens_.expect_identifier("a class name");
  const Symbol* name = pool_.symbol(token.text);
  if (values_.find_alias(name) != nullptr)
    tokens_.fail(token.location, fmt::format("'{}' is already a type", token.text));
  Class* declared = database_.find_class(name);
  if (declared == nullptr) declared = &database_.add_class(name, token.location);
  Draft& body = declared->body;
  // `class A;` only declares it.
  if (!body.values.empty() || !body.lineage->all.empty() || !declared->signature.parameters.empty()) {
    database_.sources.fail(token.location, fmt::format("the class '{}' is already defined", token.text),
                           body.locations[0], "the first definition is here");
  }
  body.locations[0] = token.location;

  const Guard::Site site(guard_, body.locations);
  const Scopes::Scope scope(scopes_, &body, &declared->signature);
  bodies_.parse_parameters(declared->signature, ":");
  parse_record(body, declared);
  guard_.charge(sizeof(Class) + 2 * std::span(body.values).size_bytes() + std::span(body.checks).size_bytes());
  warn_of_unused(declared->signature);
}

void StatementParser::parse_def() {
  const Location keyword = tokens_.take().location;
  const Location location = tokens_.at(TokenKind::Identifier) ? tokens_.location() : keyword;
  const Value* name = parse_record_name();
  Draft draft = make_draft(database_, name != nullptr ? name : database_.new_anonymous_name(), location);
  {
    const Guard::Site site(guard_, draft.locations);
    const Scopes::Scope scope(scopes_, &draft);
    parse_record(draft, nullptr);
  }
  add({std::move(draft)});
}

// `Multiclass<arguments>`, in a defm or among the bases of a multiclass.
void StatementParser::parse_instantiation(const Value* name, Expansion expansion, std::vector<Entry>& entries) {
  const Token token = tokens_.expect_identifier("a multiclass name");
  const auto found = multiclasses_.find(token.text);
  if (found == multiclasses_.end()) {
    NearestName nearest(token.text);
    for (const auto& [known, multiclass] : multiclasses_) nearest.offer(known);
    const bool is_class = database_.find_class(pool_.find_symbol(token.text)) != nullptr;
    tokens_.fail(token.location, is_class
                                     ? fmt::format("'{}' is a class; use def, and not defm", token.text)
                                     : fmt::format("undefined multiclass '{}'{}", token.text, suggestion(nearest)));
  }
  const Multiclass& multiclass = found->second;
  ValueList arguments;
  const bool is_defm = static_cast<bool>(expansion.location);
  values_.parse_arguments(multiclass.signature, token.location, arguments,
                          is_defm ? ValueParser::Passing::Coerced : ValueParser::Passing::AsWritten);
  expansion.bindings = bind_arguments(database_, multiclass.signature, arguments.values(), name);
  expand(database_, multiclass.body, expansion, keep_in(guard_, entries));
}

void StatementParser::parse_multiclass() {
  require_top_level(false);
  tokens_.take();
  const Token token = tokens_.expect_identifier("a multiclass name");
  const auto [slot, is_new] = multiclasses_.try_emplace(token.text);
  if (!is_new) tokens_.fail(token.location, fmt::format("the multiclass '{}' is already defined", token.text));
  multiclass_ = &slot->second;
  Signature& signature = multiclass_->signature;
  signature = {pool_.symbol(token.text),
               pool_.variable(pool_.symbol(fmt::format("{}::NAME", token.text)), pool_.types().string())};

  const Scopes::Scope scope(scopes_, nullptr, &signature);
  bodies_.parse_parameters(signature, "::");
  const bool inherits = tokens_.accept(TokenKind::Colon);
  if (inherits) {
    std::vector<Entry> inherited;
    do parse_instantiation(signature.name_variable, {}, inherited);
    while (tokens_.accept(TokenKind::Comma));
    multiclass_->body = std::move(inherited);
  }
  if (!inherits || !tokens_.accept(TokenKind::Semicolon)) {
    if (!tokens_.at(TokenKind::LeftBrace)) tokens_.fail_expected("'{' for the body of the multiclass");
    if (tokens_.next_is(TokenKind::RightBrace)) {
      tokens_.take();
      tokens_.fail("the body of a multiclass cannot be empty");
    }
    parse_block();
    bodies_.refuse_semicolon();
  }
  warn_of_unused(signature);
  multiclass_ = nullptr;
}

void StatementParser::parse_defm() {
  tokens_.take();
  const Value* name = parse_record_name();
  if (name == nullptr) {
    name = database_.new_anonymous_name();
    if (multiclass_ != nullptr) {
      name = values_.apply(Operator::StrConcat, name->type, {multiclass_->signature.name_variable, name});
    }
  }
  tokens_.expect(TokenKind::Colon, "and a multiclass after the defm's name");

  std::vector<Entry> entries;
  bool more = true;
  do {
    parse_instantiation(name, {{}, multiclass_ == nullptr && loop_ == nullptr, tokens_.location()}, entries);
    more = tokens_.accept(TokenKind::Comma);
  } while (more && database_.find_class(pool_.find_symbol(tokens_.current().text)) == nullptr);
  release(guard_, entries);
  for (; more; more = tokens_.accept(TokenKind::Comma)) {
    const Location location = tokens_.location();
    ValueList arguments;
    const Class& base = parse_base(arguments);
    for_each_draft(guard_, entries,
                   [&](Draft& draft) { inherit(database_, draft, base, arguments.values(), draft.name, location); });
  }
  for_each_draft(guard_, entries, [&](Draft& draft) { apply_lets(draft); });
  for (Entry& entry : entries) add(Entry(std::move(entry)));
  tokens_.expect(TokenKind::Semicolon, "after the defm");
}

void StatementParser::parse_loop_body(Loop loop) {
  Loop* outer = std::exchange(loop_, &loop);
  parse_block();
  loop_ = outer;
  add({std::move(loop)});
}

void StatementParser::parse_foreach() {
  const Location location = tokens_.take().location;
  const Token token = tokens_.expect_identifier("a variable name");
  tokens_.expect(TokenKind::Equal, "after the variable");
  const Value* list = values_.parse_iteration_list();
  tokens_.expect(TokenKind::In, "after the list");
  const Symbol* name = pool_.symbol(token.text);
  const Scopes::Scope variable_scope(scopes_);
  scopes_.define(name, pool_.variable(name, list->type->element), token.location);
  const Scopes::Scope body_scope(scopes_);
  parse_loop_body({location, name, list});
}

void StatementParser::parse_if() {
  const Location location = tokens_.take().location;
  const Value* condition = values_.parse_value();
  tokens_.expect(TokenKind::Then, "after the condition");
  for (const bool is_else : {false, true}) {
    if (is_else && !tokens_.accept(TokenKind::Else)) return;
    const Scopes::Scope scope(scopes_);
    parse_loop_body({location, nullptr, condition, is_else});
  }
}

void StatementParser::parse_let() {
  tokens_.take();
  const size_t outer_count = lets_.size();
  do {
    const Token token = tokens_.expect_identifier("a field name");
    Assignment assignment{.name = pool_.symbol(token.text), .location = token.location};
    if (tokens_.accept(TokenKind::Less)) assignment.bits = values_.parse_bit_positions(TokenKind::Greater);
    tokens_.expect(TokenKind::Equal, "after the field");
    assignment.value = values_.parse_value();
    lets_.push_back(std::move(assignment));
  } while (tokens_.accept(TokenKind::Comma));
  tokens_.expect(TokenKind::In, "or ',' after the value");
  const Scopes::Scope scope(scopes_);
  parse_block();
  lets_.resize(outer_count);
}

void StatementParser::parse_defset() {
  require_top_level(true);
  tokens_.take();
  const Location location = tokens_.location();
  const Type* type = values_.parse_type();
  if (!type->is(TypeKind::List)) tokens_.fail(location, "the type of a defset is a list");
  const Token name = tokens_.expect_identifier("a name for the defset");
  tokens_.expect(TokenKind::Equal, "after the name");
  if (!tokens_.at(TokenKind::LeftBrace)) tokens_.fail_expected("'{' for the body of the defset");
  defsets_.push_back({type->element, location});
  parse_block();
  scopes_.define_global(pool_.symbol(name.text), pool_.list(type->element, defsets_.back().members), name.location);
  defsets_.pop_back();
}

void StatementParser::parse_deftype() {
  require_top_level(true);
  tokens_.take();
  const Token token = tokens_.expect_identifier("a name for the type");
  const Symbol* name = pool_.symbol(token.text);
  if (values_.find_alias(name) != nullptr || database_.find_class(name) != nullptr) {
    tokens_.fail(token.location, fmt::format("'{}' is already a type", token.text));
  }
  tokens_.expect(TokenKind::Equal, "after the name");
  const Location location = tokens_.location();
  const Type* type = values_.parse_type();
  if (type->is(TypeKind::Record)) tokens_.fail(location, "deftype cannot name a class");
  values_.add_alias(name, type);
  tokens_.expect(TokenKind::Semicolon, "after the type");
}

}  // namespace

void parse_statements(Database& database, Lexer& lexer) { StatementParser(database, lexer).parse_file(); }

}  // namespace lockstep::tblgen
