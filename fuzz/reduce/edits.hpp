#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <source_location>
#include <vector>

#include "fuzz/reduce/surgery.hpp"

namespace lockstep::fuzz {

struct Edit {
  /// Ids are stable, so this names the same edit after others have been applied.
  uint64_t key = 0;
  /// Changes a copy of the case file, or returns false. The result need be neither valid nor defined.
  std::function<bool(CaseFile&)> apply;
};

/// Collects what is worth trying on a file with one input.
struct Proposals {
  explicit Proposals(const CaseFile& file)
      : file(file), sites(all_sites(file.module)), observed(observe_values(file)) {}

  /// `variant` tells apart the edits that one line of code proposes for a site.
  void add(Site site, uint64_t variant, std::function<bool(CaseFile&)> apply,
           std::source_location proposer = std::source_location::current());

  const CaseFile& file;
  std::vector<Site> sites;
  std::map<Site, ir::WideInt> observed;
  std::vector<Edit> edits;
};

// These only take away, so that what still fails is the same fault.

/// Deletes instructions in bulk and singly, removes edges, merges blocks and inlines calls.
void propose_removals(Proposals& proposals);
/// Returns a value early, passes one as a new argument, drops a parameter, or starts at a callee.
void propose_cuts(Proposals& proposals);
/// Drops flags and attributes.
void propose_plainer_instructions(Proposals& proposals);

// These bring the programs that show one fault to one form.

/// Narrower and more usual integers, fewer lanes, or a lane as a scalar.
void propose_retypings(Proposals& proposals);
/// Simpler constants, and the plainest operation in place of another.
void propose_substitutions(Proposals& proposals);
/// Returns an extension of a value, or passes a constant as an argument.
void propose_general_cuts(Proposals& proposals);

/// Deletes what nothing uses. Returns whether there was any.
bool sweep_unused(CaseFile& file);
bool drop_unused_parameters(CaseFile& file);

/// Names the values and blocks in their order, in place of what is left of their old names.
void name_plainly(ir::Module& module);

/// Makes the entry function return one byte of a variable, so that a wrong store shows as a wrong value.
void return_byte(CaseFile& file, ir::GlobalId variable, uint64_t offset);

}  // namespace lockstep::fuzz
