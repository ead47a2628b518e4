#include "backend/mc/instruction_set.hpp"

#include <fmt/core.h>

#include "backend/support/diagnostic.hpp"

namespace lockstep::mc {

void InstructionSet::refuse_hook(tables::Text name) const {
  throw InputError(
      fmt::format("the description names the C++ hook '{}', which this program does not have; "
                  "say the same with a codec, or register the hook",
                  tables[name]));
}

}  // namespace lockstep::mc
