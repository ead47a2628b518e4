"""Usage: signatures.py SEED COUNT OURS.c THEIRS.c

Writes two C files, each of which defines COUNT functions with random signatures and calls those of the other.
"""
import random
import sys

INTEGERS = ["_Bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "__int128"]
FLOATS = ["float", "double", "long double"]
# What a variadic argument may be, after the default promotions.
PROMOTED = ["int", "unsigned", "long", "__int128", "double", "long double"]

PRELUDE = """#include <stdarg.h>
#include <stdio.h>
#define CHECK(value, expected) if ((value) != (expected)) printf("%s: wrong %s\\n", __func__, #value)
extern int calls;
"""


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.members = {}

    def structure(self):
        """Homogeneous, small or large, and now and then packed or over-aligned."""
        choose = self.random.choice
        count = self.random.randint(1, 5)
        kinds = [choose(FLOATS)] if choose([True, False]) else INTEGERS + FLOATS
        members = [choose(kinds) for _ in range(count)]
        name = f"struct S{len(self.members)}"
        self.members[name] = members
        attribute = choose(["", "", "", "", " __attribute__((packed))", " __attribute__((aligned(16)))"])
        fields = " ".join(f"{member} m{index};" for index, member in enumerate(members))
        return f"{name} {{ {fields} }}{attribute};\n"

    def type(self, scalars):
        return self.random.choice(list(self.members) if self.random.random() < 0.3 else scalars)

    def constant(self, kind):
        if kind in FLOATS:
            return f"({kind})({self.random.randint(-9999, 9999)}.0L / 7)"
        if kind == "_Bool":
            return self.random.choice("01")
        return f"({kind})((unsigned __int128){self.random.getrandbits(64)}u << 64 | {self.random.getrandbits(64)}u)"

    def value(self, kind, name):
        """An expression of the type, and the statements that check that `name` equals it."""
        if kind not in self.members:
            constant = self.constant(kind)
            return constant, f"  CHECK({name}, {constant});\n"
        parts = [self.value(member, f"{name}.m{index}") for index, member in enumerate(self.members[kind])]
        return f"({kind}){{{', '.join(part for part, _ in parts)}}}", "".join(check for _, check in parts)

    def function(self, name):
        """Its definition, and a function call_NAME that calls it."""
        scalars = self.random.choice([INTEGERS, FLOATS, INTEGERS + FLOATS])
        fixed = [self.type(scalars) for _ in range(self.random.randint(1, 13))]
        variadic = [self.type(PROMOTED) for _ in range(self.random.choice([0, 0, 3, 12]))]
        if variadic:
            fixed[-1] = self.random.choice(PROMOTED)
        result = self.type(INTEGERS + FLOATS)
        arguments = [self.value(kind, f"a{index}") for index, kind in enumerate(fixed + variadic)]
        returned, result_check = self.value(result, "result")

        parameters = [f"{kind} a{index}" for index, kind in enumerate(fixed)] + (["..."] if variadic else [])
        header = f"{result} {name}({', '.join(parameters)})"
        numbered = enumerate(variadic, len(fixed))
        body = "".join(f"  {kind} a{index} = va_arg(list, {kind});\n" for index, kind in numbered)
        if variadic:
            body = f"  va_list list;\n  va_start(list, a{len(fixed) - 1});\n{body}  va_end(list);\n"
        body += "".join(check for _, check in arguments)
        call = f"{name}({', '.join(argument for argument, _ in arguments)})"
        return (
            f"{header} {{\n{body}  ++calls;\n  return {returned};\n}}\n",
            f"{header};\nvoid call_{name}(void) {{\n  {result} result = {call};\n{result_check}}}\n",
        )


def main(seed, count, *paths):
    generator = Generator(int(seed))
    halves = [PRELUDE + "".join(generator.structure() for _ in range(40))] * 2
    calls = ""
    for index in range(2 * int(count)):
        definition, caller = generator.function(f"function{index}")
        halves[index % 2] += definition
        halves[1 - index % 2] += caller
        calls += f"  void call_function{index}(void);\n  call_function{index}();\n"
    halves[1] += f'int calls;\nint main(void) {{\n{calls}  printf("%d calls\\n", calls);\n}}\n'
    for path, text in zip(paths, halves):
        with open(path, "w") as file:
            file.write(text)


main(*sys.argv[1:])
