#include "backend/tblgen/records/operators.hpp"

#include <algorithm>

namespace lockstep::tblgen {
namespace {

using Result = OperatorSyntax::Result;
using enum OperatorSyntax::TypeArgument;

constexpr uint8_t chain = OperatorSyntax::chain;
constexpr uint8_t number = Accepts::number;
constexpr uint8_t string = Accepts::string;
constexpr uint8_t dag = Accepts::dag;
constexpr uint8_t list = Accepts::list;
constexpr uint8_t record = Accepts::record;
constexpr uint8_t unset = Accepts::unset;
constexpr uint8_t typed = Accepts::typed;
constexpr uint8_t any = Accepts::any;
constexpr uint8_t ordered = number | string;

constexpr auto table = std::to_array<OperatorSyntax>({
    {"add", Operator::Add, Result::Int, 2, chain, {number}},
    {"and", Operator::And, Result::Int, 2, chain, {number}},
    {"cast", Operator::Cast, Result::OfOperands, 1, 1, {any}, Required},
    {"con", Operator::Con, Result::Dag, 2, chain, {dag}},
    {"cond", Operator::Cond, Result::OfOperands},
    {"dag", Operator::Dag, Result::Dag, 3, 3, {any, list | unset, list | unset}},
    {"div", Operator::Div, Result::Int, 2, 2, {number, number}},
    {"empty", Operator::Empty, Result::Int, 1, 1, {list | string | dag}},
    {"eq", Operator::Eq, Result::Bit, 2, 2, {ordered | record, ordered | record}},
    {"exists", Operator::Exists, Result::Int, 1, 1, {string}, Required},
    {"filter", Operator::Filter, Result::OfOperands},
    {"find", Operator::Find, Result::Int, 2, 3, {string | unset, string | unset, number | unset}},
    {"foldl", Operator::Foldl, Result::OfOperands},
    {"foreach", Operator::Foreach, Result::OfOperands},
    {"ge", Operator::Ge, Result::Bit, 2, 2, {ordered, ordered}},
    {"getdagarg", Operator::GetDagArg, Result::OfOperands, 2, 2, {dag, ordered}, Required},
    {"getdagname", Operator::GetDagName, Result::String, 2, 2, {dag, number}},
    {"getdagop", Operator::GetDagOp, Result::OfOperands, 1, 1, {dag}, Optional},
    {"getdagopname", Operator::GetDagOpName, Result::String, 1, 1, {dag}},
    {"gt", Operator::Gt, Result::Bit, 2, 2, {ordered, ordered}},
    {"head", Operator::Head, Result::OfOperands, 1, 1, {list}},
    {"if", Operator::If, Result::OfOperands, 3, 3, {any, any, any}},
    {"initialized", Operator::Initialized, Result::Int, 1, 1, {any}},
    {"instances", Operator::Instances, Result::OfOperands, 0, 1, {string}, Required},
    {"interleave", Operator::Interleave, Result::String, 2, 2, {list, string}},
    {"isa", Operator::IsA, Result::Int, 1, 1, {any}, Required},
    {"le", Operator::Le, Result::Bit, 2, 2, {ordered, ordered}},
    {"listconcat", Operator::ListConcat, Result::OfOperands, 2, chain, {list}},
    {"listflatten", Operator::ListFlatten, Result::OfOperands, 1, 1, {list}},
    {"listremove", Operator::ListRemove, Result::OfOperands, 2, 2, {list, list}},
    {"listsplat", Operator::ListSplat, Result::OfOperands, 2, 2, {typed, number}},
    {"logtwo", Operator::LogTwo, Result::Int, 1, 1, {any}},
    {"lt", Operator::Lt, Result::Bit, 2, 2, {ordered, ordered}},
    {"match", Operator::Match, Result::Bit, 2, 2, {string, string}},
    {"mul", Operator::Mul, Result::Int, 2, chain, {number}},
    {"ne", Operator::Ne, Result::Bit, 2, 2, {ordered | record, ordered | record}},
    {"not", Operator::Not, Result::Int, 1, 1, {any}},
    {"or", Operator::Or, Result::Int, 2, chain, {number}},
    {"range", Operator::Range, Result::OfOperands, 1, 3, {number | list, number, number}},
    {"repr", Operator::Repr, Result::String, 1, 1, {any}},
    {"setdagarg", Operator::SetDagArg, Result::Dag, 3, 3, {dag, ordered, any}},
    {"setdagname", Operator::SetDagName, Result::Dag, 3, 3, {dag, ordered, string | unset}},
    {"setdagop", Operator::SetDagOp, Result::Dag, 2, 2, {dag, record}},
    {"setdagopname", Operator::SetDagOpName, Result::Dag, 2, 2, {dag, string}},
    {"shl", Operator::Shl, Result::Int, 2, 2, {number, number}},
    {"size", Operator::Size, Result::Int, 1, 1, {list | string | dag}},
    {"sra", Operator::Sra, Result::Int, 2, 2, {number, number}},
    {"srl", Operator::Srl, Result::Int, 2, 2, {number, number}},
    {"strconcat", Operator::StrConcat, Result::String, 2, chain, {string}},
    {"sub", Operator::Sub, Result::Int, 2, 2, {number, number}},
    {"subst", Operator::Subst, Result::OfOperands, 3, 3, {any, any, typed}},
    {"substr", Operator::Substr, Result::String, 2, 3, {string | unset, number, number}},
    {"tail", Operator::Tail, Result::OfOperands, 1, 1, {list}},
    {"tolower", Operator::ToLower, Result::String, 1, 1, {any}},
    {"toupper", Operator::ToUpper, Result::String, 1, 1, {any}},
    {"xor", Operator::Xor, Result::Int, 2, chain, {number}},
    // Older spellings.
    {"getop", Operator::GetDagOp, Result::OfOperands, 1, 1, {dag}, Optional},
    {"setop", Operator::SetDagOp, Result::Dag, 2, 2, {dag, record}},
});

}  // namespace

std::span<const OperatorSyntax> bang_operators() { return table; }

std::string_view name_of(Operator operation) {
  const auto* found = std::ranges::find(table, operation, &OperatorSyntax::operation);
  return found == table.end() ? std::string_view() : found->name;
}

}  // namespace lockstep::tblgen
