#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/names.hpp"
#include "backend/ir/text/keywords.hpp"
#include "backend/ir/text/reader.hpp"
#include "backend/ir/text/word_table.hpp"

namespace lockstep::ir {
namespace {

enum class Treatment : uint8_t { Bit, Field, Keep, Refuse };

struct KnownAttribute {
  Treatment treatment;
  Attribute bit = {};
};

constexpr std::string_view field_words = "align alignstack byval dereferenceable nofpclass range sret";

/// These change how arguments are passed or how frames are built, so ignoring one would miscompile.
constexpr std::string_view refused_words =
    "byref inalloca naked nest preallocated presplitcoroutine safestack shadowcallstack swiftasync swifterror "
    "swiftself";

/// These only permit or advise, or ask for instrumentation.
constexpr std::string_view kept_words =
    "allocalign allockind allocptr allocsize alwaysinline argmemonly builtin captures convergent dead_on_return "
    "dead_on_unwind denormal_fpenv dereferenceable_or_null disable_sanitizer_instrumentation elementtype flatten "
    "fn_ret_thunk_extern hot hybrid_patchable immarg inaccessiblemem_or_argmemonly inaccessiblememonly initializes "
    "inlinehint inreg jumptable memory mustprogress nocallback nocapture nocf_check nocreateundeforpoison "
    "nodivergencesource noduplicate noext nofree noimplicitfloat nomerge nonlazybind nooutline noprofile norecurse "
    "noredzone nosanitize_bounds nosanitize_coverage nosync null_pointer_is_valid optdebug optforfuzzing readnone "
    "readonly sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag "
    "sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type "
    "skipprofile "
    "speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable vscale_range writable writeonly";

const WordTable<KnownAttribute>& known_attributes() {
  static const auto table = [] {
    WordTable<KnownAttribute> words;
    for (size_t index = 0; index < attribute_keywords.size(); ++index) {
      words.add(attribute_keywords[index], {Treatment::Bit, static_cast<Attribute>(index)});
    }
    for (auto [list, treatment] : {std::pair{field_words, Treatment::Field},
                                   {refused_words, Treatment::Refuse},
                                   {kept_words, Treatment::Keep}}) {
      while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find(' '));
        words.add(word, {treatment});
        list.remove_prefix(std::min(list.size(), word.size() + 1));
      }
    }
    return words;
  }();
  return table;
}

/// Adds what a group can say of a function.
void merge(Attributes& attributes, const Attributes& group) {
  attributes.bits |= group.bits;
  attributes.alignment = std::max(attributes.alignment, group.alignment);
  attributes.stack_alignment = std::max(attributes.stack_alignment, group.stack_alignment);
  if (attributes.others.find(group.others) == std::string::npos) attributes.others += group.others;
}

uint32_t read_float_classes(Lexer& lexer) {
  if (lexer.is(TokenKind::Number)) return lexer.expect_unsigned() & float_class_keywords[0].mask;
  uint32_t classes = 0;
  do {
    const auto* found = std::ranges::find(float_class_keywords, lexer.token().text, &MaskKeyword::word);
    if (found == float_class_keywords.end()) lexer.fail_expecting("a class of numbers, such as nan");
    classes |= found->mask;
    lexer.advance();
  } while (!lexer.is(')'));
  return classes;
}

}  // namespace

CallingConvention Reader::read_convention() {
  const auto convention = accept_keyword<CallingConvention>(convention_keywords);
  const std::string_view word = lexer.token().text;
  const bool is_numbered_convention = word.starts_with("cc") && (word.size() == 2 || is_digit(word[2]));
  if (lexer.is(TokenKind::Word) && (word.ends_with("cc") || word.ends_with("_pcs") || is_numbered_convention)) {
    refuse(fmt::format("the calling convention '{}' is", word));
  }
  return convention;
}

AttributesId Reader::read_attributes() {
  if (!lexer.is(TokenKind::Word) && !lexer.is(TokenKind::Group) && !lexer.is(TokenKind::String)) return no_attributes;
  if (lexer.is(TokenKind::Word) && known_attributes().find(lexer.token().text) == nullptr) return no_attributes;
  Attributes attributes;
  AttributesId only_group = no_attributes;
  bool has_own = false;
  while (true) {
    if (lexer.is(TokenKind::Group) && is_numbered(lexer.token().text)) {
      const AttributesId next = group(lexer.take());
      if (only_group != no_attributes) has_own = true;
      merge(attributes, module[std::exchange(only_group, next)]);
    } else if (accept_attribute(attributes)) {
      has_own = true;
    } else {
      break;
    }
  }
  if (!has_own) return only_group;
  merge(attributes, module[only_group]);
  return module.intern(attributes);
}

bool Reader::accept_attribute(Attributes& attributes) {
  const Token word = lexer.token();
  if (lexer.accept(TokenKind::String)) {
    attributes.others += " " + quote(Lexer::decode(word));
    if (lexer.accept('=')) attributes.others += "=" + quote(lexer.expect_string());
    return true;
  }
  if (!lexer.is(TokenKind::Word)) return false;
  const KnownAttribute* known = known_attributes().find(word.text);
  if (known == nullptr) return false;
  if (known->treatment == Treatment::Refuse) refuse(fmt::format("the attribute '{}' is", word.text));
  lexer.advance();
  if (known->treatment == Treatment::Bit) {
    attributes.add(known->bit);
  } else if (known->treatment == Treatment::Field) {
    read_attribute_field(attributes, word.text);
  } else {
    if (lexer.is('(')) lexer.skip_parentheses();
    attributes.others.append(" ").append(lexer.text_since(word.position));
  }
  return true;
}

void Reader::read_attribute_field(Attributes& attributes, std::string_view word) {
  if (word.starts_with("align") && !lexer.is('(')) {
    lexer.accept('=');
    (word == "align" ? attributes.alignment : attributes.stack_alignment) = read_alignment();
    return;
  }
  lexer.expect('(');
  if (word.starts_with("align")) {
    (word == "align" ? attributes.alignment : attributes.stack_alignment) = read_alignment();
  } else if (word == "dereferenceable") {
    attributes.dereferenceable = lexer.expect_unsigned();
  } else if (word == "nofpclass") {
    attributes.excluded_classes = read_float_classes(lexer);
  } else if (word == "range") {
    const TypeId type = read_type();
    if (!module.types.is_integer(type)) lexer.fail(lexer.previous_position(), "a range needs an integer type");
    attributes.range_low = read_number(type);
    lexer.expect(',');
    attributes.range_high = read_number(type);
  } else {
    (word == "sret" ? attributes.sret : attributes.byval) = read_sized_type();
  }
  lexer.expect(')');
}

void Reader::read_group_definition() {
  const Token name = lexer.expect(TokenKind::Group, "a group, such as #0");
  lexer.expect('=');
  Deferred<AttributesId>& entry = groups_.try_emplace(name.text, lexer.position()).first->second;
  if (entry.body != lexer.position()) lexer.fail_redefined(name, entry.body);
  entry.id = read_group_body();
}

AttributesId Reader::read_group_body() {
  Attributes attributes;
  lexer.expect('{');
  while (!lexer.accept('}')) {
    if (!accept_attribute(attributes)) lexer.fail_expecting("a known attribute or '}'");
  }
  return module.intern(attributes);
}

AttributesId Reader::group(const Token& name) {
  const auto found = groups_.find(name.text);
  // LLVM takes a group that is never defined as empty, and functions cut out of larger files rely on that.
  if (found == groups_.end()) return no_attributes;
  if (!found->second.id) {
    const Lexer resume = lexer;
    lexer.seek(found->second.body);
    found->second.id = read_group_body();
    lexer = resume;
  }
  return found->second.id;
}

}  // namespace lockstep::ir
