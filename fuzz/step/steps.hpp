#pragma once

// A .steps file: each line is one instruction and the state that it runs from. docs/semantics.md has the format.

#include <cstdint>
#include <string>
#include <vector>

#include "oracle/stepper/stepper.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz {

struct Setting {
  oracle::Stepper::Place place;
  expr::Wide value = 0;
};

struct Step {
  uint32_t word = 0;
  uint64_t pc = oracle::lowest_step_pc;
  uint8_t flags = 0;
  bool monitor = false;
  /// The seed of the page of memory, and of the registers that have no setting. With 0 they are all zero.
  uint64_t noise = 0;
  /// A later one overrides an earlier.
  std::vector<Setting> settings;
};

oracle::StepState initial_state(const Step& step);

/// Throws InputError.
std::vector<Step> parse_steps(const reports::Case& input);
reports::Case format_steps(std::span<const Step> steps);

}  // namespace lockstep::fuzz
