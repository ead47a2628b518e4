class SubRegIndex<int size, int offset = 0> {
  int Size = size;
  int Offset = offset;
}

// Selects one of a register's AltNames.
class RegAltNameIndex;

class Register<string name, list<string> altNames = []> {
  string AsmName = name;
  // One for each of RegAltNameIndices.
  list<string> AltNames = altNames;
  list<RegAltNameIndex> RegAltNameIndices = [];
  // Read as AsmName is, and never printed.
  list<string> OtherNames = [];
  bits<16> HWEncoding = 0;
  list<int> DwarfNumbers = [];
  // Its direct parts, and the index of each.
  list<Register> SubRegs = [];
  list<SubRegIndex> SubRegIndices = [];
}

// Anything that can stand in an operand list.
class DAGOperand {
  // C++ hooks, for what a codec cannot say.
  string EncoderMethod = "";
  string DecoderMethod = "";
  string PrintMethod = "";
  // Completes "expected ..." in an error, where the range or the names do not say it well.
  string Expected = "";
}

// The members are a set expression of add, sub, and, shl, trunc and sequence, and are in allocation order. As an
// operand, a class decides which register a number means.
class RegisterClass<string namespace, list<ValueType> types, int alignment, dag members> : DAGOperand {
  string Namespace = namespace;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
  // In bits; zero takes the size of the first type.
  int Size = 0;
  bit isAllocatable = true;
}

// It also holds every class whose members all lie in one of these.
class RegisterBank<string name, list<RegisterClass> classes> {
  string Name = name;
  list<RegisterClass> RegisterClasses = classes;
}
