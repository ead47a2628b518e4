#include "fuzz/checks/words/panel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "backend/support/diagnostic.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t max_decoder_limit_seconds = 600;

struct Adapter {
  std::string_view name;
  enum class Role : uint8_t { Library, Disassembler, Assembler } role;
  std::string_view package;
  void (*open)(const std::string& path, Oracle& oracle);
};

void open_llvm(const std::string& path, Oracle& opened) {
  oracle::LlvmDecoders decoders = oracle::open_llvm(path);
  opened.decoder = std::move(decoders.base);
  opened.extended = std::move(decoders.extended);
}

void open_capstone(const std::string& path, Oracle& opened) {
  if (!path.empty()) throw InputError("Capstone is linked in, so it takes no path; build against another to change it");
  opened.decoder = oracle::open_capstone();
}

using Path = const std::string&;
constexpr std::array<Adapter, 5> adapters = {{
    {"capstone", Adapter::Role::Library, "libcapstone-dev", open_capstone},
    {"llvm", Adapter::Role::Library, "libllvm22", open_llvm},
    {"objdump", Adapter::Role::Disassembler, "binutils-aarch64-linux-gnu",
     [](Path path, Oracle& opened) { opened.decoder = oracle::open_objdump(path); }},
    {"llvm-mc", Adapter::Role::Assembler, "llvm-22",
     [](Path path, Oracle& opened) { opened.assembler = oracle::open_llvm_mc(path); }},
    {"gnu-as", Adapter::Role::Assembler, "binutils-aarch64-linux-gnu",
     [](Path path, Oracle& opened) { opened.assembler = oracle::open_gnu_as(path); }},
}};

struct Request {
  std::string path;
  /// By the user, and so to be run in any version.
  bool named = false;
  bool required = false;
};

const Adapter& find_adapter(std::string_view name, bool words_only) {
  const auto* const found = std::ranges::find(adapters, name, &Adapter::name);
  if (found == adapters.end()) {
    std::vector<std::string_view> names(adapters.size());
    std::ranges::transform(adapters, names.begin(), &Adapter::name);
    throw InputError(fmt::format("unknown oracle '{}'; the oracles are {}", name, fmt::join(names, ", ")));
  }
  if (words_only && found->role == Adapter::Role::Assembler) {
    throw InputError(fmt::format("{} is an assembler, and this run asks only decoders", name));
  }
  return *found;
}

// By address, which is the order of the adapters.
std::map<const Adapter*, Request> read_requests(const OracleChoice& choice) {
  std::map<const Adapter*, Request> requests;
  for (const Adapter& adapter : adapters) {
    const bool usual = adapter.role == Adapter::Role::Assembler
                           ? !choice.words_only
                           : adapter.role == Adapter::Role::Library || !choice.libraries_by_default;
    if (usual && choice.names.empty()) requests[&adapter];
  }
  for (const auto* list : {&choice.names, &choice.required}) {
    for (const std::string& text : *list) {
      const size_t equals = text.find('=');
      Request& request = requests[&find_adapter(text.substr(0, equals), choice.words_only)];
      if (equals != std::string::npos) request.path = text.substr(equals + 1);
      request.named = true;
      request.required = list == &choice.required;
    }
  }
  return requests;
}

// False if no survey speaks for the oracle's version.
bool learn(const Panel& panel, Oracle& oracle) {
  bool surveyed = false;
  for (const Survey& survey : panel.surveys) {
    if (survey.tool != oracle.name || !survey.applies_to(oracle.version)) continue;
    surveyed = true;
    for (const Divergence& divergence : survey.divergences) {
      oracle.known.push_back({&survey, &divergence, survey.version == oracle.version || survey.version == "any"});
    }
  }
  return surveyed;
}

void seat(Panel& panel, const Adapter& adapter, const Request& request) {
  Oracle oracle{.name = std::string(adapter.name)};
  adapter.open(request.path, oracle);
  std::string absence;
  if (oracle.decoder || oracle.assembler) {
    oracle.version = oracle.decoder ? oracle.decoder->traits.version : oracle.assembler->version;
    // Every version of these tools has bugs, and one that nobody has listed would fail the gate for no fault of ours.
    if (!learn(panel, oracle) && !request.named && adapter.open != open_capstone) {
      absence = fmt::format("the corpus has no survey of version {}; --require {} runs it anyway", oracle.version,
                            oracle.name);
    }
  } else {
    absence = request.path.empty() ? fmt::format("not installed; Debian has it in {}", adapter.package)
                                   : fmt::format("'{}' is missing, or is not that tool", request.path);
    if (request.required) throw InputError(fmt::format("--require {}: {}", oracle.name, absence));
  }
  panel.tools.push_back({oracle.name, oracle.version, absence});
  if (absence.empty()) panel.oracles.push_back(std::move(oracle));
}

}  // namespace

Panel open_panel(const OracleChoice& choice, const std::string& corpus) {
  if (choice.decoder_limit_seconds == 0 || choice.decoder_limit_seconds > max_decoder_limit_seconds) {
    throw InputError(fmt::format("--decoder-timeout takes from 1 to {} seconds", max_decoder_limit_seconds));
  }
  Panel panel{.surveys = read_surveys(corpus + "/divergences")};
  for (const Survey& survey : panel.surveys) {
    for (const Divergence& divergence : survey.divergences) {
      if (divergence.kind == Difference::LaterExtension) panel.later_space.push_back(divergence.words);
    }
  }
  for (const auto& [adapter, request] : read_requests(choice)) seat(panel, *adapter, request);
  for (size_t index = 0; index < choice.decoder_commands.size(); ++index) {
    Oracle& oracle = panel.oracles.emplace_back(index == 0 ? "decoder" : fmt::format("decoder-{}", index + 1));
    oracle.decoder =
        oracle::open_decoder_command(oracle.name, choice.decoder_commands[index], choice.decoder_limit_seconds);
    learn(panel, oracle);
    panel.tools.push_back({oracle.name});
  }
  if (panel.oracles.empty()) {
    throw InputError(fmt::format("no oracle can run: {}: {}", panel.tools[0].name, panel.tools[0].absence));
  }
  return panel;
}

}  // namespace lockstep::fuzz
