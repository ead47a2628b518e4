#include "oracle/solver/z3.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace lockstep::oracle {
namespace {

constexpr size_t most_remembered = 20000;
/// The first try gets at most this much effort, and at most one part in `short_share`.
constexpr uint64_t short_effort = 200'000;
constexpr uint64_t short_share = 8;

/// Z3 prints each as #x or #b and its digits.
std::vector<expr::Wide> read_values(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::vector<expr::Wide> values;
  for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at)) {
    const unsigned bits = text[at + 1] == 'x' ? 4 : 1;
    expr::Wide& value = values.emplace_back();
    for (at += 2; digits.find(text[at]) != std::string_view::npos; ++at) value = value << bits | digits.find(text[at]);
  }
  return values;
}

}  // namespace

/// The few functions of Z3's C interface that a script needs.
struct Z3::Library {
  void* (*make_config)() = nullptr;
  void (*delete_config)(void* config) = nullptr;
  void* (*make_context)(void* config) = nullptr;
  void (*delete_context)(void* context) = nullptr;
  void (*set_error_handler)(void* context, void* handler) = nullptr;
  const char* (*evaluate)(void* context, const char* script) = nullptr;
  void (*get_version)(unsigned* major, unsigned* minor, unsigned* build, unsigned* revision) = nullptr;
};

Z3::Z3(const std::string& path) : library_(std::make_unique<Library>()) {
  void* handle = dlopen(path.empty() ? "libz3.so.4" : path.c_str(), RTLD_LAZY);
  if (handle == nullptr && path.empty()) handle = dlopen("libz3.so", RTLD_LAZY);
  if (handle == nullptr) {
    absence_ = dlerror();
    return;
  }
  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    if (function == nullptr) absence_ = fmt::format("the library has no {}", name);
  };
  bind(library_->make_config, "Z3_mk_config");
  bind(library_->delete_config, "Z3_del_config");
  bind(library_->make_context, "Z3_mk_context");
  bind(library_->delete_context, "Z3_del_context");
  bind(library_->set_error_handler, "Z3_set_error_handler");
  bind(library_->evaluate, "Z3_eval_smtlib2_string");
  bind(library_->get_version, "Z3_get_version");
}

Z3::~Z3() = default;

std::string Z3::version() const {
  if (!absence_.empty()) return "";
  std::array<unsigned, 4> parts = {};
  library_->get_version(&parts[0], &parts[1], &parts[2], &parts[3]);
  return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

Z3::Context Z3::make_context() const {
  const std::unique_ptr<void, void (*)(void*)> config(library_->make_config(), library_->delete_config);
  Context context(library_->make_context(config.get()), library_->delete_context);
  library_->set_error_handler(context.get(), nullptr);
  library_->evaluate(context.get(), "(set-logic QF_BV)");
  return context;
}

Answer Z3::ask(void* context, const Query& query, uint64_t effort) const {
  const auto evaluate = [&](const std::string& script) {
    return std::string(library_->evaluate(context, script.c_str()));
  };
  const std::string reply =
      evaluate(fmt::format("(push)\n{}(set-option :rlimit {})\n(check-sat-using qfbv)", query.text, effort));
  evaluate("(set-option :rlimit 0)");
  Answer answer;
  if (reply == "unsat\n") {
    answer.kind = Answer::Kind::Unsatisfiable;
  } else if (reply == "sat\n") {
    std::string request;
    for (size_t number = 0; number < query.variables.size(); ++number)
      request += fmt::format("(get-value (v{}))", number);
    std::vector<expr::Wide> model = read_values(evaluate(request));
    if (model.size() == query.variables.size()) answer = {Answer::Kind::Satisfiable, std::move(model)};
  } else if (reply.find("unknown\n") == std::string::npos && reply.find("resource limit") == std::string::npos) {
    throw std::logic_error("Z3 refused a query: " + reply);
  }
  evaluate("(pop)");
  return answer;
}

// Making a context costs more than most queries, so one is kept for a first, short try. What Z3 does there depends a
// little on what it was asked before. So a query that could come near the limit is decided in a new context.
const Answer& Z3::solve(const Query& query, uint64_t effort) {
  if (answers_.size() > most_remembered) {
    answers_.clear();
    kept_.reset();
  }
  const std::string key = fmt::format("{} {}", effort, query.text);
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  if (!absence_.empty()) return answers_[key];
  if (!kept_) kept_ = make_context();
  Answer answer = ask(kept_.get(), query, std::min(short_effort, effort / short_share + 1));
  if (answer.kind == Answer::Kind::Unknown) {
    kept_.reset();
    answer = ask(make_context().get(), query, effort);
  }
  return answers_[key] = std::move(answer);
}

}  // namespace lockstep::oracle
