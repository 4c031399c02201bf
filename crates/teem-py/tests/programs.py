"""Random well-typed rules, held against CPython and against each other on every backend.

    python programs.py TEEM FIRST_SEED COUNT [BACKENDS]

tries that many with a built program, and prints each one that fails.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SIDE = 8
TICKS = 5

# A capital stands for a random part: Int, Float, Truth, Small int, Group of creatures, Cell, Patch
# of cells. The pure forms keep to numbers that both a double and a fixed point hold exactly.
PURE = {
    "I": "(I + I); (I - I); (S * S); (I // (I or 3)); (I % (I or -7)); (I & I); (I | I); (I ^ I); "
    "(I << I % 4); (I >> I % 40); (-I); (~I); abs(I); min(I, I); max(I, I, I); (I if T else I); "
    "(I and I); (I or I); int(F); round(F); floor(F); ceil(F); (S ** (I % 4)); (T + I); "
    "sum(I + q for q in range(I % 5) if T); max((q * S for q in range(S)), default=I); "
    "(I, I, I)[I % 6 - 3]; len(range(S, S, I % 3 or -2)); min((I, I), key=lambda q: q % 3)",
    "F": "(F + F); (F - I); (F * S); (F / -4); (I / 8); (F // 0.75); (F % -1.25); (F % 3); (-F); "
    "abs(F); min(F, I); max(F, F); (F if T else I); float(I); sum(F for q in range(I % 4))",
    "T": "(I < I); (F >= I); (I == I); (F != F); (I <= I < F); (not I); (T and T); (T or T); "
    "(I in (I, I, 3)); bool(F); any(q == S for q in range(S)); all(I > q for q in (I, I))",
    "S": "(I % 19 - 9)",
}
OF_THE_WORLD = {
    "I": "me.n; randint(-3, 9); len(G); len(P); sum(o.n % 9 for o in G); tick; me.id; me.age; "
    "sum(c.v % 9 for c in P); me.cell.v; min((o.n for o in G), default=0); total; (I * I)",
    "F": "me.w; random(); normal(0, 2); me.x; me.heading; me.vx; me.cell.u; sqrt(abs(F)); sin(F); "
    "atan2(F, F); hypot(F, F); exp(F % 5); log(abs(F) + 1); mean((o.w for o in G), 0); "
    "sum(me.distance(o) for o in G); (F * F); (F / (F or 1)); (abs(F) % 9) ** (F % 2)",
    "T": "chance(0.5); me.sees(C); (me.species == a); bool(G); (me.cell.material == 'sand')",
    "G": "me.near(a, F % 4); me.near((a, b), 2); me.cell.creatures(b); C.creatures(); a; b; "
    "[p for p in me.near(b, 3) if p.n > S]; me.near(me.species, 1.5)",
    "P": "me.cell.around(I % 3); me.cell.sides(); [d for d in me.cell.around(1) if d.v > S]; cells",
    "C": "me.cell; choice(cells); (me.cell.at(S, S) or me.cell); (choice(P) or me.cell)",
}
PURE_STATEMENTS = (
    "i = I % 1000 - 500; j += I % 50; j = max(j, I % 500); i, j = j, i; i -= T; "
    "x = round(F % 64 * 16) / 16 - 32; y += floor(F % 4 * 8) / 8; x, y = y, x"
)
ACTS = (
    "me.n = I % 1000; me.w = F % 100; me.n += S; me.cell.v += S; C.u -= F % 3; me.turn(F); "
    "me.forward(F % 3); me.move_to(C); me.move_to((F % 8, F % 8)); if chance(0.05): me.die(); "
    "if len(a) < 60 and T: me.hatch(a).n = S; for o in G: o.n += S; for o in G: i = i * 3 % 99 + o.n % 7; "
    "for c in P: c.u += 0.1; if T: me.w = me.nearest(b, 3).w"
)
CONTESTS = (
    "if (won := me.claim(P)): won.v = I % 99; if (won := me.claim(G)): won.n = I % 99; "
    "if T and me.occupy(P): me.n += 1; if T and me.eat(G): me.n += 2; me.occupy(C); "
    "me.drop(P) if me.carrying else me.take(P); if me.claim(me.cell): me.cell.material = 'sand'; "
    "me.claim(cells) if T else me.claim(C)"
)
CELL_STEP = (
    "cell.v = sum(c.v % 5 for c in cell.around(1)); cell.u = mean((c.u for c in cell.sides()), 0); "
    "cell.v += len(cell.creatures(a)); if chance(0.01): cell.hatch(b)"
)


class Writer:
    def __init__(self, rng, of_the_world):
        self.rng, self.forms, self.loops = rng, {}, 0
        for table in (PURE, OF_THE_WORLD)[: 1 + of_the_world]:
            for part, forms in table.items():
                self.forms.setdefault(part, []).append(forms.split("; "))

    def fill(self, form, depth):
        """The form, with each capital that stands alone written out."""
        padded = f" {form} "
        return "".join(
            self.part(letter, depth)
            if letter in self.forms and not (padded[at] + padded[at + 2]).strip(" ()[],.:-~=")
            else letter
            for at, letter in enumerate(form)
        )

    def part(self, kind, depth):
        leaves = {
            "I": ["i", "j", str(self.rng.randint(0, 40))],
            "F": ["x", "y", str(self.rng.randint(0, 99) / 8)],
            "T": ["(i < j)", "(x > 0)", "True"],
            "C": ["me.cell"],
        }
        if kind in leaves and (depth <= 0 or self.rng.random() < 0.25):
            return self.rng.choice(leaves[kind])
        return self.fill(self.rng.choice(self.rng.choice(self.forms[kind])), depth - 1)

    def one_of(self, forms):
        return self.fill(self.rng.choice(forms.split("; ")), 2)

    def block(self, forms, depth, ending):
        lines = []
        for _ in range(self.rng.randint(1, 3)):
            heads = []
            match self.rng.randrange(8) if depth else None:
                case 0 | 1:
                    heads = [self.fill(head, 2) for head in ("if T:", "elif T:", "else:")]
                    heads = heads[:1] + heads[1 + self.rng.randrange(3) :]
                case 2 | 3:
                    heads = [self.fill("for i in range(S % 3, S % 6):", 1)]
                case 4:
                    jumps = [ending] + ["break", "continue"] * self.loops
                    lines.append(self.fill(f"if T and i % 3 == 0: {self.rng.choice(jumps)}", 1))
                case _:
                    lines.append(self.one_of(forms))
            for head in heads:
                self.loops += head.startswith("for")
                lines += [head, *indented(self.block(forms, depth - 1, ending))]
                self.loops -= head.startswith("for")
        return lines


def indented(lines):
    return ["    " + line for line in lines]


def program(seed):
    """A scene's text, and the pure function within it."""
    rng = random.Random(seed)
    writer = Writer(rng, of_the_world=False)
    body = writer.block(PURE_STATEMENTS, 2, "return i - y") + writer.block(
        PURE_STATEMENTS, 2, "return x"
    )
    ending = writer.fill("return (I + j + x + F // (i * j - 11)) % 1000", 3)
    pure = ["def pure(i, j):", *indented(["x, y = i / 4, 1.5 - j", *body, ending])]

    writer, steps = Writer(rng, of_the_world=True), []
    for nth in range(2):
        body = ["i, j, x, y = me.n % 99, me.id, me.w % 99, 0.3"]
        body += writer.block(f"{PURE_STATEMENTS}; {ACTS}", 1, "return")
        body += [writer.one_of(CONTESTS)] * rng.randrange(2) + [
            writer.one_of(ACTS),
            "me.w += x - i",
        ]
        steps += [
            f"@step({rng.choice(['a', 'b', 'a, b'])})",
            f"def step{nth}(me):",
            *indented(body),
        ]
    code = "\n".join(pure + steps)
    scene = f"""format = 1
seed = {seed}
world = {{ view = "top", size = [{SIDE}, {SIDE}], edges = "{rng.choice(["walls", "wrap"])}" }}
cells = {{ v = 0, u = 0.0, out = 0.0 }}
species.a = {{ body = "agent", count = 20, vars = {{ n = 1, w = 0.5 }} }}
species.b = {{ body = "{rng.choice(["agent"] * 5 + ["microbe"])}", count = 9, vars = {{ n = -2, w = 3.0 }} }}
rules.code = '''
{code}
@start(cells)
def begin(cell):
    cell.out = pure(cell.x - 3, cell.y - 4)
@step(cells)
def ground(cell):
    {writer.one_of(CELL_STEP)}
@metric
def total():
    return sum(o.n % 9 for o in a)
@metric
def checksum():
    return sum(cell.out * (1 + cell.x + {SIDE} * cell.y) for cell in cells)
'''
"""
    return scene, "\n".join(pure)


def checksum_in_cpython(pure):
    names = {"floor": math.floor, "ceil": math.ceil}
    exec(pure, names)
    cells = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    try:
        return sum(names["pure"](x - 3, y - 4) * (1 + x + SIDE * y) for x, y in cells)
    except ZeroDivisionError:
        return "divides by zero"


def trial(teem, seed, backends):
    """How the program of this seed ends: "ran" or "stopped". It raises if any two differ."""
    scene, pure = program(seed)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "s.toml").write_text(scene)

        def run(backend, ticks):
            command = [teem, "run", "s.toml", "--json", "--backend", backend, "--ticks", str(ticks)]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode == 0:
                return json.loads(done.stdout)
            assert done.returncode == 1 and "s.toml:" in done.stderr, done.stderr
            return {"error": done.stderr[done.stderr.index("s.toml:") :]}

        start, expected = run("cpu", 0), checksum_in_cpython(pure)
        if isinstance(expected, str):
            assert expected in start.get("error", ""), start
        else:
            assert start.get("metrics", {}).get("checksum") == expected, (start, expected)
        ends = [run(backend, TICKS) for backend in backends]
    ends = [[end.get(key) for key in ("hash", "metrics", "error")] for end in ends]
    assert all(end == ends[0] for end in ends), ends
    return "stopped" if ends[0][2] else "ran"


def main(teem, first, count, backends="plain,cpu,gpu"):
    def outcome(seed):
        try:
            return trial(os.path.abspath(teem), seed, backends.split(","))
        except AssertionError as failure:
            print(f"seed {seed}: {failure}", flush=True)
            return "failed"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = Counter(pool.map(outcome, range(int(first), int(first) + int(count))))
    print(dict(outcomes))
    return 1 if outcomes["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
