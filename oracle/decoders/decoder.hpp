#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::oracle {

/// Someone else's disassembler.
class Decoder {
 public:
  struct Traits {
    std::string version;
    /// It prints the text that we promise to print.
    bool same_text = false;
    /// It refuses exactly the words that we call unpredictable.
    bool refuses_unpredictable = false;
    /// It knows nothing later than Armv8.0-A, so whatever it accepts we must accept.
    bool base_only = false;
    /// It takes word N of a batch to lie at N times this. Targets are printed as addresses.
    uint64_t address_step = 0;
  };

  virtual ~Decoder() = default;

  /// The words must outlive the calls of `read`. A program is run here, and may throw ToolFailure.
  virtual void start(std::span<const uint32_t> words) = 0;
  /// The text of one word of the batch, or nothing if it refuses the word. It lasts until the next call.
  virtual std::string_view read(size_t index) = 0;

  Traits traits;
};

/// The library that we are linked with.
std::unique_ptr<Decoder> open_capstone();

struct LlvmDecoders {
  std::unique_ptr<Decoder> base;
  /// With every extension on. Null before LLVM 15, which has no way to ask for that.
  std::unique_ptr<Decoder> extended;
};

/// The LLVM release whose text we print.
constexpr unsigned reference_llvm = 22;
/// The features that make LLVM's generic processor Armv8.0-A.
constexpr const char* llvm_base_features = "+v8a,+fp-armv8,+neon,+crc,+aes,+sha2,-ete,-trbe";
/// The releases to look for: the reference, then the others from the newest.
std::vector<unsigned> llvm_releases();

// Each of these looks in the usual places if the path is empty, and gives null if it finds nothing that works.
LlvmDecoders open_llvm(const std::string& library);
std::unique_ptr<Decoder> open_objdump(const std::string& program);

/// A program that speaks the line protocol of docs/encodings.md. Throws InputError if there is no such program.
std::unique_ptr<Decoder> open_decoder_command(const std::string& name, std::string_view command,
                                              unsigned limit_seconds);

}  // namespace lockstep::oracle
