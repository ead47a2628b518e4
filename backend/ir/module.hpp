#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/attributes.hpp"
#include "backend/ir/constants.hpp"
#include "backend/ir/function.hpp"
#include "backend/ir/types.hpp"
#include "backend/support/diagnostic.hpp"

namespace lockstep {
class SourceFile;
}

namespace lockstep::ir {

enum class GlobalKind : uint8_t { Variable, Function, Alias };
// clang-format off
enum class Linkage : uint8_t {
  External, Private, Internal, AvailableExternally, LinkOnce, LinkOnceOdr, Weak, WeakOdr, Common, Appending, ExternWeak
};
// clang-format on
enum class Visibility : uint8_t { Default, Hidden, Protected };
enum class ThreadLocal : uint8_t { No, GeneralDynamic, LocalDynamic, InitialExec, LocalExec };
enum class UnnamedAddress : uint8_t { No, Local, Global };

/// A symbol. llvm.global_ctors, llvm.global_dtors, llvm.used and llvm.compiler.used are Appending variables.
struct Global {
  /// Without '@' or quotes; digits for a numbered one. `Module::find_global` goes by the name that it was added with.
  std::string name;
  GlobalKind kind = GlobalKind::Variable;
  Linkage linkage = Linkage::External;
  Visibility visibility = Visibility::Default;
  ThreadLocal thread_local_mode = ThreadLocal::No;
  UnnamedAddress unnamed_address = UnnamedAddress::No;
  /// As written: see `binds_locally`.
  bool is_dso_local = false;
  bool is_constant = false;
  bool is_externally_initialized = false;
  /// Of what lies at the address.
  TypeId type;
  /// A variable's initialiser, false if it is only declared; or the Address that an alias names.
  ConstantId initializer;
  FunctionId function;
  /// 0 where none is given.
  uint64_t alignment = 0;
  std::string section;
  /// The name of its comdat group, whose selection kind is `any`.
  std::string comdat;
  Position position;
  AttachmentsId attachments;

  bool has_local_linkage() const { return linkage == Linkage::Private || linkage == Linkage::Internal; }
  /// Whether it is known to be in the same executable or shared object as the code that uses it.
  bool binds_locally() const {
    return linkage != Linkage::ExternWeak && (is_dso_local || has_local_linkage() || visibility != Visibility::Default);
  }
};

/// `!kind !node` on an instruction or a global.
struct Attachment {
  Text kind;
  MetadataId node;
};

/// Metadata is kept as text, with the little that is acted on read out of it.
struct MetadataNode {
  /// As in `!number`.
  uint32_t number = 0;
  Text text;
  /// The integer constants among a tuple's own elements, as in !range and branch weights.
  std::vector<ConstantId> integers;
  /// Of a DILocation; otherwise 0.
  uint32_t line = 0;
  uint32_t column = 0;
};

/// A plain value: copying it copies a few flat arrays. Adding to a table may move its rows.
class Module {
 public:
  Types types;
  Constants constants;
  IdVector<GlobalId, Global> globals;
  IdVector<FunctionId, Function> functions;
  IdVector<MetadataId, MetadataNode> metadata;
  /// Whole definitions, such as `!llvm.ident = !{!3}`.
  std::vector<Text> named_metadata;
  std::string source_filename;
  std::string triple;
  /// Null for a module that was built in memory.
  std::shared_ptr<const SourceFile> source;

  const Global& operator[](GlobalId id) const { return globals[id]; }
  Global& operator[](GlobalId id) { return globals[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  const Constant& operator[](ConstantId id) const { return constants[id]; }
  const Attributes& operator[](AttributesId id) const { return attributes_[id]; }
  const Signature& operator[](SignatureId id) const { return signatures_[id]; }
  std::string_view text(Text piece) const { return {text_.data() + piece.offset, piece.size}; }
  std::span<const Attachment> attachments(AttachmentsId id) const;
  /// The node attached as `!kind`, or false.
  MetadataId attachment(AttachmentsId id, std::string_view kind) const;

  GlobalId find_global(std::string_view name) const;
  FunctionId find_function(std::string_view name) const;
  const std::string& name(const Function& function) const { return globals[function.global].name; }
  TypeId result_type(const Function& function) const { return types.result(signatures_[function.signature].type); }
  /// Whether the module has its body, initialiser or aliasee.
  bool is_defined(GlobalId id) const;
  TypeId type_of(const Function& function, Value value) const {
    if (value.instruction()) return function[value.instruction()].type;
    if (value.constant()) return constants[value.constant()].type;
    return value.is_argument() ? function.parameters[value.index()].type : type::label;
  }
  /// The global that a value is the exact address of, or false. For a call's first operand, it is the direct callee.
  GlobalId global_of(Value value) const;
  /// The bits of an Integer or a Float.
  WideInt bits(ConstantId id) const;
  /// An Integer constant, sign-extended or truncated to 64 bits; nothing for any other value.
  std::optional<int64_t> signed_value(Value value) const;

  /// The name must be new.
  GlobalId add_global(Global global);
  /// A declaration, until it is given blocks.
  FunctionId add_function(std::string name, const Signature& signature);
  FunctionId add_function(std::string name, TypeId result, std::span<const TypeId> parameters);
  /// Makes a function of a global that has been added already.
  FunctionId make_function(GlobalId global, const Signature& signature);
  /// Declares it if need be. False if the intrinsic cannot have this type.
  GlobalId declare_intrinsic(Intrinsic intrinsic, TypeId function_type);
  AttributesId intern(const Attributes& attributes);
  SignatureId intern(const Signature& signature);
  Text add_text(std::string_view text);
  AttachmentsId add_attachments(std::span<const Attachment> attachments);

  /// Sign-extends or truncates the value to an integer type.
  ConstantId integer(TypeId type, int64_t value);
  /// An integer, or a floating-point number by its bits. Zero-extends or truncates.
  ConstantId number(TypeId type, const WideInt& bits);
  /// Of any sized type.
  ConstantId zero(TypeId type);
  /// One member of a constant aggregate or vector of any kind.
  ConstantId element(ConstantId aggregate, uint64_t index);

  /// The line of the source, or 0.
  uint32_t line(Position position) const;
  /// A message at the position of an instruction, block or global. It has no place if they have none.
  Diagnostic diagnose(Position position, std::string message, Severity severity = Severity::Error) const;

 private:
  std::string text_;
  IdVector<AttributesId, Attributes> attributes_ = IdVector<AttributesId, Attributes>(1);
  IdVector<SignatureId, Signature> signatures_;
  /// Each list ends with an attachment of no node.
  std::vector<Attachment> attachments_;
  HashIndex<GlobalId> global_index_;
  HashIndex<AttributesId> attributes_index_;
  HashIndex<SignatureId> signature_index_;
};

}  // namespace lockstep::ir
