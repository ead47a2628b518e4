class ValueType<int size> {
  int Size = size;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

class IntegerType<int size> : ValueType<size> { let isInteger = true; }
class FloatType<int size> : ValueType<size> { let isFP = true; }

def OtherVT : ValueType<0>;
def untyped : ValueType<0>;

foreach size = [1, 8, 16, 32, 64, 128] in def i#size : IntegerType<size>;
foreach size = [16, 32, 64, 128] in def f#size : FloatType<size>;
