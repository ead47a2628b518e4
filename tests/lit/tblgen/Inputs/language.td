// Every construct, both where its operands are known and, in a class, where they are not.

def op;
def other;
class Shape<int sides = 3> { int Sides = sides; }
def square : Shape<4>;
deftype Byte = bits<8>;

class Numbers<int n, Byte byte = 0x5a> {
  list<int> Sums = [!add(n, 1, 2), !sub(n, 9), !mul(n, n, -1), !div(-7, n), !logtwo(n), !not(n)];
  list<int> Logic = [!and(n, byte), !or(n, 8, 16), !xor(n, -1), !shl(n, 62), !sra(-64, n), !srl(-1, n)];
  list<bit> Order = [!eq(n, byte), !ne(n, 0b11), !lt(n, 3), !le(n, 3), !gt(n, 3), !ge(n, 3)];
  bits<4> Narrow = n;
  bits<6> Mixed = {byte{1-0}, !eq(n, 3), Narrow{0...1}, ?};
  int Widened = byte{7, 0, 3...5};
  bits<70> Wide = -1;
  int Extremes = !add(0xffffffffffffffff, -9223372036854775808, +1);
  int Chosen = !cond(!lt(n, 0): -1, !eq(n, 3): 0b11, true: 1);
  int Guarded = !if(!eq(n, 3), 0, !div(1, !sub(n, 3)));
}
def three : Numbers<3>;
def five : Numbers<byte = 0xff, n = 5>;

class Strings<string s, Shape shape> {
  string Pasted = s # "-" # shape # shape.Sides # NAME # unknown;
  code Block = [{ return "\n"; }] # s;
  string Escapes = "tab\t" "quote\" back\\ é";
  list<string> Parts = [!substr(s, 1), !substr(s, 1, 2), !toupper(s), !tolower(s), !subst("b", "[b]", s)];
  list<int> Facts = [!size(s), !empty(s), !find(s, "b"), !find(s, "b", 3), !find(s, "z")];
  list<bit> Tests = [!match(s, "^a.*[0-9]$"), !lt(s, "b"), !eq(shape, square)];
  list<bit> Plain = [!match(s, "\\w"), !match(s, "\\b1"), !match("<{", "\\<{"), !match("\\", "[[:digit:]\\w]")];
  string Joined = !interleave([s, s], ", ") # !interleave([1, 2], s) # !repr(shape) # !repr([s]);
}
def text : Strings<"aBbb1", square>;

class Lists<list<int> l, int i> {
  list<list<int>> Slices = [l[i...0], l[i,], l[0, i, 2-3], l[[i, 0]], !tail(l), l # [i], !listsplat(i, i)];
  list<list<int>> Ranges = [!range(i), !range(l), !range(i, 4), !range(9, i, -3), !range(i, 0)];
  list<int> Rest = !listconcat(!listremove(l, [20]), !listflatten([l, [i]]), [!head(l), l[i], !size(l)]);
  list<int> Mapped = !foreach(x, l, !foldl(x, l, total, y, !add(total, y)));
  list<int> Kept = !filter(x, l, !gt(x, !mul(i, 15)));
  list<Byte> Converted = l;
  list<int> Empty = !if(i, [], l);
}
def lists : Lists<[10, 20, 30, 40], 1>;

class Dags<dag d> {
  list<dag> Built = [!con(d, (? 5:$e)), !dag(other, [1, 2], ["a", ?]), !dag(op, ?, ["n"]), !setdagop(d, other)];
  list<dag> Edited = [!setdagarg(d, "b", 9), !setdagname(d, 0, "z"), !setdagopname(d, "top")];
  list<string> Names = [!getdagname(d, 1), !getdagopname(d), !cast<string>(!getdagop(d))];
  Shape Argument = !getdagarg<Shape>(d, 0);
  int WrongType = !getdagarg<int>(d, 0);
  int Count = !size(d);
}
def dags : Dags<(op:$root square, 2:$b, $c)>;
def mapped { dag Result = !foreach(x, (op square, (op op):$inner), !subst(op, other, x)); }

// Fields are resolved last, so a let changes those that were computed from it.
class Encoding {
  field bits<8> Inst;
  bits<3> Rd;
  bit wide;
  int Size = 1;
  int Bits = !mul(Size, 8);
  let Inst{2-0} = Rd;
  let Inst{3} = wide;
  let Inst{7} = Inst{6};
}
let Size = 2, Inst<6-4> = 0b101 in {
  def open : Encoding;
  def closed : Encoding { let Rd = 5; let wide = true; }
}

class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
def factorial { int Value = Factorial<6>.Value; Shape Default = Shape<>; Shape Named = Shape<sides = 3>; }

class Node;
class Node { Node Self = !cast<Node>(NAME); bit Later = !exists<Node>("second"); }
def first : Node;
def second : Node { Node Own = second; list<Node> Before = !instances<Node>("^f"); }
class Probe<Node node> { list<int> Facts = [!isa<Shape>(node), !isa<Node>(node), !initialized(node)]; }
def probe : Probe<first>;

multiclass Pair<int n, bit both = true> {
  defvar doubled = !mul(n, 2);
  def _one : Shape<n>;
  if both then def two_ # NAME : Shape<doubled>; else def : Shape<0>;
  foreach i = !range(n) in def _ # i : Shape<i>;
  assert !gt(n, 0), "n must be positive";
}
multiclass More<int n> : Pair<n, 0> { defm _inner : Pair<!add(n, 1)>; }
class Marked { bit Mark = true; }
defset list<Shape> Shapes = {
  let Sides = 9 in defm a : Pair<1>, Marked;
  defm b : More<1>;
  defm : Pair<2>;
}
def all { list<Shape> Members = Shapes; }
foreach row = {0...1, 5} in foreach column = ["x", "y"] in def cell # row # column;
def 8bit;

#define CHOSEN
#ifndef CHOSEN
not TableGen at all
#else /* a /* nested */ comment */
def chosen;
#endif
