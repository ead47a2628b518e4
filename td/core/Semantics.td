// What instructions do, as programs in Expr. docs/semantics.md has the language.

// Each string is a POSIX regular expression for the whole names of some instructions. The program takes its widths and
// lanes from the operands of each.
class Semantics<list<string> instructions, code program> {
  list<string> Instructions = instructions;
  code Program = program;
}

// The head is "name(first, second)". The body is expanded at each call, and so works at any width.
class SemanticFunction<string head, code body> {
  string Head = head;
  code Body = body;
}

def : SemanticFunction<"low(x, bits)", "x[bits - 1:0]">;
def : SemanticFunction<"top(x)", "x[width(x) - 1]">;
def : SemanticFunction<"high_half(x)", "x[width(x) - 1:width(x) / 2]">;
def : SemanticFunction<"sign_bit(bits)", "zext(1, bits) << (bits - 1)">;
def : SemanticFunction<"widen(x, signed, bits)", "signed ? sext(x, bits) : zext(x, bits)">;
def : SemanticFunction<"double(x, signed)", "widen(x, signed, 2 * width(x))">;
def : SemanticFunction<"less(x, y, signed)", "signed ? slt(x, y) : x < y">;
def : SemanticFunction<"misaligned(address, bits)", "(address & (bits / 8 - 1)) != 0">;

// The bits of IEEE numbers of 16, 32 and 64 bits.
def : SemanticFunction<"fraction_bits(bits)", "0x34170a >> (bits / 32 * 8) & 0xff">;
def : SemanticFunction<"infinity(bits)", "zext(mask(bits - 1) & ~mask(fraction_bits(bits)), bits)">;
def : SemanticFunction<"negate(x)", "x ^ sign_bit(width(x))">;
def : SemanticFunction<"magnitude(x)", "x & ~sign_bit(width(x))">;
def : SemanticFunction<"is_nan(x)", "!feq(x, x)">;
def : SemanticFunction<"signals(x)", "is_nan(x) && !x[fraction_bits(width(x)) - 1]">;
