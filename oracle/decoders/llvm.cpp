// LLVM's disassembler through its C API. The library is loaded at run time, so no LLVM is needed to build, and it is
// never unloaded, since its static destructors do not expect that.

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "oracle/decoders/decoder.hpp"

namespace lockstep::oracle {
namespace {

constexpr unsigned oldest_release = 14;
constexpr unsigned newest_release = 30;
constexpr unsigned first_with_all_features = 15;

template <typename Function>
Function* find(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

using Create = void*(const char* triple, const char* cpu, const char* features, void*, int, void*, void*);
using Disassemble = size_t(void* context, const void* bytes, uint64_t size, uint64_t address, char* text, size_t room);

class Llvm final : public Decoder {
 public:
  Llvm(void* library, const char* features)
      : context_(find<Create>(library, "LLVMCreateDisasmCPUFeatures")("aarch64", "generic", features, nullptr, 0,
                                                                      nullptr, nullptr),
                 find<void(void*)>(library, "LLVMDisasmDispose")),
        disassemble_(find<Disassemble>(library, "LLVMDisasmInstruction")) {}

  void start(std::span<const uint32_t> words) override { words_ = words; }

  std::string_view read(size_t index) override {
    if (disassemble_(context_.get(), &words_[index], sizeof(uint32_t), 0, text_.data(), text_.size()) == 0) return {};
    return text_.data() + (text_[0] == '\t' ? 1 : 0);
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
  Disassemble* disassemble_;
  std::span<const uint32_t> words_;
  std::array<char, 256> text_{};
};

void* load(const std::string& name) {
  void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) return nullptr;
  for (const char* part : {"TargetInfo", "TargetMC", "Disassembler"}) {
    auto* initialise = find<void()>(library, fmt::format("LLVMInitializeAArch64{}", part).c_str());
    if (initialise == nullptr) return nullptr;
    initialise();
  }
  return library;
}

// Releases before 16 do not tell their version, but their files' names do.
std::string version_of(void* library) {
  if (auto* ask = find<void(unsigned*, unsigned*, unsigned*)>(library, "LLVMGetVersion")) {
    std::array<unsigned, 3> parts{};
    ask(&parts[0], &parts[1], &parts[2]);
    return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
  }
  Dl_info file{};
  dladdr(dlsym(library, "LLVMDisasmInstruction"), &file);
  const char* dash = file.dli_fname == nullptr ? nullptr : std::strrchr(file.dli_fname, '-');
  return std::to_string(dash == nullptr ? 0 : std::strtoul(dash + 1, nullptr, 10));
}

void* load_installed() {
  for (const unsigned release : llvm_releases()) {
    for (const std::string& name : {fmt::format("libLLVM.so.{}.1", release), fmt::format("libLLVM-{}.so.1", release),
                                    fmt::format("libLLVM-{}.so", release)}) {
      if (void* library = load(name)) return library;
    }
  }
  return nullptr;
}

}  // namespace

std::vector<unsigned> llvm_releases() {
  std::vector<unsigned> releases = {reference_llvm};
  for (unsigned release = newest_release; release >= oldest_release; --release) {
    if (release != reference_llvm) releases.push_back(release);
  }
  return releases;
}

LlvmDecoders open_llvm(const std::string& library) {
  void* loaded = library.empty() ? load_installed() : load(library);
  if (loaded == nullptr) return {};
  const std::string version = version_of(loaded);
  const unsigned release = std::stoul(version);
  LlvmDecoders decoders{.base = std::make_unique<Llvm>(loaded, llvm_base_features)};
  decoders.base->traits = {
      .version = version, .same_text = release == reference_llvm, .refuses_unpredictable = true, .base_only = true};
  if (release >= first_with_all_features) decoders.extended = std::make_unique<Llvm>(loaded, "+all");
  return decoders;
}

}  // namespace lockstep::oracle
