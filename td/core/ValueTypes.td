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

class VectorType<ValueType element, int count> : ValueType<!mul(element.Size, count)> {
  let isInteger = element.isInteger;
  let isFP = element.isFP;
  let isVector = true;
  let nElem = count;
  let ElementType = element;
}

def OtherVT : ValueType<0>;
def untyped : ValueType<0>;

foreach size = [1, 8, 16, 32, 64, 128] in def i#size : IntegerType<size>;
foreach size = [16, 32, 64, 128] in def f#size : FloatType<size>;

foreach element = [i8, i16, i32, i64, f32, f64] in foreach size = [64, 128] in {
  defvar count = !div(size, element.Size);
  if !gt(count, 1) then def v # count # element : VectorType<element, count>;
}
