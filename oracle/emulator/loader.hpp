#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/emulator/guest_memory.hpp"

namespace lockstep::oracle {

/// The object is malformed, too large, or cannot be relocated.
class LoadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The object may be sound, but it is beyond this loader.
class UnsupportedObject : public LoadError {
 public:
  using LoadError::LoadError;
};

struct AddressRange {
  uint64_t begin = 0;
  uint64_t end = 0;
};

struct LoadedSymbol {
  std::string name;
  uint64_t address = 0;
  uint64_t size = 0;
  /// An undefined symbol stands for a stub, which stops the engine with a supervisor call.
  bool defined = true;
};

struct LoadedObject {
  std::vector<LoadedSymbol> symbols;
  std::vector<AddressRange> code;
  /// The writable sections, in order of address, with gaps around them.
  std::vector<AddressRange> variables;
  /// A stub for the outermost call to return to.
  uint64_t exit_stub = 0;
  /// What it takes of the image region.
  uint64_t image_start = 0;
  uint64_t image_end = 0;
};

/// `clrex; svc #0`. Unicorn would otherwise carry the exclusive monitor from one run into the next.
constexpr uint64_t stub_bytes = 8;

/// Links a relocatable AArch64 ELF object on its own: read-only parts go to the image region from `image_start`, and
/// variables to the start of the data region, which is resized to fit. Throws LoadError.
LoadedObject load_object(std::string_view bytes, GuestMemory& memory, uint64_t image_start);

}  // namespace lockstep::oracle
