#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "backend/mc/assembler/assembly.hpp"
#include "backend/mc/object/leb128.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/file.hpp"

namespace lockstep::mc {
namespace {

constexpr int64_t max_alignment_power = 31;
constexpr int64_t max_count = std::numeric_limits<int64_t>::max();
constexpr int64_t max_fill_pattern_bytes = Sources::max_added_bytes;

uint8_t byte_operand(Assembly& assembly) { return static_cast<uint8_t>(assembly.constant(-128, 255)); }

uint8_t optional_fill(Assembly& assembly) { return assembly.statement.accept(',') ? byte_operand(assembly) : 0; }

void require_fit(int64_t value, unsigned size, Origin origin) {
  const unsigned width = 8 * size;
  if (fits_signed(value, width) || fits_unsigned(value, width)) return;
  throw Fault(origin, fmt::format("expected a number in [-{}, {}]", uint64_t{1} << (width - 1), low_mask(width)));
}

/// Takes the `@plt` of `symbol@plt - .` out of the item at the cursor, so that what is left is a plain expression.
std::string take_modifier(Statement& statement) {
  const std::span<Token> rest = statement.rest();
  for (auto token = rest.begin(); token->kind != TokenKind::End && !token->is(','); ++token) {
    if (token->is('@') && token[1].kind == TokenKind::Identifier) {
      std::string modifier = lowered(token[1].text);
      std::move_backward(rest.begin(), token, token + 2);
      statement.cursor += 2;
      return modifier;
    }
  }
  return {};
}

template <unsigned Size>
void integers(Assembly& assembly) {
  assembly.statement.list([&] {
    const Origin origin = assembly.statement.origin();
    assembly.out.set_origin(origin);
    const std::string modifier = take_modifier(assembly.statement);
    const Value value = assembly.value();
    if (value.term || !modifier.empty()) return assembly.out.value(assembly.symbols.expression(value), Size, modifier);
    require_fit(value.constant, Size, origin);
    assembly.out.integer(value.constant, Size);
  });
}

/// A literal too wide for the lexer, in decimal or hexadecimal.
std::optional<__uint128_t> wide_literal(std::string_view text) {
  const bool is_hexadecimal = lowered(text.substr(0, 2)) == "0x";
  if (is_hexadecimal) text.remove_prefix(2);
  if (text.empty() || (!is_hexadecimal && text.front() == '0')) return std::nullopt;
  const int radix = is_hexadecimal ? 16 : 10;
  __uint128_t value = 0;
  for (const char& letter : text) {
    uint8_t digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, radix).ec != std::errc() ||
        __builtin_mul_overflow(value, radix, &value) || __builtin_add_overflow(value, digit, &value)) {
      return std::nullopt;
    }
  }
  return value;
}

void octawords(Assembly& assembly) {
  Statement& statement = assembly.statement;
  statement.list([&] {
    const bool is_alone =
        !statement.at_end() && (statement.cursor[1].is(',') || statement.cursor[1].kind == TokenKind::End);
    std::optional<__uint128_t> value = is_alone ? wide_literal(statement.peek().text) : std::nullopt;
    if (value) {
      statement.take();
    } else {
      value = static_cast<__int128_t>(assembly.constant());
    }
    assembly.out.integer(static_cast<uint64_t>(*value), sizeof(uint64_t));
    assembly.out.integer(static_cast<uint64_t>(*value >> 64), sizeof(uint64_t));
  });
}

template <typename Float, typename Bits>
void floats(Assembly& assembly) {
  Statement& statement = assembly.statement;
  statement.list([&] {
    const Origin origin = statement.origin();
    const bool is_negative = statement.accept('-');
    if (!is_negative) statement.accept('+');
    const std::string word = statement.at_end() || statement.peek().is(',') ? "" : lowered(statement.word());
    // GNU as lets a zero and a letter, as in 0f1.5 or 0d1.5, mark a number as floating.
    const bool has_prefix =
        word.size() > 2 && word[0] == '0' && std::string_view("xfdr").find(word[1]) != std::string_view::npos;
    const auto format = word.starts_with("0x") ? std::chars_format::hex : std::chars_format::general;
    Float value = 0;
    const char* end = word.data() + word.size();
    const auto [stop, problem] = std::from_chars(word.data() + (has_prefix ? 2 : 0), end, value, format);
    if (problem == std::errc::result_out_of_range)
      throw Fault(origin, fmt::format("this is out of range for a {}-bit float", 8 * sizeof value));
    if (problem != std::errc() || stop != end) throw Fault(origin, "expected a floating-point number");
    // Both GNU as and llvm-mc set every bit of a NaN's payload.
    if (std::isnan(value)) value = std::bit_cast<Float>(static_cast<Bits>(std::numeric_limits<Bits>::max() >> 1));
    assembly.out.integer(std::bit_cast<Bits>(is_negative ? -value : value), sizeof value);
  });
}

template <bool Terminated>
void strings(Assembly& assembly) {
  assembly.statement.list([&] {
    std::string bytes = assembly.statement.string();
    while (assembly.statement.peek().kind == TokenKind::String) bytes += assembly.statement.string();
    if (Terminated) bytes += '\0';
    assembly.out.bytes(bytes);
  });
}

template <typename Integer>
void variable_length(Assembly& assembly) {
  assembly.statement.list([&] {
    Guess& guess = assembly.size();
    const std::string bytes = leb128(static_cast<Integer>(guess.value), guess.least_bytes);
    guess.least_bytes = bytes.size();
    assembly.out.bytes(bytes);
  });
}

int64_t count_operand(Assembly& assembly) {
  const Guess& count = assembly.size();
  if (count.value < 0) throw Fault(count.origin, fmt::format("the count is {}, but must not be negative", count.value));
  return count.value;
}

void space(Assembly& assembly) {
  const int64_t count = count_operand(assembly);
  assembly.out.fill(count, optional_fill(assembly));
}

void repeat(Assembly& assembly, int64_t count, unsigned size, uint64_t value) {
  const bool is_one_byte = size == 1 || value == 0;
  if (count > (is_one_byte ? max_count : max_fill_pattern_bytes) / size) {
    throw Fault(assembly.statement.start, fmt::format("a pattern may fill at most {} bytes", max_fill_pattern_bytes));
  }
  if (is_one_byte) return assembly.out.fill(count * size, static_cast<uint8_t>(value));
  std::string bytes(count * size, '\0');
  for (size_t index = 0; index < bytes.size(); ++index) bytes[index] = static_cast<char>(value >> (8 * (index % size)));
  assembly.out.bytes(bytes);
}

void fill(Assembly& assembly) {
  constexpr unsigned max_value_bytes = 4;
  Statement& statement = assembly.statement;
  const int64_t count = count_operand(assembly);
  const auto size = static_cast<unsigned>(statement.accept(',') ? assembly.constant(0, sizeof(uint64_t)) : 1);
  uint64_t value = 0;
  if (statement.accept(',')) {
    const Origin origin = statement.origin();
    const int64_t given = assembly.constant();
    require_fit(given, std::clamp(size, 1U, max_value_bytes), origin);
    value = given & low_mask(8 * max_value_bytes);
  }
  if (size != 0) repeat(assembly, count, size, value);
}

void pad_with_pattern(Assembly& assembly, const Alignment& alignment, int64_t pattern, unsigned size) {
  const uint64_t padding = -assembly.out.layout().here().offset % alignment.bytes;
  if (alignment.max_padding != 0 && padding > alignment.max_padding) return;
  if (padding % size != 0) {
    throw Fault(assembly.statement.start, fmt::format("a pattern of {} bytes cannot fill a gap of {}", size, padding));
  }
  repeat(assembly, static_cast<int64_t>(padding / size), size, pattern);
}

void align_to(Assembly& assembly, uint64_t bytes, unsigned fill_size) {
  Statement& statement = assembly.statement;
  Alignment alignment = {.bytes = bytes};
  std::optional<int64_t> pattern;
  if (statement.accept(',')) {
    const auto greatest = static_cast<int64_t>(low_mask(8 * fill_size));
    if (!statement.peek().is(',') && !statement.at_end()) pattern = assembly.constant(~(greatest / 2), greatest);
    if (statement.accept(',')) alignment.max_padding = assembly.constant(0, max_count);
  }
  if (pattern && fill_size == 1) alignment.fill = static_cast<uint8_t>(*pattern);
  if (pattern && fill_size != 1) pad_with_pattern(assembly, alignment, *pattern, fill_size);
  assembly.out.align(alignment);
}

template <unsigned FillSize>
void align_to_power(Assembly& assembly) {
  align_to(assembly, uint64_t{1} << assembly.constant(0, max_alignment_power), FillSize);
}

template <unsigned FillSize>
void align_to_bytes(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  const uint64_t bytes = std::max<int64_t>(assembly.constant(0, int64_t{1} << max_alignment_power), 1);
  if (!std::has_single_bit(bytes)) throw Fault(origin, "an alignment must be a power of two");
  align_to(assembly, bytes, FillSize);
}

void include_bytes(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const Origin origin = statement.origin();
  const std::string contents = read_file(assembly.sources.find_file(statement.string(), origin));
  std::string_view bytes = contents;
  if (statement.accept(',')) {
    if (!statement.peek().is(',')) bytes.remove_prefix(assembly.constant(0, std::ssize(bytes)));
    if (statement.accept(',')) bytes = bytes.substr(0, assembly.constant(0, std::ssize(bytes)));
  }
  assembly.out.bytes(bytes);
}

void instruction_words(Assembly& assembly) {
  if (assembly.statement.at_end()) assembly.statement.fail("expected an instruction word");
  assembly.statement.list([&] {
    const int64_t word = assembly.constant(std::numeric_limits<int32_t>::min(), std::numeric_limits<uint32_t>::max());
    assembly.out.instruction_word(static_cast<uint32_t>(word));
  });
}

constexpr Directive data_directive_rows[] = {
    {".byte", integers<1>},
    {".dc.b", integers<1>},
    {".hword", integers<2>},
    {".short", integers<2>},
    {".2byte", integers<2>},
    {".dc.w", integers<2>},
    {".word", integers<4>},
    {".long", integers<4>},
    {".int", integers<4>},
    {".4byte", integers<4>},
    {".dc.l", integers<4>},
    {".xword", integers<8>},
    {".dword", integers<8>},
    {".quad", integers<8>},
    {".8byte", integers<8>},
    {".dc.a", integers<8>},
    {".octa", octawords},
    {".float", floats<float, uint32_t>},
    {".single", floats<float, uint32_t>},
    {".double", floats<double, uint64_t>},
    {".ascii", strings<false>},
    {".asciz", strings<true>},
    {".string", strings<true>},
    {".uleb128", variable_length<uint64_t>},
    {".sleb128", variable_length<int64_t>},
    {".zero", space},
    {".space", space},
    {".skip", space},
    {".fill", fill},
    {".org", advance_to},
    {".align", align_to_power<1>},
    {".p2align", align_to_power<1>},
    {".p2alignw", align_to_power<2>},
    {".p2alignl", align_to_power<4>},
    {".balign", align_to_bytes<1>},
    {".balignw", align_to_bytes<2>},
    {".balignl", align_to_bytes<4>},
    {".even", [](Assembly& assembly) { assembly.out.align({.bytes = 2}); }},
    {".incbin", include_bytes},
    {".inst", instruction_words},
};

}  // namespace

std::span<const Directive> data_directives() { return data_directive_rows; }

void advance_to(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  const Layout& layout = assembly.out.layout();
  const Value target = assembly.value();
  uint64_t offset = target.constant;
  if (target.term) {
    const Relocatable value = layout.evaluate(assembly.symbols.expression(target)).value_or(Relocatable());
    const auto place = value.subtracted ? std::nullopt : layout.place(value.added);
    if (!place || place->section != layout.current())
      throw Fault(origin, "expected a place in this section that is known here");
    offset = place->offset + value.constant;
  }
  if (static_cast<int64_t>(offset) < static_cast<int64_t>(layout.here().offset)) {
    throw Fault(origin, fmt::format("cannot move back from offset {} to {}", layout.here().offset,
                                    static_cast<int64_t>(offset)));
  }
  assembly.out.fill(offset - layout.here().offset, optional_fill(assembly));
}

}  // namespace lockstep::mc
