#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/expr/parse.hpp"
#include "backend/support/interner.hpp"
#include "backend/tables/target_tables.hpp"
#include "backend/tblgen/model/load.hpp"
#include "backend/tblgen/records/records.hpp"

namespace lockstep::tables {

/// The members of TargetTables, while they grow.
struct GrowingTables {
#define LOCKSTEP_GROWING_TABLE(Row, member, file) std::vector<Row> member;
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_GROWING_TABLE)
#undef LOCKSTEP_GROWING_TABLE
};

}  // namespace lockstep::tables

namespace lockstep::tblgen {

/// Numbers some records, in the order added.
template <typename IdType>
class RecordIds {
 public:
  /// A register of a RegisterTuples, or a generic opcode that the description lacks, has a null record.
  IdType add(const Record* record) {
    if (records_.size() == IdType::none) {
      const std::string message = "too many records of one kind: the limit is " + std::to_string(IdType::none);
      throw InputError(record != nullptr ? record->diagnose(message) : Diagnostic{.message = message});
    }
    if (record != nullptr) ids_.emplace(record, IdType(records_.size()));
    records_.push_back(record);
    return IdType(records_.size() - 1);
  }
  /// False for any other record, and for null.
  IdType operator[](const Record* record) const {
    const auto found = ids_.find(record);
    return found == ids_.end() ? IdType() : found->second;
  }
  const Record* operator[](IdType id) const { return records_[id.index]; }
  IdRange<IdType> ids() const { return {0, records_.size()}; }

 private:
  std::vector<const Record*> records_;
  std::unordered_map<const Record*, IdType> ids_;
};

/// What the steps that turn records into tables share. Each step sees the rows of those before it.
class Model {
 public:
  explicit Model(const Records& description) : records(description) {}

  /// The rows so far. Adding a string, an expression or a row leaves the result stale until this is called again.
  const tables::TargetTables& tables();

  tables::Text text(std::string_view string);
  tables::Origin origin(const Record& record);
  /// Compiles Expr text that was found in the field. Throws InputError there, pointing into the text.
  expr::Expr expression(const Record& record, std::string_view field, std::string_view source,
                        const expr::Signature& signature);
  /// Gives rows of a table that is not among `rows` a home that lasts as long as the tables.
  template <typename Row>
  std::span<const Row> keep(const std::vector<Row>& table) {
    return arena_.copy(std::span<const Row>(table));
  }
  OwnedTables finish(const tables::SelectionTables& selection, const tables::SchedulingTables& scheduling);

  const Records& records;
  tables::GrowingTables rows;
  RecordIds<tables::Register> registers;
  RecordIds<tables::SubRegisterIndex> sub_register_indices;
  RecordIds<tables::RegisterClass> register_classes;
  RecordIds<tables::Bank> banks;
  RecordIds<Id<struct FeatureTag>> features;
  /// Only the operands that some instruction or alias uses, and every Codec.
  RecordIds<tables::CodecId> codecs;
  RecordIds<tables::Opcode> opcodes;

 private:
  Arena arena_;
  tables::TargetTables view_;
  Interner strings_;
  IdVector<Name, tables::Text> texts_;
  std::unordered_map<std::string, expr::Expr> expressions_;
};

/// Appends the rows to a table, and gives their range.
template <typename Row>
tables::Range append(std::vector<Row>& table, const std::vector<Row>& rows) {
  const tables::Range range{static_cast<uint32_t>(table.size()), static_cast<uint32_t>(rows.size())};
  table.insert(table.end(), rows.begin(), rows.end());
  return range;
}

/// Of a ValueType record. One that is neither integer nor floating, such as `untyped`, has kind None.
tables::ValueType value_type_of(const Record& type);

/// The features that the Predicates of an instruction, alias or pattern ask for.
tables::FeatureSet required_features(const Model& model, const Record& record);

/// Builds everything but selection and scheduling. Throws InputError.
void build_instruction_set(Model& model);

tables::SelectionTables build_selection(Model& model);
tables::SchedulingTables build_scheduling(Model& model);

/// All the steps. Throws InputError.
OwnedTables build_tables(const Records& records);

}  // namespace lockstep::tblgen
