#pragma once

#include <string_view>
#include <vector>

#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {

struct EncodingFault {
  /// "decoding-conflict", "unset-bits" or "unencoded-operand".
  std::string_view kind;
  Diagnostic diagnostic;
};

/// Both need the steps of build_instruction_set done. A C++ hook is taken to do whatever would make things right.
std::vector<EncodingFault> find_decoding_conflicts(Model& model);
std::vector<EncodingFault> find_incomplete_encodings(Model& model);

}  // namespace lockstep::tblgen
