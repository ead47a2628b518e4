#pragma once

#include <unordered_map>
#include <vector>

#include "backend/tblgen/records/database.hpp"

namespace lockstep::tblgen {

/// What each name means at the point being read.
class Scopes {
 public:
  /// Opens a scope for as long as it lives. In it, variables hide fields, and fields hide template arguments.
  class Scope {
   public:
    explicit Scope(Scopes& scopes, const Draft* record = nullptr, Signature* signature = nullptr)
        : scopes_(scopes), outer_(scopes.innermost_), record_(record), signature_(signature) {
      scopes.innermost_ = this;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { scopes_.innermost_ = outer_; }

   private:
    friend Scopes;

    Scopes& scopes_;
    Scope* outer_;
    const Draft* record_;
    Signature* signature_;
    std::unordered_map<const Symbol*, const Value*> variables_;
  };

  explicit Scopes(Database& database) : database_(database), name_keyword_(database.pool.symbol("NAME")) {}

  /// In the innermost scope, or globally if none is open. Throws InputError if the name is taken there.
  void define(const Symbol* name, const Value* value, Location location);
  void define_global(const Symbol* name, const Value* value, Location location);

  /// These give null for an unknown name.
  const Value* find_local(const Symbol* name);
  const Value* find_global(const Symbol* name) const;
  /// The class or def being read, if any.
  const Draft* record() const;

  void offer_names(NearestName& nearest) const;

 private:
  Database& database_;
  const Symbol* name_keyword_;
  Scope* innermost_ = nullptr;
  std::unordered_map<const Symbol*, const Value*> globals_;
};

}  // namespace lockstep::tblgen
