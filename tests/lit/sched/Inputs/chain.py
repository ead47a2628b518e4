"""Prints a function that multiplies together as many loaded numbers as its argument says."""

import sys

count = int(sys.argv[1])
print("define i64 @f(ptr %p, i64 %v0) {")
for n in range(count):
    print(f"%a{n} = getelementptr i64, ptr %p, i64 {3 * n}")
    print(f"%l{n} = load i64, ptr %a{n}")
    print(f"%m{n} = mul i64 %v{n}, %l{n}")
    print(f"%v{n + 1} = xor i64 %m{n}, %v0")
print(f"ret i64 %v{count}\n}}")
