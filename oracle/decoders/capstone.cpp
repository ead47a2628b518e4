#include <capstone/capstone.h>
#include <fmt/core.h>

#include <stdexcept>

#include "oracle/decoders/decoder.hpp"

namespace lockstep::oracle {
namespace {

class Capstone final : public Decoder {
 public:
  Capstone() {
    if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle_) != CS_ERR_OK) {
      throw std::runtime_error("Capstone was built without AArch64");
    }
    instruction_ = cs_malloc(handle_);
    // The library tells only the first two numbers.
    int major = 0;
    int minor = 0;
    cs_version(&major, &minor);
    traits.version = fmt::format("{}.{}.{}", major, minor, CS_VERSION_EXTRA);
    traits.base_only = major <= 4;
  }
  Capstone(const Capstone&) = delete;
  Capstone& operator=(const Capstone&) = delete;
  ~Capstone() override {
    cs_free(instruction_, 1);
    cs_close(&handle_);
  }

  void start(std::span<const uint32_t> words) override { words_ = words; }

  std::string_view read(size_t index) override {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&words_[index]);
    size_t size = sizeof(uint32_t);
    uint64_t address = 0;
    if (!cs_disasm_iter(handle_, &bytes, &size, &address, instruction_)) return {};
    text_.assign(instruction_->mnemonic);
    if (instruction_->op_str[0] != 0) (text_ += ' ') += instruction_->op_str;
    return text_;
  }

 private:
  csh handle_ = 0;
  cs_insn* instruction_ = nullptr;
  std::span<const uint32_t> words_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Decoder> open_capstone() { return std::make_unique<Capstone>(); }

}  // namespace lockstep::oracle
