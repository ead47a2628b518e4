#pragma once

#include <span>
#include <string>
#include <string_view>

#include "backend/tblgen/syntax/limits.hpp"
#include "backend/tblgen/syntax/sources.hpp"

namespace lockstep::tblgen {

/// Values carry no location, so this knows what is being evaluated and locates errors there. It also counts the work
/// and the memory spent, and stops a description that runs away.
class Guard {
 public:
  /// While one lives, errors point at its locations: a statement, or a record and the `defm`s that made it.
  class Site {
   public:
    enum class Kind : uint8_t { Statement, Record };

    Site(Guard& guard, std::span<const Location> locations, Kind kind = Kind::Record)
        : guard_(guard), outer_(guard.site_), locations_(locations), kind_(kind) {
      guard.site_ = this;
    }
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;
    ~Site() { guard_.site_ = outer_; }

   private:
    friend Guard;

    Guard& guard_;
    const Site* outer_;
    std::span<const Location> locations_;
    Kind kind_;
  };

  /// One level of evaluation.
  class Descent {
   public:
    explicit Descent(Guard& guard) : guard_(guard) {
      guard.step();
      if (++guard.depth_ > limits::evaluation_depth) guard.fail_limit("recursion", limits::evaluation_depth, "levels");
    }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { --guard_.depth_; }

   private:
    Guard& guard_;
  };

  explicit Guard(const Sources& sources) : sources_(sources) {}

  void step(size_t count = 1) {
    steps_ += count;
    if (steps_ > limits::steps) fail_limit("the work on one record or statement", limits::steps, "steps");
  }
  void note_progress() { steps_ = 0; }
  void charge(size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > limits::memory_bytes) fail_limit("the description", limits::memory_bytes >> 20, "MiB");
  }
  void refund(size_t bytes) { bytes_ -= bytes; }

  Diagnostic diagnose(std::string message) const;
  [[noreturn]] void fail(std::string message) const;
  /// Fails at a place of its own, with notes that lead to the record being evaluated.
  [[noreturn]] void fail_at(Location location, std::string message) const;
  [[noreturn]] void fail_limit(std::string_view what, size_t limit, std::string_view unit) const;

 private:
  const Sources& sources_;
  const Site* site_ = nullptr;
  size_t depth_ = 0;
  size_t steps_ = 0;
  size_t bytes_ = 0;
};

}  // namespace lockstep::tblgen
