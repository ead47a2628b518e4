#include "fuzz/campaign/packing.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include "reports/storage.hpp"

namespace lockstep::fuzz {

static_assert(std::endian::native == std::endian::little, "the state file's numbers are little-endian");

void Packer::put(uint64_t number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); }

void Packer::put(double number) { put(std::bit_cast<uint64_t>(number)); }

void Packer::put(const std::string& text) {
  put(uint64_t{text.size()});
  bytes += text;
}

void Packer::put(const Tally& tally) { put(reports::pack(tally)); }

void Packer::put(const Finding& finding) {
  Tally holder;
  holder.add(finding);
  put(holder);
}

std::string_view Unpacker::take(uint64_t size) {
  if (size > rest_.size()) throw std::range_error("it ends too early");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

uint64_t Unpacker::take_number() {
  uint64_t number = 0;
  std::memcpy(&number, take(sizeof number).data(), sizeof number);
  return number;
}

void Unpacker::get(double& number) { number = std::bit_cast<double>(take_number()); }

void Unpacker::get(Tally& tally) { tally = reports::unpack_tally(take(take_number())); }

void Unpacker::get(Finding& finding) {
  Tally holder;
  get(holder);
  if (holder.findings.empty()) throw std::range_error("a finding is missing");
  finding = std::move(holder.findings.begin()->second);
}

void Unpacker::get(Triaged& triaged) {
  triaged.verdict = static_cast<Triaged::Verdict>(take_number());
  get(triaged.finding);
}

}  // namespace lockstep::fuzz
