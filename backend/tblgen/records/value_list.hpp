#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "backend/tblgen/records/value.hpp"

namespace lockstep::tblgen {

/// The operands of a value being made. Most have few, and those need no allocation.
class ValueList {
 public:
  ValueList() = default;
  explicit ValueList(Values values) { append(values); }
  ValueList(const ValueList&) = delete;
  ValueList& operator=(const ValueList&) = delete;

  void push_back(const Value* value) {
    if (size_ == capacity_) reserve(2 * capacity_);
    data_[size_++] = value;
  }
  void append(Values values) {
    if (size_ + values.size() > capacity_) reserve(std::max(size_ + values.size(), 2 * capacity_));
    std::ranges::copy(values, data_ + size_);
    size_ += values.size();
  }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Value*& operator[](size_t index) { return data_[index]; }
  const Value** begin() { return data_; }
  const Value** end() { return data_ + size_; }
  Values values() const { return {data_, size_}; }

 private:
  void reserve(size_t capacity) {
    std::vector<const Value*> larger(capacity);
    std::copy_n(data_, size_, larger.data());
    spilled_ = std::move(larger);
    data_ = spilled_.data();
    capacity_ = capacity;
  }

  std::array<const Value*, 32> local_;
  std::vector<const Value*> spilled_;
  const Value** data_ = local_.data();
  size_t size_ = 0;
  size_t capacity_ = local_.size();
};

}  // namespace lockstep::tblgen
