#pragma once

#include "backend/support/id.hpp"

namespace lockstep::tblgen {

/// A byte of one of the files read. Locations are ordered within a file; a default one is nowhere.
using Location = Id<struct LocationTag>;

}  // namespace lockstep::tblgen
