#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "backend/ir/module.hpp"
#include "backend/ir/names.hpp"
#include "backend/ir/text/lexer.hpp"
#include "backend/support/interner.hpp"

// The reader makes one pass and patches nothing afterwards. A quick look at the start of each line first finds where
// the named types and attribute groups are defined, so that each is read on its first use. Globals, blocks,
// instructions and metadata get their ids when first mentioned, and their rows are filled in when they are defined.

namespace lockstep::ir {

class BodyReader;

/// What the local names of one function stand for. It is reused between functions.
class LocalNames {
 public:
  struct Entry {
    Value value;
    GlobalId function;
    /// False while it has only been used.
    Position definition;
  };

  /// The entry of a name in a function: one with no value if it is new there. The next call may move it.
  Entry& find(GlobalId function, const Token& name);
  Entry& find(GlobalId function, uint32_t number);
  [[gnu::always_inline]] static std::optional<uint32_t> number_of(const Token& name) {
    constexpr size_t most_digits = 9;
    if (name.is_quoted || name.text.size() > most_digits) return std::nullopt;
    uint32_t number = 0;
    for (const char digit : name.text) {
      if (!is_digit(digit)) return std::nullopt;
      number = number * 10 + (digit - '0');
    }
    return number;
  }

 private:
  Interner spellings_;
  std::vector<Entry> named_;
  std::vector<Entry> numbered_;
};

/// Reads all that lies outside function bodies, and the types, constants and attributes inside them.
class Reader {
 public:
  /// The blocks of one function that blockaddress constants name.
  struct AddressedBlocks {
    std::unordered_map<std::string, BlockId> by_name;
    /// Those named before the body is read. They are promised its first block ids, in this order.
    std::vector<Token> early_names;
  };

  explicit Reader(Module& module) : module(module), lexer(*module.source) {}

  // read_module.cpp
  void read_module();
  GlobalId use_global(const Token& name);
  uint64_t read_alignment();
  void read_empty_assembly();

  // read_type.cpp
  TypeId read_type();
  TypeId read_sized_type();
  void skip_address_space();

  // read_constant.cpp
  ConstantId read_constant(TypeId type);
  ConstantId read_typed_constant() { return read_constant(read_type()); }
  uint16_t read_flags(Opcode opcode);
  Predicate read_predicate(Opcode opcode);
  /// Null if the token is none.
  const Opcode* accept_opcode();

  // read_attributes.cpp
  AttributesId read_attributes();
  CallingConvention read_convention();

  // read_metadata.cpp
  MetadataId read_metadata_node();
  /// One `!kind !node`.
  Attachment read_attachment();

  /// Takes a word of a table in keywords.hpp, and gives its enumerator; if there is none, gives the first.
  template <typename Enum>
  Enum accept_keyword(std::span<const std::string_view> keywords) {
    for (size_t index = 0; index < keywords.size(); ++index) {
      if (lexer.accept(keywords[index])) return static_cast<Enum>(index);
    }
    return Enum();
  }
  [[noreturn]] void refuse(std::string_view what) const;

  Module& module;
  Lexer lexer;
  LocalNames locals;
  std::unordered_map<GlobalId, AddressedBlocks> addressed_blocks;
  /// Each body is read into these, and then gets copies that are no larger than it needs.
  IdVector<InstructionId, Instruction> spare_instructions;
  std::vector<Value> spare_operands;
  /// Null outside a function's body.
  BodyReader* body = nullptr;

 private:
  /// A named type or an attribute group, which is read when it is first needed.
  template <typename IdType>
  struct Deferred {
    Position body;
    IdType id;
    bool is_being_read = false;
  };

  /// Counts one level of nesting while it lives.
  class Nesting {
   public:
    explicit Nesting(Reader& reader);
    ~Nesting() { --depth_; }

   private:
    unsigned& depth_;
  };

  void find_definitions();
  void note_definition(Position line_end);
  void read_entity();
  void read_target();
  GlobalId mention_global(const Token& name);
  GlobalId define_global(const Token& name, Global global);
  void read_linkage(Global& global);
  bool accept_placement(Global& global, const Token& name);
  void read_variable_or_alias();
  void read_function(bool is_definition);
  std::vector<Token> read_parameters(Signature& signature, TypeId result);
  void finish();

  Name note_type(const Token& name);
  void read_type_definition();
  TypeId named_type(const Token& name);
  TypeId read_type_body(Name name);
  TypeId read_base_type();
  TypeId type_of_word();
  TypeId read_sequence_type(char closing);
  TypeId read_structure_type(bool is_packed, std::string_view name);
  TypeId read_function_type(TypeId result);

  ConstantId read_any_constant(TypeId type);
  ConstantId read_number(TypeId type);
  ConstantId read_word_constant(TypeId type);
  ConstantId read_aggregate(TypeId type);
  BlockId addressed_block(GlobalId function, const Token& name);
  ConstantId read_block_address();
  ConstantId read_expression(Opcode opcode);
  ConstantId read_address_expression();
  ConstantId make_expression(Opcode opcode, TypeId type, std::span<const ConstantId> operands,
                             Predicate predicate = {});

  void read_group_definition();
  AttributesId group(const Token& name);
  AttributesId read_group_body();
  bool accept_attribute(Attributes& attributes);
  void read_attribute_field(Attributes& attributes, std::string_view word);

  void read_metadata_definition();
  MetadataId numbered_metadata(const Token& name);
  void read_metadata_body(MetadataId id);
  void read_metadata_tuple(MetadataId id);
  void read_metadata_fields(MetadataId id);
  void finish_metadata();

  unsigned depth_ = 0;
  Interner type_names_;
  IdVector<Name, Deferred<TypeId>> named_types_;
  std::unordered_map<std::string_view, Deferred<AttributesId>> groups_;
  Position foreign_layout_;
  HashIndex<MetadataId> metadata_index_;
  IdVector<MetadataId, Position> metadata_uses_;
  std::unordered_map<std::string_view, Text> attachment_kinds_;
};

}  // namespace lockstep::ir
