#pragma once

#include "backend/mc/object/format.hpp"

namespace lockstep::aarch64 {

/// The fixups and relocations of "ELF for the Arm 64-bit Architecture", for LP64.
const mc::ObjectFormat& object_format();

}  // namespace lockstep::aarch64
