"""Formulas that can be written in several spellings, and evaluated with NumPy. Nothing here comes from the product.

A world gives each slot an array, or a function of the world where the slot depends on others. Its "outcomes" are the
probability and the values of each point of a finite sample space.
"""

from dataclasses import dataclass

import numpy as np

STEP = 1e-5  # of a central difference


@dataclass(frozen=True)
class Formula:
    operator: str
    parts: tuple

    def __add__(self, other):
        return make("add", self, other)

    def __sub__(self, other):
        return make("subtract", self, other)

    def __mul__(self, other):
        return make("multiply", self, other)

    def __rmul__(self, other):
        return make("multiply", other, self)

    def __rsub__(self, other):
        return make("subtract", other, self)

    def __pow__(self, exponent):
        return make("power", self, exponent)

    def __call__(self, argument):
        return make("call", self, argument)

    @property
    def T(self):
        return make("transpose", self)


def make(operator, *parts):
    return Formula(operator, tuple(Formula("number", (each,)) if isinstance(each, int) else each for each in parts))


def slots(names):
    return [Formula("slot", (name,)) for name in names.split()]


def operators(names):
    return [lambda *parts, name=name: make(name, *parts) for name in names.split()]


def slots_in(formula):
    if formula.operator in ("slot", "number"):
        return list(formula.parts) if formula.operator == "slot" else []
    return [name for part in formula.parts for name in slots_in(part)]


def _product(left, right):
    return left * right if 1 in (left.size, right.size) else left @ right


def _power(base, exponent):
    return np.linalg.matrix_power(base, int(exponent.item()))


VALUES = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": _product,
    "power": _power,
    "transpose": np.transpose,
    "inverse": np.linalg.inv,
    "trace": np.trace,
    "det": np.linalg.det,
    "length": lambda vector: np.sum(vector**2),
    "top": lambda matrix: np.linalg.eigvalsh(matrix)[-1],
    "sin": np.sin,
    "cos": np.cos,
    "exp": np.exp,
    "tanh": np.tanh,
}


def value(formula, world):
    parts = formula.parts

    def mean(of):
        return sum(weight * of({**world, **outcome}) for weight, outcome in world["outcomes"])

    match formula.operator:
        case "number":
            found = float(parts[0])
        case "slot":
            found = world[parts[0]]
            found = found(world) if callable(found) else found
        case "call":
            found = world[parts[0].parts[0]](value(parts[1], world))
        case "slope" | "gradient":
            found = _derivative(parts[0], parts[1].parts[0], world)
        case "mean":
            found = mean(lambda point: value(parts[0], point))
        case "variance" | "covariance":
            first, last = (mean(lambda point, part=part: value(part, point)) for part in (parts[0], parts[-1]))
            found = mean(lambda point: (value(parts[0], point) - first) * (value(parts[-1], point) - last))
        case operator:
            found = VALUES[operator](*(value(part, world) for part in parts))
    return np.atleast_2d(found)


def _derivative(operand, slot, world):
    point, slopes = world[slot], []
    for direction in np.eye(point.size):
        step = STEP * direction.reshape(point.shape)
        ahead, behind = (value(operand, {**world, slot: point + sign * step}) for sign in (1, -1))
        slopes.append((ahead - behind) / (2 * STEP))
    return slopes[0] if point.size == 1 else np.reshape(slopes, point.shape)


SPELLINGS = {
    "transpose": ("{}^T", r"{}^\top", r"{}^{{\mathsf{{T}}}}", r"{}^\intercal"),
    "inverse": ("{}^{{-1}}",),
    "trace": (r"\operatorname{{tr}}({})", r"\mathrm{{Tr}}\left({}\right)", r"\text{{trace}}({})"),
    "det": (r"\det({})", r"\det\left({}\right)"),
    "length": (r"\|{}\|^2", r"\lVert {} \rVert_2^2"),
    "top": (r"\lambda_1({})", r"\lambda_{{\max}}({})"),
    "sin": (r"\sin({})",),
    "cos": (r"\cos({})",),
    "exp": (r"\exp({})", "e^{{{}}}"),
    "tanh": (r"\tanh({})",),
    "mean": ("E[{}]", r"\mathbb{{E}}[{}]", r"\mathbb{{E}}\left({}\right)"),
    "variance": (r"\operatorname{{Var}}({})", r"\mathrm{{Var}}[{}]"),
    "covariance": (r"\operatorname{{Cov}}({}, {})", r"\text{{Cov}}({}, {})"),
    "call": ("{}({})", r"{}\left({}\right)"),
    "slope": (
        r"\frac{{d}}{{d {1}}} {0}",
        r"\frac{{\partial}}{{\partial {1}}} {0}",
        r"\frac{{\mathrm{{d}}}}{{\mathrm{{d}} {1}}} {0}",
    ),
    "gradient": (r"\nabla_{{{1}}} {0}", r"\frac{{\partial}}{{\partial {1}}} {0}"),
}
SUMS = ("add", "subtract")
DERIVATIVES = ("slope", "gradient")


def written(formula, letters, spellings, *, is_side=True):
    """In LaTeX. A derivative that is a whole side has no brackets round a product, if `spellings` says so."""

    def part(at, bracketing=()):
        text = written(formula.parts[at], letters, spellings, is_side=False)
        return f"({text})" if formula.parts[at].operator in bracketing else text

    compound = (*SUMS, *DERIVATIVES, "multiply", "power", "transpose", "inverse", "exp", "length")
    match formula.operator:
        case "number":
            return str(formula.parts[0])
        case "slot":
            return letters[formula.parts[0]]
        case "add" | "subtract":
            return f"{part(0)} {'+-'[formula.operator == 'subtract']} {part(1, SUMS)}"
        case "multiply":
            return f"{part(0, SUMS)} {part(1, SUMS)}"
        case "power":
            return f"{part(0, (*compound, 'sin', 'cos', 'tanh'))}^{part(1)}"
        case "transpose" | "inverse":
            return spellings[formula.operator].format(part(0, compound))
        case "slope" | "gradient" if formula.parts[0].operator in ("slot", "call") and not is_side:
            return rf"\frac{{\partial {part(0)}}}{{\partial {part(1)}}}"
        case "slope" | "gradient":
            is_bare = is_side and spellings["bare"] and formula.parts[0].operator not in SUMS
            return spellings[formula.operator].format(part(0) if is_bare else f"({part(0)})", part(1))
    return spellings[formula.operator].format(*map(part, range(len(formula.parts))))
