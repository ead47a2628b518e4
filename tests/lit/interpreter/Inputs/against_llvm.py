"""Prints a program that checks operations on constants against what LLVM's constant folder makes of them.

usage: against_llvm.py COUNT. The program prints each operation that differs, and then how many it checked.
"""

import random
import re
import subprocess
import sys

WIDTHS = [1, 2, 7, 8, 16, 24, 32, 33, 48, 63, 64, 65, 72, 128, 129, 256]
FORMATS = {"float": (32, 8), "double": (64, 11), "fp128": (128, 15)}
BINARY = "add sub mul udiv sdiv urem srem and or xor shl lshr ashr".split()
PAIRED = "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat".split()
ROUNDING = "floor ceil trunc round roundeven rint nearbyint fabs".split()
rng = random.Random(1)


def bits(width):
    edge = rng.choice([0, 1 << (width - 1), 1 << rng.randrange(width), rng.getrandbits(width), rng.getrandbits(width)])
    return (edge + rng.choice([-1, 0, 0, 1])) % (1 << width)


def real(kind):
    width, exponent_bits = FORMATS[kind]
    fraction_bits = width - 1 - exponent_bits
    top = (1 << exponent_bits) - 1
    exponent = rng.choice([0, top - 1, top] + [top // 2 + rng.randint(-spread, spread) for spread in (1, 4, 30, 120)])
    fraction = 0 if exponent == top else bits(fraction_bits)
    value = (rng.getrandbits(1) << exponent_bits | exponent) << fraction_bits | fraction
    return f"bitcast (i{width} {value} to {kind})"


def integer_case():
    width, other = rng.sample(WIDTHS, 2)
    kind = f"i{width}"
    left, right, third = (f"{kind} {bits(width)}" for _ in range(3))
    opcode = rng.choice(BINARY)
    amount = rng.randrange(width) if "sh" in opcode else bits(width)
    if opcode[1:] in ("div", "rem") and amount in (0, (1 << width) - 1):
        opcode = "mul"  # Such a division may be undefined, and LLVM may then fold it to anything.
    predicate = rng.choice("eq ne ugt uge ult ule sgt sge slt sle".split())
    cast = "trunc" if other < width else rng.choice(["zext", "sext"])
    unary = rng.choice(["ctpop", "bitreverse", "bswap" if width % 16 == 0 else "ctpop"])
    checked = rng.choice("us") + rng.choice(["add", "sub", "mul"])
    return rng.choice([
        (kind, f"{opcode} {left}, {amount}"),
        (kind, f"{opcode} {left}, {amount}"),
        ("i1", f"icmp {predicate} {left}, {bits(width)}"),
        (f"i{other}", f"{cast} {left} to i{other}"),
        (kind, f"call {kind} @llvm.{rng.choice(PAIRED)}.{kind}({left}, {right})"),
        (kind, f"call {kind} @llvm.{rng.choice(['abs', 'ctlz', 'cttz'])}.{kind}({left}, i1 false)"),
        (kind, f"call {kind} @llvm.{unary}.{kind}({left})"),
        (kind, f"call {kind} @llvm.{rng.choice(['fshl', 'fshr'])}.{kind}({left}, {right}, {third})"),
        ("i8", f"call i8 @llvm.{rng.choice('us')}cmp.i8.{kind}({left}, {right})"),
        ("i1", f"call {{{kind}, i1}} @llvm.{checked}.with.overflow.{kind}({left}, {right})"),
    ])


def float_case():
    kind, other = rng.sample(sorted(FORMATS), 2)
    left, right, third = (f"{kind} {real(kind)}" for _ in range(3))
    width = rng.choice(WIDTHS)
    suffix = f"f{FORMATS[kind][0]}"
    predicate = rng.choice("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split())
    return rng.choice([
        (kind, f"{rng.choice(['fadd', 'fsub', 'fmul', 'fdiv', 'frem'])} {left}, {real(kind)}"),
        (kind, f"{rng.choice(['fadd', 'fsub', 'fmul', 'fdiv'])} {left}, {real(kind)}"),
        ("i1", f"fcmp {predicate} {left}, {real(kind)}"),
        (other, f"{'fpext' if FORMATS[other] > FORMATS[kind] else 'fptrunc'} {left} to {other}"),
        (kind, f"{rng.choice('us')}itofp i{width} {bits(width)} to {kind}"),
        (f"i{width}", f"fpto{rng.choice('us')}i {left} to i{width}"),
        (f"i{width}", f"call i{width} @llvm.fpto{rng.choice('us')}i.sat.i{width}.{suffix}({left})"),
        (kind, f"call {kind} @llvm.{rng.choice(ROUNDING)}.{suffix}({left})"),
        (kind, f"call {kind} @llvm.{rng.choice(['minimum', 'maximum', 'copysign'])}.{suffix}({left}, {right})"),
        (kind, f"call {kind} @llvm.fma.{suffix}({left}, {right}, {third})"),
        ("i1", f"call i1 @llvm.is.fpclass.{suffix}({left}, i32 {rng.getrandbits(10)})"),
    ])


def function(number, kind, operation):
    """The result as an integer, where every NaN is the same."""
    lines = [f"%r = {operation}"]
    if "with.overflow" in operation:
        lines = [f"%p = {operation}", f"%r = extractvalue {re.search('{.*}', operation)[0]} %p, 1"]
    if kind in FORMATS:
        integer = f"i{FORMATS[kind][0]}"
        lines += [f"%b = bitcast {kind} %r to {integer}", f"%n = fcmp uno {kind} %r, %r"]
        lines += [f"%s = select i1 %n, {integer} -1, {integer} %b", f"%w = zext {integer} %s to i257"]
    else:
        lines += [f"%w = zext {kind} %r to i257"]
    return "\n".join([f"define i257 @case{number}() {{", *lines, "ret i257 %w", "}"])


def main():
    cases = [rng.choice([integer_case, float_case])() for _ in range(int(sys.argv[1]))]
    module = "\n".join(function(number, *case) for number, case in enumerate(cases))
    folded = subprocess.run(["opt", "-S", "-passes=instsimplify"], input=module, text=True, check=True,
                            stdout=subprocess.PIPE).stdout
    # LLVM has no number for what is poison.
    answers = re.findall(r"@case(\d+)\(\) \{\n  ret i257 (\d+)", folded)
    print(module)
    print('@differs = constant [17 x i8] c"case %d differs\\0A\\00"\n@count = constant [12 x i8] c"checked %d\\0A\\00"')
    print("declare i32 @printf(ptr, ...)\ndefine i32 @main() {")
    for number, value in answers:
        print(f"%v{number} = call i257 @case{number}()\n%e{number} = icmp eq i257 %v{number}, {value}")
        print(f"br i1 %e{number}, label %next{number}, label %wrong{number}\nwrong{number}:")
        print(f"call i32 (ptr, ...) @printf(ptr @differs, i32 {number})\nbr label %next{number}\nnext{number}:")
    print(f"call i32 (ptr, ...) @printf(ptr @count, i32 {len(answers)})\nret i32 0\n}}")


main()
