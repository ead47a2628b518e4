#pragma once

// The bytes in which a campaign's records pass between processes and lie in its state file.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

// A record lists its members once, in `template <typename Archive> void members(Archive& archive) { archive(a, b); }`,
// and both classes walk that list.

class Packer {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string bytes;

 private:
  void put(uint64_t number);
  void put(bool flag) { put(uint64_t{flag}); }
  void put(double number);
  void put(const std::string& text);
  void put(const Tally& tally);
  void put(const Finding& finding);
  void put(const Case& input) { (*this)(input.name, input.text); }
  void put(const KeptCase& kept) { (*this)(kept.input, kept.features); }
  void put(const Observation& observation) { (*this)(observation.tally, observation.features); }
  void put(const Triaged& triaged) { (*this)(static_cast<uint64_t>(triaged.verdict), triaged.finding); }
  void put(const reports::Moment& moment) { (*this)(moment.seconds, moment.cases, moment.findings, moment.coverage); }

  template <typename Value>
  void put(const std::vector<Value>& values) {
    put(uint64_t{values.size()});
    for (const Value& value : values) put(value);
  }

  template <typename Value>
  void put(const reports::ByName<Value>& values) {
    put(uint64_t{values.size()});
    for (const auto& [name, value] : values) (*this)(name, value);
  }

  template <typename Record>
  void put(const Record& record) {
    const_cast<Record&>(record).members(*this);
  }
};

/// Throws std::exception if the bytes are not what a Packer made of the same types.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

 private:
  std::string_view take(uint64_t size);
  uint64_t take_number();

  void get(uint64_t& number) { number = take_number(); }
  void get(bool& flag) { flag = take_number() != 0; }
  void get(double& number);
  void get(std::string& text) { text = take(take_number()); }
  void get(Tally& tally);
  void get(Finding& finding);
  void get(Case& input) { (*this)(input.name, input.text); }
  void get(KeptCase& kept) { (*this)(kept.input, kept.features); }
  void get(Observation& observation) { (*this)(observation.tally, observation.features); }
  void get(Triaged& triaged);
  void get(reports::Moment& moment) { (*this)(moment.seconds, moment.cases, moment.findings, moment.coverage); }

  template <typename Value>
  void get(std::vector<Value>& values) {
    for (uint64_t left = take_number(); left != 0; --left) get(values.emplace_back());
  }

  template <typename Value>
  void get(reports::ByName<Value>& values) {
    for (uint64_t left = take_number(); left != 0; --left) get(values[std::string(take(take_number()))]);
  }

  template <typename Record>
  void get(Record& record) {
    record.members(*this);
  }

  std::string_view rest_;
};

template <typename Value>
std::string packed(const Value& value) {
  Packer packer;
  packer(value);
  return std::move(packer.bytes);
}

template <typename Value>
Value unpacked(std::string_view bytes) {
  Value value{};
  Unpacker unpacker(bytes);
  unpacker(value);
  return value;
}

}  // namespace lockstep::fuzz
