#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {

/// Ordered, and without repeats.
using RegisterSet = std::vector<tables::Register>;

/// Evaluates the set expressions that list registers: add, sub, and, shl, trunc, rotl, rotr, decimate, interleave and
/// sequence, over registers, classes and RegisterTuples.
class RegisterSets {
 public:
  explicit RegisterSets(const Model& model) : model_(model) {}

  /// Errors are placed at the owner's field.
  RegisterSet evaluate(const Record& owner, std::string_view field, const Value& value);
  const RegisterSet& members(const Record& record);
  void define(const Record& name, RegisterSet members) { known_[&name] = std::move(members); }

 private:
  RegisterSet apply(const Record& owner, std::string_view field, const Value& dag);
  RegisterSet sequence(const Record& owner, std::string_view field, Values arguments);

  const Model& model_;
  std::unordered_map<const Record*, RegisterSet> known_;
};

}  // namespace lockstep::tblgen
