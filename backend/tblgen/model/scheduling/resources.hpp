#pragma once

#include <vector>

#include "backend/tblgen/model/model.hpp"
#include "backend/tblgen/model/scheduling/instruction_sets.hpp"

namespace lockstep::tblgen {

/// Numbers the resources of one model, and their units. A model has those that name it, and any other that it uses.
class ModelResources {
 public:
  ModelResources(const Records& records, const Record& machine);

  /// Adds what a WriteRes or SchedWriteRes holds, and what that is part of, keeping the narrowest first.
  void add_uses(const Record& cost, std::vector<tables::ResourceUse>& uses);
  uint16_t unit_count() const { return unit_count_; }
  tables::Range append_rows(Model& model, std::vector<tables::ResourceRow>& rows, std::vector<uint16_t>& units) const;

 private:
  struct Resource {
    const Record* record;
    std::vector<uint16_t> units;
  };

  uint8_t number(const Record& resource);

  const Record& machine_;
  std::vector<Resource> resources_;
  uint16_t unit_count_ = 0;
};

}  // namespace lockstep::tblgen
