"""Numbered notes that give a variable a law, and state a probability or a moment of it to four decimals.

    python -m tests.soundness.given_laws --notes 1000

The oracle averages over a fine grid of SciPy's quantiles, and solves no event. An odd note has its number changed.
"""

import argparse
import math
import random
import sys
from collections import Counter

import numpy as np
from scipy import stats

from derivation import rules

GRID = (np.arange(400_000) + 0.5) / 400_000
TABLE = "| $x$ | -1 | 0 | 2 |\n|---|---|---|---|\n| $P(X = x)$ | 0.25 | 0.125 | 0.625 |\n"
LAWS = [
    # as the notes give it, and its quantile function
    (r"Let $X \sim N(1, 4)$.", stats.norm(1, 2).ppf),
    (r"Let $X \sim \text{Exp}(2)$, with rate 2.", stats.expon(scale=0.5).ppf),
    (r"Let $X$ be uniform on $[-1, 3]$.", stats.uniform(-1, 4).ppf),
    (r"Let $X \sim \text{Beta}(2, 3)$.", stats.beta(2, 3).ppf),
    (r"Let $X \sim \text{Poisson}(2)$.", stats.poisson(2).ppf),
    (r"Let $X \sim \text{Bin}(5, 0.25)$.", stats.binom(5, 0.25).ppf),
    (r"Let $X$ be uniform on $\{1, \dots, 4\}$.", stats.randint(1, 5).ppf),
    (r"Let $X$ have density $f(x) = c x^2$ on $[0, 2]$.", lambda u: 2 * np.cbrt(u)),
    (r"Let $F_X(x) = x^2 / 9$ for $0 \le x \le 3$.", lambda u: 3 * np.sqrt(u)),
    (r"Let $P(X > x) = e^{-x^2}$ for $x \ge 0$.", stats.weibull_min(2).ppf),
    (r"Let $P(X = k) = 2^{-k}$ for $k = 1, 2, \dots$.", stats.geom(0.5).ppf),
    (r"Let $U_1, \dots, U_n$ be iid $U(0, 2)$, $n = 3$ and $X = \max_i U_i$.", lambda u: 2 * np.cbrt(u)),
    (TABLE, lambda u: np.select([u < 0.25, u < 0.375], [-1.0, 0.0], 2.0)),
]
FUNCTIONS = [
    ("X", lambda x: x),
    ("X", lambda x: x),
    ("3 - 2X", lambda x: 3 - 2 * x),
    ("-X", lambda x: -x),
    ("X^2", lambda x: x**2),
    ("|X - 1|", lambda x: abs(x - 1)),
    ("(X - 1)^2 / 2", lambda x: (x - 1) ** 2 / 2),
    ("e^{-X}", lambda x: np.exp(-x)),
    (r"\max(X, 1)", lambda x: np.maximum(x, 1)),
]
SIGNS = {"<": np.less, r"\le": np.less_equal, ">": np.greater, r"\ge": np.greater_equal}
BOUNDS = (-1, 0, 0.5, 1, 1.5, 2, 3)


def event(rng, x):
    (text, function), sign, bound = rng.choice(FUNCTIONS), rng.choice(list(SIGNS)), rng.choice(BOUNDS)
    if rng.random() < 0.2:
        return rf"{bound} < {text} \le {bound + 1}", (bound < function(x)) & (function(x) <= bound + 1)
    return f"{text} {sign} {bound}", SIGNS[sign](function(x), bound)


def quantity(rng, x):
    """With its value. A moment is of a bounded function, or else the grid would miss its tails."""
    (first, holds), (second, given) = event(rng, x), event(rng, x)
    if given.mean() < 0.1 or (kind := rng.randrange(4)) == 0:
        return f"P({first})", holds.mean()
    if kind == 1:
        return f"P({first}, {second})", (holds & given).mean()
    if kind == 2:
        return rf"P({first} \mid {second})", holds[given].mean()
    return rf"E[\cos X \mid {second}]", np.cos(x[given]).mean()


def written(number):
    rng, (law, quantiles) = random.Random(number // 2), LAWS[number // 2 % len(LAWS)]
    left, value = quantity(rng, quantiles(GRID))
    value += number % 2 * rng.choice((0.002, -0.03, 0.25))
    shown = math.copysign(math.floor(abs(value) * 10_000 + 0.25), value) / 10_000  # rounded or cut off, with room
    return f"{law}\n$$ {left} \\approx {shown:.4f} $$\n"


def trial(number):
    """Whether the note is true, and what became of it."""
    report = rules.check_text(written(number), options=rules.Options())
    verdict = report.steps[-1].verdict
    is_flagged = report.warnings or any(each.verdict.is_finding for each in report.steps)
    return number % 2 == 0, "flagged" if is_flagged else "passed" if verdict.is_pass else "undecided"


def is_fault(result):
    return result in ((True, "flagged"), (False, "passed"))


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--notes", type=int, default=1_000)
    results = [trial(number) for number in range(parser.parse_args(arguments).notes)]
    for number, result in enumerate(results):
        if is_fault(result):
            print(f"note {number} is {result[1]}: {written(number)}")
    for (truth, outcome), count in sorted(Counter(results).items()):
        print(f"{count} {'true' if truth else 'false'} notes {outcome}")
    return int(any(map(is_fault, results)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
