class Shape<int sides> { int Sides = sides; }
def square : Shape<4>;

#ifdef UNDEFINED_RECORD
def x { Shape s = sqare; }
#endif

#ifdef UNDEFINED_CAST
multiclass M { def a { Shape s = !cast<Shape>(NAME # "e"); } }
defm sqar : M;
#endif

#ifdef UNDEFINED_CLASS
def x : Shap<1>;
#endif

#ifdef UNDEFINED_FIELD
def x : Shape<1> { let Side = 2; }
#endif

#ifdef UNDEFINED_OPERATOR
defvar x = !ad(1, 2);
#endif

#ifdef CLASS_AS_MULTICLASS
defm x : Shape<1>;
#endif

#ifdef DUPLICATE_DEF
def square;
#endif

#ifdef DUPLICATE_CLASS
class Shape;
#endif

#ifdef DUPLICATE_BASE
def x : Shape<1>, Shape<2>;
#endif

#ifdef MISSING_ARGUMENT
def x : Shape;
#endif

#ifdef EXTRA_ARGUMENT
def x : Shape<1, 2>;
#endif

#ifdef ARGUMENT_TYPE
def x : Shape<"four">;
#endif

#ifdef FIELD_TYPE
def x { int i = "one"; }
#endif

#ifdef FIELD_REDECLARED
def x : Shape<1> { string Sides = square; }
#endif

#ifdef TOO_WIDE
def x { bits<2> b = 4; }
#endif

#ifdef BIT_TWICE
def x { bits<2> b; let b{0, 0} = 1; }
#endif

#ifdef UNSET_READ
def x { int a; int b = a; }
#endif

#ifdef SELF_ASSIGNMENT
class C<int a> { int a = a; }
#endif

#ifdef OUTSIDE_LIST
def x { list<int> l = [1]; int i = l[1]; }
#endif

#ifdef UNTYPED_LIST
defvar x = [];
#endif

#ifdef MIXED_LIST
defvar x = [1, "a"];
#endif

#ifdef NO_TRUE_CONDITION
def x { int i = !cond(false: 1); }
#endif

#ifdef SHIFT
def x { int i = !shl(1, 64); }
#endif

#ifdef DAG_KEY
def x { int i = !getdagarg<int>((square 1:$a), "b"); }
#endif

#ifdef ASSERTION
class Even<int n> { assert !not(!and(n, 1)), n # " is odd"; }
def x : Even<3>;
#endif

#ifdef CLASS_IN_LOOP
foreach i = [1] in { class C; }
#endif

#ifdef DEFSET_TYPE
defset list<Shape> s = { def x; }
#endif

#ifdef ESCAPE
defvar x = "\q";
#endif

#ifdef MISSING_INCLUDE
include "nowhere.td"
#endif
