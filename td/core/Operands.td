// An operand is a codec: it relates a field of the word, a value and a spelling. The value is what the operand means
// (bytes, a mask, the bits of a float), and it is what selection patterns and machine instructions hold.

// A register class under other names, or as a list in braces.
class RegisterOperand<RegisterClass class_> : DAGOperand {
  RegisterClass RegClass = class_;
  RegAltNameIndex AltName = ?;
  // Not zero for a list: how many registers, with consecutive encodings that wrap around, it names.
  int ListLength = 0;
}

class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
}

class Codec<int fieldBits> : Operand<i64> {
  int FieldBits = fieldBits;
  // Below 64, the value may be given either sign- or zero-extended from this width.
  int ValueBits = 64;
  // An Expr of `field` that is false for reserved fields.
  code Valid = "";
  // The value when an optional group leaves the operand out.
  int Default = 0;

  // An optional '#', then %d, %x (0x0, 0x1f), %#x (0, 0x1f), %#016x or %.8f; or one word of decimal bit fields, such as
  // "S<2>_<3>". With an empty format only names are allowed.
  string Format = "#%d";
  // Indexed by value. "hs|cs" prints the first and reads both; "" is a value with no name.
  list<string> Names = [];
  // More names: each def of this class, which derives from NamedValue.
  string NameClass = "";

  // The kind of fixup that lets a symbol stand for the operand.
  string Fixup = "";
  // Such a symbol may have the name of a register.
  bit TakesAnySymbol = false;
  bit PCRelative = false;
}

class NamedValue<string name, int value> {
  string Name = name;
  int Value = value;
  // False for a name that is only read.
  bit Printed = true;
}

// value = field * Scale + Bias. Min and Max narrow the range of the value.
class LinearCodec<int fieldBits, bit isSigned, int scale> : Codec<fieldBits> {
  bit Signed = isSigned;
  int Scale = scale;
  int Bias = 0;
  int Min = ?;
  int Max = ?;
}

class UImm<int fieldBits, int scale = 1> : LinearCodec<fieldBits, false, scale>;
class SImm<int fieldBits, int scale = 1> : LinearCodec<fieldBits, true, scale>;

// The field is the distance from the lowest value.
class ImmRange<int lowest, int highest> : UImm<!add(!logtwo(!or(!sub(highest, lowest), 1)), 1)> {
  let Bias = lowest;
  let Max = highest;
}

class PCRelative<int fieldBits, int scale, string fixup> : SImm<fieldBits, scale> {
  let PCRelative = true;
  let Fixup = fixup;
}

// The value is an Expr of `field`. Encoding inverts it by enumeration, and takes the lowest field for each value.
class FunctionCodec<int fieldBits, code value> : Codec<fieldBits> {
  code Value = value;
}

// The value is the field, and only those that have a name are valid.
class Enumeration<int fieldBits, list<string> names = []> : Codec<fieldBits> {
  let Names = names;
  let Format = "";
}

// An operand that is written in several parts. Its value is its field: the parts' fields side by side, the first part
// highest. The syntax stands in place of the operand in an AsmString.
def parts;
class Composite<dag parts_, string syntax> : Operand<i64> {
  dag Parts = parts_;
  string Syntax = syntax;
  int Default = 0;
}

// One bit, which is set where this text is written and clear where its optional group is left out.
class Flag<string text> : UImm<1> {
  string Syntax = text;
}

// Any number of this width, for an alias whose guard decides what is legal.
class AnyValue<int valueBits> : Operand<i64> {
  int ValueBits = valueBits;
  string Format = "#%d";
}
