#pragma once

// What the reducer's edits are made of. None of it keeps the module valid or defined: the reducer checks that.

#include <functional>
#include <map>
#include <vector>

#include "backend/ir/builder.hpp"
#include "fuzz/gen/case_file.hpp"

namespace lockstep::fuzz {

struct Site {
  ir::FunctionId function;
  ir::InstructionId instruction;

  friend auto operator<=>(Site, Site) = default;
};

std::vector<Site> all_sites(const ir::Module& module);
/// False if the instruction has been deleted.
ir::BlockId block_of(const ir::Function& function, ir::InstructionId id);
std::vector<ir::Value> copy_operands(const ir::Function& function, ir::InstructionId id);

/// The other defined functions that a call may reach. An indirect call may be of any function of its type.
std::vector<ir::FunctionId> possible_callees(const ir::Module& module, Site call);

/// Deletes an instruction, and gives its users the replacement, or zero if there is none.
bool replace(CaseFile& file, Site site, ir::Value replacement = {});
void set_terminator(ir::Function& function, ir::BlockId block, ir::Opcode opcode, ir::Value operand);
/// What `build` appends goes before the instruction. Returns what it does.
ir::Value insert_before(ir::Module& module, Site site, const std::function<ir::Value(ir::Builder&)>& build);

/// Whether it is an integer, a floating-point number or a vector of those.
bool is_plain_bits(const ir::Module& module, ir::TypeId type);
/// The value's bits as another such type, cut or extended.
ir::Value convert_bits(ir::Builder& builder, ir::Value value, ir::TypeId type, ir::Opcode extension = ir::Opcode::ZExt);

/// The bits that each instruction last gave on the first input, where they are defined.
std::map<Site, ir::WideInt> observe_values(const CaseFile& file);

/// What the first input's registers hold for each parameter, as 128 bits, unspecified ones included.
std::vector<ir::WideInt> raw_arguments(const CaseFile& file);
/// Makes these the only input. False if the parameters need too many registers.
bool set_raw_arguments(CaseFile& file, const std::vector<ir::WideInt>& arguments);
/// Gives a function the type that suits its parameters and this result.
void set_signature(ir::Module& module, ir::FunctionId id, ir::TypeId result, ir::Signature signature);

}  // namespace lockstep::fuzz
