#include "backend/tblgen/records/layout.hpp"

#include <algorithm>
#include <bit>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

void Layout::append(const Field& field) {
  fields_.push_back(field);
  size_t first_unindexed = fields_.size() - 1;
  if (2 * fields_.size() > slots_.size()) {
    slots_.assign(std::bit_ceil(2 * fields_.size()), vacant);
    first_unindexed = 0;
  }
  for (size_t index = first_unindexed; index < fields_.size(); ++index) slots_[probe(fields_[index].name)] = index;
}

Layout* Layout::extend(size_t count, const Field& field, Guard& guard) {
  if (count == fields_.size()) append(field);
  if (fields_[count] == field) return this;
  std::unique_ptr<Layout>& fork = forks_[{count, field}];
  if (!fork) {
    guard.charge(sizeof(Layout) + 2 * count * sizeof(Field));
    fork = std::make_unique<Layout>();
    fork->fields_.assign(fields_.begin(), fields_.begin() + static_cast<ptrdiff_t>(count));
    fork->slots_.clear();
    fork->append(field);
  }
  return fork.get();
}

Lineage* Lineage::extend(const Record& base, Types& types, Guard& guard) {
  std::unique_ptr<Lineage>& extension = extensions[{&base, base.lineage}];
  if (!extension) {
    extension = std::make_unique<Lineage>(Lineage{direct, all});
    extension->direct.push_back(&base);
    extension->all.insert(extension->all.end(), base.lineage->all.begin(), base.lineage->all.end());
    extension->all.push_back(&base);
    if (extension->all.size() > limits::superclasses) guard.fail_limit("a record", limits::superclasses, "classes");
    guard.charge(sizeof(Lineage) + std::span(extension->all).size_bytes());
    extension->type = types.record(extension->direct);
  }
  return extension.get();
}

}  // namespace lockstep::tblgen
