"""Prints a program whose main returns 0 only if awkward constants, far branches and a 17 MB frame all work."""

import itertools

CHUNKS = [0, 0xffff, 0x5555, 0x0ff0, 0x1234]
CONSTANTS = [sum(chunk << 16 * n for n, chunk in enumerate(chunks)) for chunks in itertools.product(CHUNKS, repeat=4)]

print(f"@expected = global [{len(CONSTANTS)} x i64] [{', '.join(f'i64 {value}' for value in CONSTANTS)}]")
print("define i64 @constants() {\n%d0 = add i64 0, 0")
for n, value in enumerate(CONSTANTS):
    print(f"%e{n} = load volatile i64, ptr getelementptr (i64, ptr @expected, i64 {n})")
    print(f"store volatile i64 {value}, ptr @cell\n%m{n} = load volatile i64, ptr @cell")
    print(f"%x{n} = xor i64 %e{n}, %m{n}\n%d{n + 1} = or i64 %d{n}, %x{n}")
print(f"ret i64 %d{len(CONSTANTS)}\n}}")

# Each store is at least four instructions, so the body is past the 1 MB that any conditional branch reaches.
BODY = "\n".join(f"store volatile i64 {0x1234567800000000 + 0x10001 * n + 1}, ptr %p" for n in range(54000))
print(f"""
@cell = global i64 0

define i64 @far(ptr %p, i1 %skip) {{
entry:
  br i1 %skip, label %done, label %loop
loop:
  %n = phi i64 [ 0, %entry ], [ %next, %loop ]
{BODY}
  %next = add i64 %n, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  %turns = phi i64 [ 0, %entry ], [ %next, %loop ]
  ret i64 %turns
}}

define i64 @huge(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %ninth) {{
  %array = alloca [17000000 x i8]
  %last = getelementptr i8, ptr %array, i64 16999991
  store volatile i64 %ninth, ptr %last, align 1
  %skipped = call i64 @far(ptr %array, i1 true)
  %back = load volatile i64, ptr %last, align 1
  %sum = add i64 %back, %skipped
  ret i64 %sum
}}

define i32 @main() {{
  %wrong = call i64 @constants()
  %turns = call i64 @far(ptr @cell, i1 false)
  %nine = call i64 @huge(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 9)
  %product = mul i64 %turns, %nine
  %difference = xor i64 %product, 27
  %any = or i64 %difference, %wrong
  %failed = icmp ne i64 %any, 0
  %status = zext i1 %failed to i32
  ret i32 %status
}}""")
