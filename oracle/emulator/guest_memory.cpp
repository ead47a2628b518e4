#include "oracle/emulator/guest_memory.hpp"

#include <sys/mman.h>

#include <new>

namespace lockstep::oracle {

Region::Region(uint64_t base, uint64_t capacity) : base_(base), capacity_(capacity), size_(capacity) {
  void* bytes = mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) throw std::bad_alloc();
  bytes_ = static_cast<uint8_t*>(bytes);
}

Region::~Region() { munmap(bytes_, capacity_); }

const uint8_t* GuestMemory::readable(uint64_t address, uint64_t size) const {
  return image.contains(address, size) ? image.at(address) : writable(address, size);
}

uint8_t* GuestMemory::writable(uint64_t address, uint64_t size) const {
  if (stack.contains(address, size)) return stack.at(address);
  return data.contains(address, size) ? data.at(address) : nullptr;
}

}  // namespace lockstep::oracle
