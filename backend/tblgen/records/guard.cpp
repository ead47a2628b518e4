#include "backend/tblgen/records/guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace lockstep::tblgen {

Diagnostic Guard::diagnose(std::string message) const {
  // Recursion passes the same few places again and again; each is shown once.
  std::vector<Location> shown;
  Diagnostic diagnostic = sources_.diagnose(site_ == nullptr ? Location() : site_->locations_[0], std::move(message));
  for (const Site* site = site_; site != nullptr; site = site->outer_) {
    if (site != site_ && site->kind_ == Site::Kind::Statement) continue;
    for (const Location location : site->locations_) {
      if (std::ranges::find(shown, location) != shown.end()) continue;
      const char* note = location == site->locations_[0] ? "while evaluating this record" : "instantiated from here";
      if (!shown.empty()) diagnostic.notes.push_back(sources_.diagnose(location, note, Severity::Note));
      shown.push_back(location);
    }
  }
  return diagnostic;
}

void Guard::fail(std::string message) const { throw InputError(diagnose(std::move(message))); }

void Guard::fail_at(Location location, std::string message) const {
  Guard here = *this;
  const Site site(here, {&location, 1}, Site::Kind::Statement);
  here.fail(std::move(message));
}

void Guard::fail_limit(std::string_view what, size_t limit, std::string_view unit) const {
  fail(fmt::format("{} is past the limit of {} {}", what, limit, unit));
}

}  // namespace lockstep::tblgen
