#pragma once

#include <sys/mman.h>

#include <memory>
#include <new>
#include <span>

namespace lockstep::fuzz {

/// An array that forked workers share, so that what one learns outlives it. Its elements must be made of atomics, and
/// a worker may be killed between any two of its writes.
template <typename Element>
class SharedArray {
 public:
  explicit SharedArray(size_t count) {
    void* memory = mmap(nullptr, count * sizeof(Element), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    elements_ = {static_cast<Element*>(memory), count};
    std::uninitialized_value_construct(elements_.begin(), elements_.end());
  }
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;
  ~SharedArray() { munmap(elements_.data(), elements_.size_bytes()); }

  Element& operator[](size_t index) const { return elements_[index]; }
  size_t size() const { return elements_.size(); }

 private:
  std::span<Element> elements_;
};

}  // namespace lockstep::fuzz
