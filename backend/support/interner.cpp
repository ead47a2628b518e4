#include "backend/support/interner.hpp"

namespace lockstep {
namespace {

uint32_t hash_of(std::string_view text) { return static_cast<uint32_t>(std::hash<std::string_view>()(text)); }

}  // namespace

size_t Interner::probe(std::string_view text, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  size_t index = hash & mask;
  while (slots_[index].name && (slots_[index].hash != hash || texts_[slots_[index].name] != text)) {
    index = (index + 1) & mask;
  }
  return index;
}

Name Interner::find(std::string_view text) const { return slots_[probe(text, hash_of(text))].name; }

Name Interner::intern(std::string_view text) {
  if (2 * texts_.size() >= slots_.size()) grow();
  const uint32_t hash = hash_of(text);
  Slot& slot = slots_[probe(text, hash)];
  if (!slot.name) slot = {hash, texts_.add(arena_.copy(text))};
  return slot.name;
}

void Interner::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  for (const Slot& slot : old) {
    if (slot.name) slots_[probe(texts_[slot.name], slot.hash)] = slot;
  }
}

}  // namespace lockstep
