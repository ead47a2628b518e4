#include "backend/tblgen/records/resolver.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/define.hpp"
#include "backend/tblgen/records/fold.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

uint32_t mentions_of(std::span<const Binding> bindings, bool is_final) {
  uint32_t mentions = is_final ? mentions_final : 0;
  for (const Binding& binding : bindings) mentions |= binding.name->mention;
  return mentions;
}

}  // namespace

const Value* Resolver::rebuild(const Value* value) {
  if (value->is(ValueKind::Variable)) {
    const Symbol* name = symbol_of(*value);
    for (const Shadow* shadow = shadows_; shadow != nullptr; shadow = shadow->outer) {
      if (shadow->name == name) return value;
    }
    // What a variable stands for was written outside the bodies that shadow names.
    const Shadow* shadows = std::exchange(shadows_, nullptr);
    const Value* found = lookup(name);
    shadows_ = shadows;
    return found == nullptr ? value : found;
  }
  const uint64_t context = shadows_ == nullptr ? serial_ : shadows_->serial;
  const size_t slot = (std::bit_cast<uintptr_t>(value) / alignof(Value)) % Database::memo_count;
  Database::Memo& memo = database_.memos[slot];
  if (memo.value == value && memo.context == context) return memo.result;
  const Guard::Descent descent(database_.guard);
  const Value* result = rebuild_compound(value);
  if (remembers_) memo = {value, result, context};
  return result;
}

const Value* Resolver::rebuild_compound(const Value* value) {
  if (value->is(ValueKind::Bits)) return rebuild_bits(value);
  if (value->is(ValueKind::Operation)) return rebuild_operation(value);
  ValueList operands(value->operands());
  bool changed = false;
  const auto update = [&](const Value*& operand) {
    const Value* resolved = resolve(operand);
    changed |= resolved != std::exchange(operand, resolved);
  };
  // A dag's operator comes last, so that the anonymous records made on the way are numbered as LLVM numbers them.
  const bool is_dag = value->is(ValueKind::Dag);
  for (size_t index = is_dag ? 1 : 0; index < operands.size(); ++index) update(operands[index]);
  if (is_dag) update(operands[0]);
  if (!changed) return value;
  Pool& pool = database_.pool;
  switch (value->kind) {
    case ValueKind::List: return pool.list(value->type->element, operands.values());
    case ValueKind::Dag: return pool.dag(operands.values());
    case ValueKind::BitOf: return select_bit(pool, operands[0], value->integer());
    case ValueKind::FieldOf: return fold_field(database_, operands[0], symbol_of(*value), value->type);
    default: return fold_instance(database_, value->type, operands.values(), Location(value->integer()));
  }
}

const Value* Resolver::rebuild_bits(const Value* bits) {
  ValueList elements(bits->elements());
  bool changed = false;
  const Value* source = nullptr;
  const Value* resolved_source = nullptr;
  for (const Value*& bit : elements) {
    if (!may_change(bit)) continue;
    const bool is_selected = bit->is(ValueKind::BitOf);
    if (const Value* wanted = is_selected ? bit->operands()[0] : bit; wanted != source) {
      source = wanted;
      resolved_source = rebuild(source);
    }
    if (resolved_source == source) continue;
    const Value* resolved = select_bit(database_.pool, resolved_source, is_selected ? bit->integer() : 0);
    // `Inst{4-0} = Rd` must go on saying Rd, though Rd has no value.
    if (self_ != nullptr && resolved->is(ValueKind::Unset)) continue;
    changed |= resolved != bit;
    bit = resolved;
  }
  return changed ? database_.pool.bits(elements.values()) : bits;
}

const Value* Resolver::refold(const Value* value, Values operands) {
  if (!is_final() && std::ranges::equal(operands, value->operands())) return value;
  return fold(database_, {value->operation, value->type, operands, value->payload.type}, {is_final(), self_});
}

// The operands of `!foreach` and `!filter` are the variable, the list and the body; those of `!foldl` are the start,
// the list, two variables and the body.
const Value* Resolver::rebuild_iteration(const Value* value) {
  ValueList operands(value->operands());
  const bool is_fold = value->operation == Operator::Foldl;
  if (is_fold) operands[0] = resolve(operands[0]);
  operands[1] = resolve(operands[1]);

  const Shadow first{symbol_of(*operands[is_fold ? 2 : 0]), shadows_, 0};
  const Shadow second{symbol_of(*operands[is_fold ? 3 : 0]), &first, ++database_.resolvers};
  shadows_ = &second;
  const Value*& body = operands[operands.size() - 1];
  body = resolve(body);
  shadows_ = first.outer;
  return refold(value, operands.values());
}

const Value* Resolver::rebuild_operation(const Value* value) {
  const Operator operation = value->operation;
  if (operation == Operator::Foreach || operation == Operator::Filter || operation == Operator::Foldl) {
    return rebuild_iteration(value);
  }
  if (operation == Operator::AnonymousName && value == anonymous_name_)
    return database_.pool.string(self_->def()->name);

  ValueList operands(value->operands());
  operands[0] = resolve(operands[0]);
  // An operand that cannot matter is left alone: it may be an error, or a recursion that this one ends.
  if (operation == Operator::If || operation == Operator::And || operation == Operator::Or) {
    if (const std::optional<int64_t> first = known_integer(*operands[0])) {
      if (operation == Operator::If) return resolve(operands[*first != 0 ? 1 : 2]);
      if (*first == (operation == Operator::And ? 0 : -1)) return database_.pool.integer(*first);
    }
  }
  for (size_t index = 1; index < operands.size(); ++index) operands[index] = resolve(operands[index]);
  return refold(value, operands.values());
}

Substitution::Substitution(Database& database, std::span<const Binding> bindings, bool is_final)
    : Resolver(database, mentions_of(bindings, is_final)), bindings_(bindings) {}

const Value* Substitution::lookup(const Symbol* name) {
  for (size_t index = bindings_.size(); index-- > 0;) {
    if (bindings_[index].name == name) return bindings_[index].value;
  }
  return nullptr;
}

FieldResolver::FieldResolver(Database& database, const Draft& draft, const Value* def)
    : Resolver(database, UINT32_MAX), draft_(draft) {
  set_self(def, draft.name);
}

const Value* FieldResolver::lookup(const Symbol* name) {
  const std::optional<uint32_t> index = draft_.find(name);
  if (!index || draft_.values[*index]->is(ValueKind::Unset)) return nullptr;
  const Value* value = draft_.values[*index];
  if (!may_change(value)) return value;
  resolved_.resize(draft_.values.size());
  Progress& progress = resolved_[*index];
  if (!progress.started) {
    progress.started = true;
    const Guard::Descent descent(database().guard);
    progress.value = resolve(value);
  }
  // A field may mention itself: `let Inst{3} = Inst{7}`.
  if (progress.value == nullptr) stop_remembering();
  return progress.value;
}

}  // namespace lockstep::tblgen
