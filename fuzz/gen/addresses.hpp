#pragma once

#include <cstdint>
#include <string_view>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// Every variable and alloca gives at least this many bytes, at this alignment.
constexpr uint64_t object_bytes = 48;
constexpr uint64_t object_alignment = 16;

struct Access {
  uint64_t size = 1;
  uint64_t alignment = 1;
  bool writes = false;
};

/// An address fit for the access, in some addressing shape, and most often in an object that is in use already.
Pointer choose_address(FunctionWriter& writer, Access access);

/// `offset` is at most the pointer's size.
Pointer advance(FunctionWriter& writer, const Pointer& base, uint64_t offset);

/// An uninitialised alloca of the entry block.
Value allocate(FunctionWriter& writer, std::string_view type, uint64_t alignment);

/// Initialises `object_bytes` at the address, and brings them into scope.
Pointer add_stack_object(FunctionWriter& writer, const Value& address);

}  // namespace lockstep::fuzz::gen
