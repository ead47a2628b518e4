#pragma once

#include <functional>
#include <vector>

#include "fuzz/gen/case_file.hpp"

namespace lockstep::fuzz {

/// Changes a copy of the case file, or returns false if it no longer applies. The result need be neither valid nor
/// defined. Ids are stable, so an edit still means the same after others have been applied.
using Edit = std::function<bool(CaseFile&)>;

/// Everything worth trying on the file, boldest first.
std::vector<Edit> propose_edits(const CaseFile& file);

/// Deletes what nothing uses. Returns whether there was any.
bool sweep_unused(CaseFile& file);

}  // namespace lockstep::fuzz
