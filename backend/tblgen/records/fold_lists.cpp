#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/fold.hpp"
#include "backend/tblgen/records/resolver.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

const Value* progression(Database& database, int64_t start, int64_t step, uint64_t count) {
  Pool& pool = database.pool;
  pool.check_list_length(count);
  database.guard.step(count);
  ValueList elements;
  for (uint64_t index = 0; index < count; ++index)
    elements.push_back(pool.integer(static_cast<int64_t>(start + index * step)));
  return pool.list(pool.types().integer(), elements.values());
}

uint64_t distance(int64_t from, int64_t to) {
  return static_cast<uint64_t>(std::max(from, to)) - static_cast<uint64_t>(std::min(from, to));
}

const Value* range(Database& database, const Application& range) {
  const std::optional<int64_t> start = known_integer(range[0]);
  const std::optional<int64_t> end = known_integer(range[1]);
  if (!start || !end) return nullptr;
  if (range.operation == Operator::Span) {
    database.pool.check_list_length(distance(*start, *end));
    return progression(database, *start, *start <= *end ? 1 : -1, distance(*start, *end) + 1);
  }
  const std::optional<int64_t> step = known_integer(range[2]);
  if (!step) return nullptr;
  if (*step == 0) database.guard.fail("the step of !range cannot be 0");
  const bool is_empty = *step > 0 ? *start >= *end : *start <= *end;
  return progression(database, *start, *step, is_empty ? 0 : (distance(*start, *end) - 1) / distance(0, *step) + 1);
}

const Value* splat(Database& database, const Value& value, const Value& times) {
  const std::optional<int64_t> count = known_integer(times);
  if (!count || value.is(ValueKind::Unset)) return nullptr;
  if (*count < 0) database.guard.fail(fmt::format("!listsplat has the negative count {}", *count));
  database.pool.check_list_length(*count);
  return database.pool.list(value.type, std::vector(*count, &value));
}

const Value* remove(Database& database, const Value& list, const Value& unwanted) {
  Pool& pool = database.pool;
  ValueList kept;
  for (const Value* element : list.elements()) {
    database.guard.step(unwanted.elements().size() / 8);
    const auto equals = [&](const Value* other) {
      return fold_comparison(pool, Operator::Eq, *element, *other) == pool.bit(true);
    };
    if (std::ranges::none_of(unwanted.elements(), equals)) kept.push_back(element);
  }
  return pool.list(list.type->element, kept.values());
}

const Value* flatten(Pool& pool, const Value& list) {
  if (!list.type->element->is(TypeKind::List)) return &list;
  ValueList elements;
  for (const Value* inner : list.elements()) {
    if (!inner->is(ValueKind::List)) return nullptr;
    elements.append(inner->elements());
    pool.check_list_length(elements.size());
  }
  return pool.list(list.type->element->element, elements.values());
}

const Value* element_at(const Value& list, const Value& position) {
  const std::optional<int64_t> index = known_integer(position);
  return index && static_cast<uint64_t>(*index) < list.elements().size() ? list.elements()[*index] : nullptr;
}

const Value* slice(Pool& pool, const Value& list, const Value& positions) {
  ValueList elements(positions.elements());
  for (const Value*& element : elements) {
    element = element_at(list, *element);
    if (element == nullptr) return nullptr;
  }
  return pool.list(list.type->element, elements.values());
}

const Value* apply(Database& database, const Application& iteration, const Value* item) {
  database.guard.step();
  const Binding binding{symbol_of(iteration[0]), item};
  return Substitution(database, {&binding, 1}).resolve(iteration.operands[2]);
}

const Value* map_dag(Database& database, const Application& foreach, const Value& dag) {
  const Guard::Descent descent(database.guard);
  ValueList operands(dag.operands());
  for (size_t index = 0; index < operands.size() / 2; ++index) {
    const Value* item = operands[index];
    operands[index] =
        index != 0 && item->is(ValueKind::Dag) ? map_dag(database, foreach, *item) : apply(database, foreach, item);
  }
  return database.pool.dag(operands.values());
}

const Value* accumulate(Database& database, const Application& foldl) {
  const Value* total = foldl.operands[0];
  for (const Value* item : foldl[1].elements()) {
    database.guard.step();
    const std::array bindings{Binding{symbol_of(foldl[2]), total}, Binding{symbol_of(foldl[3]), item}};
    total = Substitution(database, bindings).resolve(foldl.operands[4]);
  }
  return total;
}

}  // namespace

const Value* fold_list(Database& database, const Application& application) {
  Pool& pool = database.pool;
  const Operator operation = application.operation;
  const Value& list = application[0];
  const Value& last = *application.operands.back();
  if (operation == Operator::Range || operation == Operator::Span) return range(database, application);
  if (operation == Operator::ListSplat) return splat(database, application[0], last);
  if (!list.is(ValueKind::List)) return nullptr;
  if (operation == Operator::Element) return element_at(list, last);
  if (!last.is(ValueKind::List)) return nullptr;
  switch (operation) {
    case Operator::ListRemove: return remove(database, list, last);
    case Operator::ListFlatten: return flatten(pool, list);
    case Operator::Slice: return slice(pool, list, last);
    case Operator::Head: return list.elements().empty() ? nullptr : list.elements().front();
    case Operator::Tail:
      return list.elements().empty() ? nullptr : pool.list(list.type->element, list.elements().subspan(1));
    default: break;
  }
  ValueList elements(list.elements());
  elements.append(last.elements());
  return pool.list(list.type->element, elements.values());
}

const Value* fold_iteration(Database& database, const Application& application) {
  const Value& sequence = application[1];
  const Operator operation = application.operation;
  if (operation == Operator::Foreach && sequence.is(ValueKind::Dag)) return map_dag(database, application, sequence);
  if (!sequence.is(ValueKind::List) || (operation != Operator::Foldl && !application.type->is(TypeKind::List)))
    return nullptr;
  if (operation == Operator::Foldl) return accumulate(database, application);
  ValueList results;
  for (const Value* item : sequence.elements()) {
    const Value* result = apply(database, application, item);
    if (operation == Operator::Foreach) {
      results.push_back(result);
      continue;
    }
    const std::optional<int64_t> keep = known_integer(*result);
    if (!keep) return nullptr;
    if (*keep != 0) results.push_back(item);
  }
  return database.pool.list(application.type->element, results.values());
}

}  // namespace lockstep::tblgen
