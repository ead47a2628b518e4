#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

#include "oracle/emulator/engine.hpp"
#include "oracle/emulator/guest_memory.hpp"

namespace lockstep::oracle {

/// A library function takes its arguments from `before`, and sets only its result in `after`.
struct LibraryCall {
  const Registers& before;
  Registers& after;
  const GuestMemory& memory;
};

/// The guest passed arguments on which the real function would fault or misbehave.
class LibraryFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using LibraryFunction = std::function<void(const LibraryCall&)>;

/// The host's stand-in for a function of libc, libm or libgcc that compilers call. Null if there is none.
const LibraryFunction* find_library_function(std::string_view name);

}  // namespace lockstep::oracle
