#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzz/gen/inputs.hpp"
#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// The function `f` of a program, and the case file around it.
class EntryWriter : public FunctionWriter {
 public:
  explicit EntryWriter(ModuleWriter& owner) : FunctionWriter(owner, "@f", 0) {}

  /// Publishes a new parameter of up to 128 bits, unless the argument registers are used up.
  void add_parameter(unsigned width);
  /// Returns the value, or as much of it as registers hold, and gives the whole case file. Nothing if the program is
  /// partial and no input was found on which it is defined.
  std::optional<std::string> finish(Value result);

 private:
  std::vector<uint64_t> choose_input();

  std::vector<RegisterValue> registers_;
  std::string parameter_list_;
};

}  // namespace lockstep::fuzz::gen
