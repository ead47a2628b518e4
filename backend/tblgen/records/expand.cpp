#include "backend/tblgen/records/expand.hpp"

#include <fmt/core.h>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/resolver.hpp"

namespace lockstep::tblgen {
namespace {

size_t footprint(const Entry& entry) {
  const auto* draft = std::get_if<Draft>(&entry.content);
  if (draft == nullptr) return sizeof(Entry);
  // Room for the list of entries to double.
  return 3 * sizeof(Entry) + std::span(draft->values).size_bytes() + std::span(draft->origins).size_bytes() +
         std::span(draft->checks).size_bytes();
}

bool is_decided(const Loop& loop, const Value& source) {
  return loop.variable == nullptr ? known_integer(source).has_value() : source.is(ValueKind::List);
}

void expand_loop(Database& database, const Loop& loop, Expansion& expansion, const EntrySink& sink) {
  const Guard::Site site(database.guard, {&loop.location, 1}, Guard::Site::Kind::Statement);
  const Guard::Descent descent(database.guard);
  const Value* source = Substitution(database, expansion.bindings).resolve(loop.source);
  if (expansion.is_final && !is_decided(loop, *source)) source = Substitution(database, {}, true).resolve(source);

  if (!is_decided(loop, *source)) {
    if (expansion.is_final) {
      database.guard.fail(fmt::format("{} cannot be resolved: {}",
                                      loop.variable == nullptr ? "the condition" : "the list", abbreviate(*source)));
    }
    Loop waiting{loop.location, loop.variable, source, loop.is_else};
    expand(database, loop.body, expansion, keep_in(database.guard, waiting.body));
    sink({std::move(waiting)});
  } else if (loop.variable == nullptr) {
    if ((known_integer(*source) == 0) == loop.is_else) expand(database, loop.body, expansion, sink);
  } else {
    for (const Value* item : source->elements()) {
      database.guard.step();
      expansion.bindings.push_back({loop.variable, item});
      expand(database, loop.body, expansion, sink);
      expansion.bindings.pop_back();
    }
  }
}

Draft expand_draft(Database& database, const Draft& prototype, const Expansion& expansion) {
  Draft draft = prototype;
  if (expansion.location) {
    if (expansion.loop_depth != 0 && draft.locations.size() < 32)
      draft.looped_locations |= 1U << draft.locations.size();
    draft.locations.push_back(expansion.location);
  }
  const Guard::Site site(database.guard, draft.locations);
  Substitution substitution(database, expansion.bindings);
  resolve_draft(database, draft, substitution);
  return draft;
}

}  // namespace

void expand(Database& database, std::span<const Entry> entries, Expansion& expansion, const EntrySink& sink) {
  for (const Entry& entry : entries) {
    if (const auto* loop = std::get_if<Loop>(&entry.content)) {
      ++expansion.loop_depth;
      expand_loop(database, *loop, expansion, sink);
      --expansion.loop_depth;
    } else if (const auto* draft = std::get_if<Draft>(&entry.content)) {
      sink({expand_draft(database, *draft, expansion)});
    } else {
      Substitution substitution(database, expansion.bindings);
      sink({resolve_check(std::get<Check>(entry.content), substitution)});
    }
  }
}

EntrySink keep_in(Guard& guard, std::vector<Entry>& entries) {
  return [&guard, &entries](Entry&& entry) {
    guard.charge(footprint(entry));
    guard.note_progress();
    entries.push_back(std::move(entry));
  };
}

void release(Guard& guard, std::span<const Entry> entries) {
  for (const Entry& entry : entries) guard.refund(footprint(entry));
}

}  // namespace lockstep::tblgen
