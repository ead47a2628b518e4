// The `.cfi_` directives. Labels are final, so each becomes DWARF call frame instructions as soon as it is read.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "backend/mc/assembler/assembly.hpp"
#include "backend/mc/object/leb128.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

/// DW_CFA_*. The last three hold a 6-bit operand in the same byte.
enum Operation : uint8_t {
  AdvanceByByte = 0x02,
  OffsetExtended = 0x05,
  RestoreExtended = 0x06,
  Undefined = 0x07,
  SameValue = 0x08,
  InRegister = 0x09,
  RememberState = 0x0a,
  RestoreState = 0x0b,
  DefineAddress = 0x0c,
  DefineRegister = 0x0d,
  DefineOffset = 0x0e,
  OffsetSigned = 0x11,
  DefineAddressSigned = 0x12,
  DefineOffsetSigned = 0x13,
  ValueOffset = 0x14,
  ValueOffsetSigned = 0x15,
  NegateReturnState = 0x2d,
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
};
constexpr unsigned inline_operand_bits = 6;
constexpr int64_t max_offset = int64_t{1} << 48;

UnwindFrame& frame(Assembly& assembly) {
  if (!assembly.unwind.open) throw Fault(assembly.statement.start, "no '.cfi_startproc' comes before this");
  return *assembly.unwind.open;
}

uint64_t offset_in_function(Assembly& assembly) {
  const Place start = *assembly.out.layout().place(frame(assembly).start);
  const Place here = assembly.out.layout().here();
  if (here.section != start.section) throw Fault(assembly.statement.start, "'.cfi_startproc' was in another section");
  return here.offset - start.offset;
}

void add(Assembly& assembly, uint8_t operation, std::string_view operands = {}) {
  UnwindFrame& function = frame(assembly);
  const uint64_t step = offset_in_function(assembly) - function.size;
  function.size += step;
  if (!fits_unsigned(step, inline_operand_bits)) {
    const unsigned bytes = std::bit_ceil(divide_up(std::bit_width(step), 8));
    function.program += static_cast<char>(AdvanceByByte + std::countr_zero(bytes));
    function.program.append(reinterpret_cast<const char*>(&step), bytes);
  } else if (step != 0) {
    function.program += static_cast<char>(Advance | step);
  }
  function.program += static_cast<char>(operation);
  function.program += operands;
}

uint64_t read_register(Assembly& assembly) {
  auto& numbers = assembly.unwind.register_numbers;
  Statement& statement = assembly.statement;
  if (statement.peek().kind == TokenKind::Identifier) {
    const tables::TargetTables& tables = assembly.set.tables;
    if (numbers.empty()) {
      for (const tables::RegisterRow& row : tables.registers) {
        if (row.dwarf_number < 0) continue;
        numbers.emplace(tables[row.asm_name], row.dwarf_number);
        numbers.emplace(lowered(tables[row.origin.name]), row.dwarf_number);
      }
    }
    std::string name = lowered(statement.peek().text);
    if (const auto alias = assembly.register_aliases.find(name); alias != assembly.register_aliases.end())
      name = lowered(alias->second);
    if (const auto known = numbers.find(name); known != numbers.end()) {
      statement.take();
      return known->second;
    }
  }
  return assembly.constant(0, std::numeric_limits<uint16_t>::max());
}

int64_t read_offset(Assembly& assembly) { return assembly.constant(-max_offset, max_offset); }

int64_t factored(Assembly& assembly, int64_t offset) {
  if (offset % frame_data_alignment == 0) return offset / frame_data_alignment;
  throw Fault(assembly.statement.start,
              fmt::format("the offset is {}, but must be a multiple of {}", offset, -frame_data_alignment));
}

void set_frame_offset(Assembly& assembly, int64_t offset, std::optional<uint64_t> base = std::nullopt) {
  if (std::abs(offset) > max_offset) throw Fault(assembly.statement.start, "the frame is too large");
  assembly.unwind.frame_offset = offset;
  const std::string first = base ? leb128(*base) : "";
  if (offset >= 0) return add(assembly, base ? DefineAddress : DefineOffset, first + leb128<uint64_t>(offset));
  add(assembly, base ? DefineAddressSigned : DefineOffsetSigned, first + leb128(factored(assembly, offset)));
}

void define_address(Assembly& assembly) {
  const uint64_t base = read_register(assembly);
  assembly.statement.expect(',');
  set_frame_offset(assembly, read_offset(assembly), base);
}

enum class Saved : uint8_t { FromFrameAddress, FromFrameRegister, AsAddress };

template <Saved How>
void saved_at(Assembly& assembly) {
  const uint64_t number = read_register(assembly);
  assembly.statement.expect(',');
  const int64_t steps =
      factored(assembly, read_offset(assembly) - (How == Saved::FromFrameRegister ? assembly.unwind.frame_offset : 0));
  const bool is_value = How == Saved::AsAddress;
  if (steps < 0) return add(assembly, is_value ? ValueOffsetSigned : OffsetSigned, leb128(number) + leb128(steps));
  if (!is_value && fits_unsigned(number, inline_operand_bits))
    return add(assembly, Offset | number, leb128<uint64_t>(steps));
  add(assembly, is_value ? ValueOffset : OffsetExtended, leb128(number) + leb128<uint64_t>(steps));
}

template <Operation Chosen>
void on_registers(Assembly& assembly) {
  do {
    const uint64_t number = read_register(assembly);
    if (Chosen == RestoreExtended && fits_unsigned(number, inline_operand_bits)) {
      add(assembly, Restore | number);
    } else {
      add(assembly, Chosen, leb128(number));
    }
  } while (assembly.statement.accept(','));
}

void in_register(Assembly& assembly) {
  const uint64_t number = read_register(assembly);
  assembly.statement.expect(',');
  add(assembly, InRegister, leb128(number) + leb128(read_register(assembly)));
}

void remember_state(Assembly& assembly) {
  add(assembly, RememberState);
  assembly.unwind.remembered_offsets.push_back(assembly.unwind.frame_offset);
}

void restore_state(Assembly& assembly) {
  UnwindState& unwind = assembly.unwind;
  add(assembly, RestoreState);
  if (unwind.remembered_offsets.empty())
    throw Fault(assembly.statement.start, "no '.cfi_remember_state' comes before this");
  unwind.frame_offset = unwind.remembered_offsets.back();
  unwind.remembered_offsets.pop_back();
}

void escape(Assembly& assembly) {
  const auto read_byte = [&] { return static_cast<char>(assembly.constant(-128, 255)); };
  add(assembly, read_byte());
  while (assembly.statement.accept(',')) frame(assembly).program += read_byte();
}

void read_pointer(Assembly& assembly, uint8_t& encoding, SymbolId& symbol) {
  const Origin origin = assembly.statement.origin();
  const int64_t given = assembly.constant();
  if (!is_pointer_encoding(given))
    throw Fault(origin, "expected the encoding of an absolute or PC-relative pointer of fixed size");
  if (given != omitted_pointer) {
    assembly.statement.expect(',');
    symbol = assembly.symbol();
  }
  encoding = given;
}

void personality(Assembly& assembly) {
  CommonFrameInformation& common = frame(assembly).common;
  read_pointer(assembly, common.personality_encoding, common.personality);
}

void language_table(Assembly& assembly) {
  read_pointer(assembly, frame(assembly).common.table_encoding, frame(assembly).table);
}

void return_column(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  const uint64_t number = read_register(assembly);
  if (!fits_unsigned(number, 8)) throw Fault(origin, "expected a register, or a number in [0, 255]");
  frame(assembly).common.return_column = number;
}

template <char Letter>
void mark(Assembly& assembly) {
  std::string& marks = frame(assembly).common.marks;
  if (marks.find(Letter) == std::string::npos) marks += Letter;
}

void start_function(Assembly& assembly) {
  UnwindState& unwind = assembly.unwind;
  if (unwind.open) throw Fault(assembly.statement.start, "the function before has no '.cfi_endproc'");
  unwind.open = {.common = {.return_column = assembly.dialect.return_address_column},
                 .start = assembly.symbols.location(),
                 .origin = assembly.statement.start};
  unwind.frame_offset = 0;
  unwind.remembered_offsets.clear();
  if (lowered(assembly.statement.peek().text) != "simple") return;
  assembly.statement.take();
  unwind.open->common.has_initial_rules = false;
}

void end_function(Assembly& assembly) {
  frame(assembly).size = offset_in_function(assembly);
  assembly.unwind.frames.push_back(std::move(*assembly.unwind.open));
  assembly.unwind.open.reset();
}

void choose_sections(Assembly& assembly) {
  assembly.unwind.wants_eh_frame = false;
  assembly.statement.list([&] { assembly.unwind.wants_eh_frame |= assembly.statement.name() == ".eh_frame"; });
}

constexpr Directive unwind_directive_rows[] = {
    {".cfi_sections", choose_sections},
    {".cfi_startproc", start_function},
    {".cfi_endproc", end_function},
    {".cfi_personality", personality},
    {".cfi_lsda", language_table},
    {".cfi_return_column", return_column},
    {".cfi_signal_frame", [](Assembly& assembly) { frame(assembly).common.is_signal_frame = true; }},
    {".cfi_b_key_frame", mark<'B'>},
    {".cfi_mte_tagged_frame", mark<'G'>},
    {".cfi_def_cfa", define_address},
    {".cfi_def_cfa_register", on_registers<DefineRegister>},
    {".cfi_def_cfa_offset", [](Assembly& assembly) { set_frame_offset(assembly, read_offset(assembly)); }},
    {".cfi_adjust_cfa_offset",
     [](Assembly& assembly) { set_frame_offset(assembly, assembly.unwind.frame_offset + read_offset(assembly)); }},
    {".cfi_offset", saved_at<Saved::FromFrameAddress>},
    {".cfi_rel_offset", saved_at<Saved::FromFrameRegister>},
    {".cfi_val_offset", saved_at<Saved::AsAddress>},
    {".cfi_register", in_register},
    {".cfi_restore", on_registers<RestoreExtended>},
    {".cfi_undefined", on_registers<Undefined>},
    {".cfi_same_value", on_registers<SameValue>},
    {".cfi_remember_state", remember_state},
    {".cfi_restore_state", restore_state},
    {".cfi_negate_ra_state", [](Assembly& assembly) { add(assembly, NegateReturnState); }},
    {".cfi_window_save", [](Assembly& assembly) { add(assembly, NegateReturnState); }},
    {".cfi_escape", escape},
};

}  // namespace

std::span<const Directive> unwind_directives() { return unwind_directive_rows; }

}  // namespace lockstep::mc
