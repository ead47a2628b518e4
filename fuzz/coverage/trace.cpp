#include "fuzz/coverage/trace.hpp"

#include <algorithm>

namespace lockstep::fuzz::coverage {

void Trace::add_block(uint64_t address, uint32_t bytes) {
  oracle::AddressRange range{address, address + bytes};
  const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &oracle::AddressRange::end);
  if (first != ranges_.end() && first->begin <= range.begin && range.end <= first->end) return;
  auto last = first;
  for (; last != ranges_.end() && last->begin <= range.end; ++last) {
    range = {std::min(range.begin, last->begin), std::max(range.end, last->end)};
  }
  ranges_.insert(ranges_.erase(first, last), range);
}

bool Trace::has_run(uint64_t address) const {
  const auto found = std::ranges::upper_bound(ranges_, address, {}, &oracle::AddressRange::end);
  return found != ranges_.end() && found->begin <= address;
}

void Trace::locate(const pipeline::CodeMap& map, const oracle::Emulator& emulator) {
  for (const pipeline::MappedFunction& function : map.functions) {
    if (function.section >= section_addresses_.size()) section_addresses_.resize(function.section + size_t{1});
    if (section_addresses_[function.section] != 0) continue;
    const oracle::LoadedSymbol* symbol = emulator.find_symbol(function.name);
    if (symbol != nullptr) section_addresses_[function.section] = symbol->address - function.offset;
  }
}

void Trace::collect(const pipeline::CodeMap& map, tables::Selector selector, std::vector<uint64_t>& keys) const {
  IdVector<mir::IrBlock, bool> block_ran;
  for (const pipeline::MappedFunction& function : map.functions) {
    block_ran.assign(function.block_count);
    const auto block_of = [&](mir::IrInstruction origin) {
      return origin ? function.block_of[origin] : mir::IrBlock();
    };
    const auto add_rule = [&](tables::RuleId rule, bool ran) {
      keys.push_back(Point::of(selector, rule, ran ? Point::Kind::RuleRan : Point::Kind::RuleSelected).key());
    };
    for (const pipeline::RuleUse& use : function.instructions) {
      const bool ran = has_run(section_addresses_[function.section] + use.offset);
      if (use.rule) add_rule(use.rule, ran);
      if (ran && block_of(use.origin)) block_ran[block_of(use.origin)] = true;
    }
    const auto is_reached = [&](mir::IrInstruction origin) { return block_of(origin) && block_ran[block_of(origin)]; };
    for (const pipeline::RuleUse& use : function.silent_rules) add_rule(use.rule, is_reached(use.origin));
    for (const isel::RewriteEvent& event : function.rewrites) {
      if (is_reached(event.origin)) keys.push_back(Point::of(selector, event).key());
    }
  }
}

}  // namespace lockstep::fuzz::coverage
