"""Prints a function of N nested loops, each of which counts in one shared variable, and has one variable of its own."""

import sys

depth = int(sys.argv[1])
print("define i32 @f(i1 %again) {\n  %count = alloca i32")
for level in range(depth):
    print(f"  %own{level} = alloca i32\n  store i32 {level}, ptr %own{level}")
print("  store i32 0, ptr %count\n  br label %head0")
for level in range(depth):
    print(f"head{level}:\n  %a{level} = load i32, ptr %count\n  %b{level} = load i32, ptr %own{level}")
    print(f"  %c{level} = add i32 %a{level}, %b{level}\n  store i32 %c{level}, ptr %count\n  br label %head{level + 1}")
print(f"head{depth}:\n  br label %latch{depth - 1}")
for level in reversed(range(depth)):
    print(f"latch{level}:\n  br i1 %again, label %head{level}, label %latch{level - 1}")
print("latch-1:\n  %result = load i32, ptr %count\n  ret i32 %result\n}")
