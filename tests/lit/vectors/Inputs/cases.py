"""Usage: cases.py SEED COUNT CASES.ll CALLEES.ll

Writes functions that each load some vectors, do one thing with them, and store the result. No result is poison or
has a NaN's payload, so all compilers must agree. Those that make a call find their callee in the second file.
"""
import random
import sys

WIDTHS = [8, 8, 16, 16, 32, 32, 64, 64, 1, 1, 4, 7, 24, 33, 128]
COUNTS = [1, 2, 2, 3, 4, 4, 5, 8, 8, 13, 16, 16, 24, 32]
FLOATS = {"float": 32, "double": 64}
PREDICATES = "eq ne ugt uge ult ule sgt sge slt sle".split()


class Case:
    """One function. Values are (lane, count, text), and a count of 0 is a scalar."""

    def __init__(self, number, callees):
        self.number, self.callees, self.lines = number, callees, []

    def emit(self, lane, count, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return lane, count, f"%v{len(self.lines) - 1}"

    def load(self, lane, count):
        """Half of the loads end where readable memory does."""
        size = (bits(lane) * max(count, 1) + 7) // 8
        distance = size + random.choice([0, len(self.lines) * 7])
        address = self.emit("ptr", 0, f"getelementptr i8, ptr %end, i64 -{distance}")
        return self.emit(lane, count, f"load {spell(lane, count)}, ptr {address[2]}, align 1")

    def input(self, lane, count):
        if lane in FLOATS:
            return self.binary("fdiv", self.cast("sitofp", self.load("i16", count), lane), splat(lane, count, "7.0"))
        if lane == "i1" and random.random() < 0.6:
            compared = random.choice(["i8", "i16", "i32", "i64"])
            return self.compare(random.choice(PREDICATES), self.load(compared, count), self.load(compared, count))
        if not can_load(lane, count):
            return self.cast("trunc", self.load("i64", count), lane)
        return self.load(lane, count)

    def operand(self, lane, count):
        if lane in FLOATS or random.random() < 0.6:
            return self.input(lane, count)
        if random.random() < 0.7:
            return splat(lane, count, number(lane))
        return lane, count, "<" + ", ".join(f"{lane} {number(lane)}" for _ in range(count)) + ">"

    def binary(self, opcode, left, right):
        return self.emit(left[0], left[1], f"{opcode} {typed(left)}, {right[2]}")

    def compare(self, predicate, left, right):
        return self.emit("i1", left[1], f"{'f' if left[0] in FLOATS else 'i'}cmp {predicate} {typed(left)}, {right[2]}")

    def cast(self, opcode, value, lane):
        return self.emit(lane, value[1], f"{opcode} {typed(value)} to {spell(lane, value[1])}")

    def call(self, name, lane, count, *arguments):
        return self.emit(lane, count, f"call {spell(lane, count)} @{name}({', '.join(map(typed, arguments))})")

    def finish(self, value):
        if bits(value[0]) * max(value[1], 1) % 8 or (value[0] == "i1" and random.random() < 0.5):
            value = self.cast(random.choice(["zext", "sext"]), value, f"i{bits(value[0]) // 16 * 16 + 16}")
        body = "\n  ".join(self.lines + [f"store {typed(value)}, ptr %out, align 1", "ret void"])
        return f"define void @case{self.number}(ptr %end, ptr %out) {{\n  {body}\n}}\n"


def bits(lane):
    return FLOATS.get(lane) or (64 if lane == "ptr" else int(lane[1:]))


def can_load(lane, count):
    """llc 22 reads lanes of an odd width as if each began at a byte, unless their number is a power of two."""
    return bits(lane) % 8 == 0 or (count >= 8 and count.bit_count() == 1)


def spell(lane, count):
    return f"<{count} x {lane}>" if count else lane


def typed(value):
    return f"{spell(value[0], value[1])} {value[2]}"


def splat(lane, count, text):
    return lane, count, f"splat ({lane} {text})" if count else str(text)


def number(lane):
    byte = random.randrange(256) << 8 * random.randrange(4)
    return random.choice([0, 1, -1, byte, ~byte, 0xff00ff, random.getrandbits(64)]) % (1 << bits(lane))


def integer():
    return f"i{random.choice(WIDTHS)}"


def any_lane():
    return random.choice([integer(), integer(), integer(), *FLOATS])


def arithmetic(case, count):
    lane = integer()
    value = case.input(lane, count)
    for _ in range(random.randint(1, 3)):
        opcode = random.choice("add sub mul and or xor shl lshr ashr".split())
        other = case.operand(lane, count)
        if "sh" in opcode:
            amount = splat(lane, count, random.randrange(bits(lane)))
            value = case.binary(opcode, value, random.choice([amount, case.binary("and", other, amount)]))
        else:
            value = case.binary(opcode, *random.sample([value, other], 2))
    return value


def division(case, count):
    lane = f"i{random.choice([8, 16, 32, 64, 24])}"
    divisor = random.choice([3, 7, 10, 16, 100, 128, -7, -4, -128, random.randrange(2, 1 << bits(lane) - 1)])
    positive = case.binary("lshr", case.input(lane, count), splat(lane, count, 3))
    varying = case.binary("or", positive, splat(lane, count, 1))
    opcode = random.choice(["udiv", "sdiv", "urem", "srem"])
    return case.binary(opcode, case.input(lane, count), random.choice([varying] + 3 * [splat(lane, count, divisor)]))


def widening(case, count):
    narrow = random.choice([8, 16, 32])
    lane, extension = f"i{narrow * random.choice([2, 2, 2, 4])}", random.choice(["zext", "sext"])
    left, right = (case.cast(extension, case.input(f"i{narrow}", count), lane) for _ in range(2))
    amount = splat(lane, count, random.randrange(2 * narrow))
    right = random.choice([right, right, right, case.operand(lane, count), case.binary("lshr", right, amount)])
    value = case.binary(random.choice(["add", "sub", "mul", "mul"]), left, right)
    return random.choice([
        value, case.binary(random.choice(["add", "sub"]), case.input(lane, count), value),
        case.binary("shl", left, amount), case.call("llvm.abs", lane, count, value, ("i1", 0, "false")),
        case.cast("trunc", case.binary("lshr", value, amount), f"i{narrow}")])


def choice(case, count):
    lane, compared = any_lane(), any_lane()
    left, right = case.input(compared, count), case.operand(compared, count)
    predicate = random.choice(PREDICATES)
    if compared in FLOATS:
        zero = case.binary("fsub", right, right)
        holes = f"select {typed(case.input('i1', count))}, {typed(left)}, {typed(case.binary('fdiv', zero, zero))}"
        left = case.emit(compared, count, holes)
        predicate = random.choice("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split())
    mask = case.compare(predicate, left, right)
    mask = random.choice([mask, mask, case.binary("and", mask, case.input("i1", count)), case.input("i1", 0)])
    yes, no = case.input(lane, count), case.operand(lane, count)
    return case.emit(lane, count, f"select {typed(mask)}, {typed(yes)}, {typed(no)}")


def conversion(case, count):
    source, lane = any_lane(), any_lane()
    value = case.input(source, count)
    if source == lane or (source in FLOATS and bits(lane) < 16):
        return case.emit(source, count, f"freeze {typed(value)}")
    if source in FLOATS and lane in FLOATS:
        return case.cast("fpext" if lane == "double" else "fptrunc", value, lane)
    if source in FLOATS:
        opcode, value = random.choice([("fptosi", value), ("fptoui", case.call("llvm.fabs", source, count, value))])
        return case.cast(opcode, value, lane)
    if lane in FLOATS:
        return case.cast(random.choice(["sitofp", "uitofp"]), value, lane)
    return case.cast("trunc" if bits(lane) < bits(source) else random.choice(["zext", "sext"]), value, lane)


def bitcast(case, count):
    value = case.input(any_lane(), count)
    total = bits(value[0]) * count
    shapes = [(lane, total // bits(lane)) for lane in [f"i{w}" for w in WIDTHS] if total % bits(lane) == 0]
    shapes = [shape for shape in shapes if shape[1] <= 64 and can_load(*shape)] + 2 * [(f"i{total}", 0)]
    for lane, lanes in random.sample(shapes, 2) + ([value[:2]] if can_load(*value[:2]) else []):
        value = case.emit(lane, lanes, f"bitcast {typed(value)} to {spell(lane, lanes)}")
        if lane not in FLOATS:
            value = case.binary("add", value, splat(lane, lanes, 1))
    return value


def intrinsic(case, count):
    lane = integer()
    name, arity = random.choice(
        [(name, 2) for name in "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat".split()] +
        [(name, 1) for name in "abs ctlz cttz ctpop bitreverse bswap".split()] +
        [("fshl", 3), ("fshr", 3), ("scmp", 2), ("ucmp", 2), ("umul.with.overflow", 2)])
    lane = random.choice(["i16", "i32", "i64"]) if name == "bswap" else lane
    arguments = [case.input(lane, count)] + [case.operand(lane, count) for _ in range(arity - 1)]
    arguments += [("i1", 0, "false")] if name in ("abs", "ctlz", "cttz") else []
    if name.endswith("overflow"):
        pair = case.call("llvm." + name, f"{{{spell(lane, count)}, {spell('i1', count)}}}", 0, *arguments)
        return random.choice([case.emit(member, count, f"extractvalue {typed(pair)}, {index}")
                              for index, member in enumerate([lane, "i1"])])
    return case.call("llvm." + name, "i8" if name.endswith("cmp") else lane, count, *arguments)


def floats(case, count):
    lane = random.choice(list(FLOATS))
    a, b, c = (case.input(lane, count) for _ in range(3))
    a = random.choice([a, case.emit(lane, count, f"fneg {typed(a)}")])
    name, arguments = random.choice(
        [(name, [a]) for name in "fabs floor ceil trunc round roundeven rint nearbyint".split()] +
        [(name, [a, b]) for name in "minnum maxnum minimum maximum copysign".split()] +
        [("fma", [a, b, c]), ("sqrt", [case.binary("fmul", a, a)])])
    return case.binary(random.choice(["fadd", "fsub", "fmul"]), case.call("llvm." + name, lane, count, *arguments), c)


def reduction(case, count):
    lane = any_lane()
    value = case.input(lane, count)
    if lane == "i1" and random.random() < 0.3:
        return case.call("llvm.experimental.cttz.elts", "i32", 0, value, ("i1", 0, "false"))
    if lane == "i1" and random.random() < 0.5:
        packed = case.emit(f"i{count}", 0, f"bitcast {typed(value)} to i{count}")
        return case.compare(random.choice(["eq", "ne"]), packed, splat(packed[0], 0, random.choice([0, -1])))
    names = "fadd fmin fmax fminimum fmaximum" if lane in FLOATS else "add mul and or xor smin smax umin umax"
    name = random.choice(names.split())
    return case.call("llvm.vector.reduce." + name, lane, 0, *([(lane, 0, "1.0")] if name == "fadd" else []), value)


def shuffle(case, count):
    lane, step, first = any_lane(), random.randint(2, 4), random.randrange(count)
    value = case.input(lane, count)
    for _ in range(random.randint(1, 2)):
        count, length = value[1], random.choice([value[1], value[1], 2 * value[1], random.choice(COUNTS)])
        pick = random.choice([
            lambda i: first, lambda i: i + first, lambda i: i ^ (1 << step - 1) - 1, lambda i: i * step + first % step,
            lambda i: i % step * 2 * count // step + i // step + first % 2 * count // 2, lambda i: count - 1 - i,
            lambda i: i % 2 * count + i // 2 * 2 + first % 2, lambda i: count + step if i == first else i,
            lambda i: random.randrange(2 * count)])
        mask = ", ".join(f"i32 {pick(index) % (2 * count)}" for index in range(length))
        other = case.operand(lane, count)
        value = case.emit(lane, length, f"shufflevector {typed(value)}, {typed(other)}, <{length} x i32> <{mask}>")
    return value


def elements(case, count):
    lane = any_lane()
    places = [("i32", 0, str(random.randrange(count))) for _ in range(4)]
    places.append(case.binary("urem", case.load("i8", 0), ("i8", 0, str(count))))
    taken = case.emit(lane, 0, f"extractelement {typed(case.input(lane, count))}, {typed(random.choice(places))}")
    scalar, vector = random.choice([taken, case.input(lane, 0)]), case.operand(lane, count)
    inserted = case.emit(lane, count, f"insertelement {typed(vector)}, {typed(scalar)}, {typed(random.choice(places))}")
    single = case.emit(lane, count, f"insertelement {spell(lane, count)} poison, {typed(scalar)}, i32 0")
    spread = f"shufflevector {typed(single)}, {spell(lane, count)} poison, <{count} x i32> zeroinitializer"
    extended = case.cast("sext", taken, "i32") if bits(lane) < 32 else taken
    return random.choice([taken, extended, inserted, inserted, case.emit(lane, count, spread)])


def addresses(case, count):
    base = case.cast("inttoptr", case.load("i64", random.choice([0, count])), "ptr")
    indices = [case.input(integer(), count), splat("i32", random.choice([0, count]), 1),
               case.input("i16", random.choice([0, count]))]
    pointers = case.emit("ptr", count, f"getelementptr {{i16, [5 x i32]}}, {', '.join(map(typed, [base] + indices))}")
    return case.cast("ptrtoint", pointers, integer())


def loop(case, count):
    lane = integer()
    start, step = case.operand(lane, count), case.operand(lane, count)
    case.lines += ["br label %before", "before: br label %loop", "loop: %left = phi i32 [3, %before], [%fewer, %loop]",
                   f"%total = phi {spell(lane, count)} [{start[2]}, %before], [%next, %loop]",
                   f"%next = sub {typed(step)}, %total", "%fewer = sub i32 %left, 1", "%done = icmp eq i32 %fewer, 0",
                   "br i1 %done, label %after, label %loop", "after:"]
    return case.binary("add", (lane, count, "%total"), case.binary("mul", (lane, count, "%next"), step))


def call(case, _):
    """The callee returns one of its arguments, which may be a member of an array."""
    arguments = [case.input(any_lane(), random.choice(COUNTS + [0, 0])) for _ in range(random.randint(1, 7))]
    arguments.insert(random.randrange(len(arguments)), case.input(any_lane(), 4))
    index = random.choice([index for index, value in enumerate(arguments) if value[1] <= 8 or can_load(*value[:2])])
    lane, count, _ = arguments[index]
    body = f"ret {spell(lane, count)} %a{index}"
    if bits(lane) * count in (64, 128) and bits(lane) in (8, 16, 32, 64) and random.random() < 0.7:
        array = f"[3 x {spell(lane, count)}]"
        arguments[index] = case.emit(array, 0, f"insertvalue {array} zeroinitializer, {typed(arguments[index])}, 2")
        body = f"%last = extractvalue {array} %a{index}, 2\n  ret {spell(lane, count)} %last"
    parameters = ", ".join(f"{spell(*argument[:2])} %a{index}" for index, argument in enumerate(arguments))
    case.callees.append((f"{spell(lane, count)} @callee{case.number}({parameters})", body))
    return case.call(f"callee{case.number}", lane, count, *arguments)


KINDS = [arithmetic, arithmetic, division, widening, widening, choice, conversion, bitcast, intrinsic, intrinsic,
         floats, reduction, shuffle, shuffle, elements, addresses, loop, call]


def main(seed, total, cases_path, callees_path):
    random.seed(seed)
    callees = []
    with open(cases_path, "w") as out:
        for index in range(total):
            case, kind = Case(index, callees), KINDS[index % len(KINDS)]
            out.write(f"; {kind.__name__}\n" + case.finish(kind(case, random.choice(COUNTS))))
        table = "".join(f"ptr @case{index}, " for index in range(total))
        out.write(f"@cases = global [{total + 1} x ptr] [{table}ptr null]\n")
        out.writelines(f"declare {head}\n" for head, _ in callees)
    with open(callees_path, "w") as out:
        out.writelines(f"define {head} {{\n  {body}\n}}\n" for head, body in callees)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4])
