#pragma once

#include <cstdint>

namespace lockstep::oracle {

/// One mapped range of the guest, backed by host memory that is committed only when touched.
class Region {
 public:
  Region(uint64_t base, uint64_t capacity);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

  uint64_t base() const { return base_; }
  uint64_t end() const { return base_ + size_; }
  uint64_t size() const { return size_; }
  uint64_t capacity() const { return capacity_; }
  /// Sets how much of the capacity the guest may touch.
  void resize(uint64_t size) { size_ = size; }
  bool contains(uint64_t address, uint64_t size) const {
    return address >= base_ && address <= end() && size <= end() - address;
  }
  uint8_t* at(uint64_t address) const { return bytes_ + (address - base_); }

 private:
  uint64_t base_;
  uint64_t capacity_;
  uint64_t size_;
  uint8_t* bytes_;
};

/// The guest's whole address space. Every address is above 4 GiB, so a pointer cut to 32 bits faults.
struct GuestMemory {
  static constexpr uint64_t page_bytes = 4096;

  /// Code, constants and the global offset table: readable and executable.
  Region image{0x55'1000'0000, 32 << 20};
  /// Variables, thread-local ones too: readable and writable.
  Region data{0x55'2000'0000, 64 << 20};
  Region stack{0x7f'ff00'0000, 8 << 20};

  /// Thread-local variables lie among the others, and are reached by their distance from this.
  uint64_t thread_pointer() const { return data.base(); }

  /// Both give null unless the guest may access the whole range in that way.
  const uint8_t* readable(uint64_t address, uint64_t size) const;
  uint8_t* writable(uint64_t address, uint64_t size) const;
};

}  // namespace lockstep::oracle
