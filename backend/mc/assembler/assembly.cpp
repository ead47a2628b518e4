#include "backend/mc/assembler/assembly.hpp"

#include <fmt/core.h>

namespace lockstep::mc {

Value Assembly::value() {
  ParseError error;
  const std::optional<Value> parsed = parse_expression(statement.cursor, &symbols, error);
  if (!parsed) throw Fault(statement.base + error.offset, error.message);
  return *parsed;
}

int64_t Assembly::constant() {
  const Origin origin = statement.origin();
  const Value parsed = value();
  if (parsed.term) throw Fault(origin, "expected a number that is known here, with no address or later symbol in it");
  return parsed.constant;
}

int64_t Assembly::constant(int64_t least, int64_t greatest) {
  const Origin origin = statement.origin();
  const int64_t number = constant();
  if (number < least || number > greatest)
    throw Fault(origin, fmt::format("expected a number in [{}, {}]", least, greatest));
  return number;
}

Guess& Assembly::size() {
  const Origin origin = statement.origin();
  const Value parsed = value();
  if (!parsed.term) return known_size = {.value = parsed.constant, .origin = origin};
  if (guesses_used == guesses.size()) guesses.emplace_back();
  Guess& guess = guesses[guesses_used++];
  guess.expression = symbols.expression(parsed);
  guess.origin = origin;
  return guess;
}

}  // namespace lockstep::mc
