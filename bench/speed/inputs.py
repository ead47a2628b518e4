"""Makes the inputs, at their own size and at a multiple of it."""

import pathlib
import re
from collections.abc import Callable, Iterable

from measure import run

DUKTAPE = "/usr/share/duktape/duktape.c"
STRING = r'"(?:[^"\\\n]|\\.)*"'
# As a share of the whole description, in LLVM 21.
DEFS_ADDED_BY_A_COPY = 4026 / 66523


def kept(path: pathlib.Path, make: Callable[[pathlib.Path], object]) -> pathlib.Path:
    if not path.exists():
        unfinished = path.with_suffix(".unfinished")
        make(unfinished)
        unfinished.rename(path)
    return path


def renamed_copies(text: str, names: Iterable[str], count: int) -> str:
    """Copies of the text, each with a suffix of its own on those names."""
    own = set(names)
    marked = re.sub(STRING + r"|@?[\w.$]+", lambda word: word[0] + "\0" if word[0] in own else word[0], text)
    return "".join(marked.replace("\0", f".copy{copy}") for copy in range(count))


def multiply_ir(text: str, scale: int) -> str:
    """Types, declarations, attributes and metadata are shared; every function and variable is repeated."""
    definitions = re.findall(r"^@\S+ = (?!external).*\n|^define .*\n(?:.*\n)*?}\n", text, re.MULTILINE)
    names = [re.findall(r"@[\w.$]+", definition)[0] for definition in definitions]
    return text + renamed_copies("".join(definitions), names, scale - 1)


def multiply_assembly(text: str, scale: int) -> str:
    names = re.findall(r"^([\w.$]+):", text, re.MULTILINE) + re.findall(r"\.comm\s+([\w.$]+)", text)
    return text + renamed_copies(text, names, scale - 1)


def multiplied(original: pathlib.Path, scale: int, multiply: Callable[[str, int], str]) -> pathlib.Path:
    if scale == 1:
        return original
    return kept(original.with_stem(f"{original.stem}.x{scale}"),
                lambda path: path.write_text(multiply(original.read_text(), scale)))


def duktape_ir(folder: pathlib.Path, level: str, scale: int) -> pathlib.Path:
    clang = ["clang-22", "--target=aarch64-linux-gnu", f"-{level}", "-w", "-S", "-emit-llvm", DUKTAPE, "-o"]
    return multiplied(kept(folder / f"duktape.{level}.ll", lambda path: run([*clang, path])), scale, multiply_ir)


def duktape_assembly(folder: pathlib.Path, level: str, scale: int) -> pathlib.Path:
    llc = ["llc-22", f"-{level}", "-relocation-model=pic", duktape_ir(folder, level, 1), "-o"]
    return multiplied(kept(folder / f"duktape.{level}.s", lambda path: run([*llc, path])), scale, multiply_assembly)


def aarch64_description(folder: pathlib.Path, llvm: pathlib.Path, scale: int) -> list[object]:
    """TableGen's arguments. A larger description instantiates the instruction multiclasses again, under new names."""
    target = llvm / "lib/Target/AArch64"
    root = target / "AArch64.td"
    if scale != 1:
        uses = re.findall(r"^defm +(\w+ *:[^;]*;)", (target / "AArch64InstrInfo.td").read_text(), re.MULTILINE)
        copies = round((scale - 1) / DEFS_ADDED_BY_A_COPY)
        root = folder / "larger.td"
        root.write_text('include "AArch64.td"\n' +
                        "".join(f"defm Copy{copy}_{use}\n" for copy in range(copies) for use in uses))
    return ["-I", llvm / "include", "-I", target, root]
