"""A counterexample as a NumPy program that prints both sides.

The program is written from the terms, so the only trace of the author's text is in identifiers, which keep nothing
but ASCII letters, digits and underscores. It works in floats and takes derivatives by central differences.
"""

import re
from collections.abc import Callable, Hashable
from dataclasses import field, replace
from typing import Any

import numpy as np
import sympy
from flint import fmpq

from derivation import terms
from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import Atom
from derivation.judges.crosscheck.points import Key, Role
from derivation.judges.crosscheck.trial import Failure
from derivation.judges.crosscheck.witness import evaluated
from derivation.terms import SCALAR, Binder, Named, Term, Var, free_symbols
from derivation.terms.numpy_names import APPLIED, NORM_ORDERS, identifier
from numeric import floats
from numeric.arrays import Array
from numeric.precise import Number

_HELPERS = {
    "change": """def change(f, direction, h=1e-4):
    return (f(h * direction) - f(-h * direction)) / (2 * h)""",
    "derivative": """def derivative(f, by, shape, h=1e-4):
    steps = h * np.eye(np.prod(by)).reshape(-1, *by)
    return np.stack([(f(step) - f(-step)) / (2 * h) for step in steps], axis=-1).reshape(shape)""",
    "placed": """def placed(block, shape, top, left):
    rows, cols = np.shape(np.atleast_2d(block))
    return np.eye(shape[0], rows, 1 - top) @ np.atleast_2d(block) @ np.eye(cols, shape[1], left - 1)""",
    "real_power": """def real_power(x, exponent):
    values, vectors = np.linalg.eig(x)
    return np.real(vectors * values.astype(complex) ** exponent @ np.linalg.inv(vectors))""",
    "expm": """def expm(x):
    small = x / 2**20
    return np.linalg.matrix_power(np.eye(len(x)) + small + small @ small / 2, 2**20)""",
    "softmax": """def softmax(x, axis=None):
    return np.exp(x) / np.sum(np.exp(x), axis, keepdims=True)""",
    "sigmoid": """def sigmoid(x):
    return 1 / (1 + np.exp(-x))""",
    "smooth": """def smooth(weights, *arguments):
    x = np.concatenate([np.ravel(argument, order="F") for argument in arguments] + [[1]])
    return weights[1] @ (1 / (1 + (weights[0] @ x) ** 2))""",
    "entrywise": """def entrywise(weights, order, x, h=1e-3):
    if order:
        return (entrywise(weights, order - 1, x + h) - entrywise(weights, order - 1, x - h)) / (2 * h)
    return sum(a / (1 + (w * x + b) ** 2) for a, (w, b) in zip(weights[1][0], weights[0]))""",
    "integral": """def integral(f, low, high):
    from scipy.integrate import quad, quad_vec
    return (quad_vec if np.ndim(f(np.float64(0.3))) else quad)(f, low, high)[0]""",
    "special": """def special(name, *arguments):
    import scipy.special
    return getattr(scipy.special, name)(*arguments)""",
    "taylor": """def taylor(f, degree, h=1e-2):
    shares = h * np.arange(1, degree + 5)
    values = np.array([f(share) for share in shares])
    coefficients = np.polynomial.polynomial.polyfit(shares, values.reshape(len(shares), -1), degree + 3)
    return coefficients[: degree + 1].sum(axis=0).reshape(values.shape[1:])""",
    "mean": """def mean(f):
    return sum(chance * f(outcome) for outcome, chance in enumerate(chances))""",
    "covariance": """def covariance(f, g):
    return sum(chance * np.outer(f(o), g(o)) for o, chance in enumerate(chances)) - np.outer(mean(f), mean(g))""",
}
_BUILT_IN = "np lhs rhs chances outcome sum range len zip print enumerate float complex min max".split()
_RESERVED = frozenset((*_HELPERS, *_BUILT_IN))
_TERMS_SHOWN = 48  # of a series, and the member that stands for the limit of a sequence


def _family(term: Var | Named) -> Hashable:
    return isinstance(term, Var), term.name, len(term.indices), term.arguments if isinstance(term, Named) else ()


@frozen
class _Writer:
    """Writes a scalar as a number, and any other term as a 2-D array."""

    random: frozenset[str]
    identifiers: dict[Hashable, str] = field(default_factory=dict)
    variables: dict[Hashable, Var] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    edits: tuple[tuple[Hashable, Callable[[str, str], str]], ...] = ()  # from a name's code and indices to new code
    is_outermost: bool = True

    def name(self, what: Hashable, like: str) -> str:
        if what not in self.identifiers:
            self.identifiers[what] = identifier(like, {*_RESERVED, *self.identifiers.values()})
        return self.identifiers[what]

    def integer(self, expression: sympy.Expr) -> str:
        safe = {
            symbol: sympy.Symbol(self.name(symbol, symbol.name)) for symbol in sorted(expression.free_symbols, key=str)
        }
        safe |= {sympy.pi: sympy.Symbol("np.pi"), sympy.E: sympy.Symbol("np.e")}
        return re.sub(r"\b(Min|Max)\(", lambda m: m[0].lower(), str(expression.xreplace(safe))).replace(
            "sqrt(", "np.sqrt("
        )

    def indices(self, indices: tuple[sympy.Expr, ...]) -> str:
        return ", ".join(map(self.integer, indices))

    def shape(self, term: Term) -> str:
        return f"({self.indices(term.shape)})"

    def __call__(self, term: Term) -> str:
        return _ROWS[type(term)](self, term)

    def tight(self, term: Term) -> str:
        """In brackets, unless it is a name, a number or a call."""
        code = outside = self(term)
        while (shorter := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", outside)) != outside:
            outside = shorter
        return code if re.fullmatch(r"[\w.]*", outside) else f"({code})"

    def matrix(self, term: Term) -> str:
        return f"np.atleast_2d({self(term)})" if term.shape == SCALAR else self.tight(term)

    def inside(self, *edits: tuple[Hashable, Callable[[str, str], str]]) -> "_Writer":
        return replace(self, edits=self.edits + edits, is_outermost=False)

    def edited(self, term: Var | Named, code: str) -> str:
        for family, edit in self.edits:
            if family == _family(term):
                code = edit(code, self.indices(term.indices))
        return code


def _as_shaped(term: Term, matrix: str) -> str:
    return f"{matrix}.item()" if term.shape == SCALAR else matrix


def _variable(write: _Writer, term: Var) -> str:
    family = term.name, len(term.indices), term.shape == SCALAR
    write.variables[family] = term
    code = write.name(family, term.name) + (f"[{write.indices(term.indices)}]" if term.indices else "")
    return write.edited(term, f"{code}[outcome]" if term.name in write.random else code)


def _named(write: _Writer, term: Named) -> str:
    if not write.is_outermost or term.indices or term.arguments:
        return write.edited(term, write.tight(term.body))
    if (name := write.name(term, term.name)) not in write.definitions:
        write.definitions[name] = write(term.body)
    return name


def _product(write: _Writer, term: terms.Mul) -> str:
    code, shape = write.tight(term.factors[0]), term.factors[0].shape
    for count, factor in enumerate(term.factors[1:], 2):
        scales = SCALAR in (shape, factor.shape)
        code, shape = f"{code} {'*' if scales else '@'} {write.tight(factor)}", terms.Mul(*term.factors[:count]).shape
        code = f"({code}).item()" if shape == SCALAR and not scales else code
    return code


def _power(write: _Writer, term: terms.Power) -> str:
    if term.shape == SCALAR:
        return f"{write.tight(term.base)} ** {write.tight(term.exponent)}"
    if isinstance(term.exponent, terms.Constant) and term.exponent.value.is_Integer:
        return f"np.linalg.matrix_power({write(term.base)}, {write(term.exponent)})"
    return f"real_power({write(term.base)}, {write(term.exponent)})"


def _norm(write: _Writer, term: terms.Norm) -> str:
    if 1 in term.operand.shape and term.kind in ("1", "2", "inf"):
        return f"np.linalg.norm(np.ravel({write(term.operand)}), {NORM_ORDERS[term.kind]})"
    return f"np.linalg.norm({write.matrix(term.operand)}, {NORM_ORDERS[term.kind]})"


def _slice(write: _Writer, term: terms.Slice) -> str:
    top, left = (write.integer(start - 1) for start in (term.top, term.left))
    if term.shape == SCALAR:
        return f"{write.matrix(term.operand)}[{top}, {left}]"
    return f"{write.matrix(term.operand)}[{top}:{write.integer(term.bottom)}, {left}:{write.integer(term.right)}]"


def _loop(template: str) -> Callable[[_Writer, Binder], str]:
    def row(write: _Writer, term: Any) -> str:
        limits = f"{write.integer(term.low)}, {write.integer(term.high + 1)}"
        each = f"[{write.inside()(term.body)} for {write.integer(term.index)} in range({limits})]"
        zero = "0.0" if term.shape == SCALAR else f"np.zeros({write.shape(term)})"
        return _as_shaped(term, template.format(each)) if "column" in template else template.format(each, zero)

    return row


def _moved(write: _Writer, operand: Term, variable: Term, how: str) -> str:
    """A function of a change in the variable. `how` combines the variable's {old} code with the {new} value."""
    step = new = write.name(("step", len(write.edits)), "step")
    new = f"np.asarray({new}).item()" if variable.shape == SCALAR else new
    while not isinstance(variable, Var | Named):
        if isinstance(variable, terms.Slice):
            corner = write.indices((variable.top, variable.left))
            new = _as_shaped(variable.operand, f"placed({new}, {write.shape(variable.operand)}, {corner})")
        else:
            new = f"np.transpose({new})"
        variable = variable.args[0]
    member, chosen = f"{step}_at", write.indices(variable.indices)

    def edit(old: str, indices: str) -> str:
        changed = how.format(old=old, new=new)
        return f"({changed} if ({indices}) == {member} else {old})" if indices else f"({changed})"

    return (
        f"lambda {step}{f', {member}=({chosen})' if chosen else ''}: {write.inside((_family(variable), edit))(operand)}"
    )


def _derivative(write: _Writer, term: terms.Derivative) -> str:
    function = _moved(write, term.operand, term.variable, "{old} + {new}")
    return _as_shaped(term, f"derivative({function}, {write.shape(term.variable)}, {write.shape(term)})")


def _weights(write: _Writer, name: str) -> str:
    return write.name((name, Role.OUTER), name)


def _opaque(write: _Writer, term: terms.Opaque) -> str:
    arguments = ", ".join(map(write, term.arguments)) or "1"
    inputs = sum(argument.shape.rows * argument.shape.cols for argument in term.arguments) or sympy.S.One
    which = write.indices((*term.indices, inputs, term.rows * term.cols))
    return _as_shaped(term, f"smooth({_weights(write, term.name)}[{which}], {arguments}).reshape({write.shape(term)})")


def _call(template: str) -> Callable[[_Writer, Any], str]:
    """For a function of 2-D arrays that returns one."""
    return lambda write, term: _as_shaped(term, template.format(*map(write.matrix, term.args)))


def _measure(template: str) -> Callable[[_Writer, Any], str]:
    """For a function of 2-D arrays that returns a number."""
    return lambda write, term: template.format(*map(write.matrix, term.args))


def _infix(sign: str) -> Callable[[_Writer, Any], str]:
    return lambda write, term: f" {sign} ".join(map(write.tight, term.args))


def _summand(write: _Writer, term: Term) -> str:
    sign, term = ("-", term.operand) if isinstance(term, terms.Neg) else ("+", term)
    return f"{sign} {write(term) if isinstance(term, terms.Mul) else write.tight(term)}"


def _at_random(write: _Writer, *operands: Term) -> str:
    return ", ".join(f"lambda outcome: {write.inside()(operand)}" for operand in operands)


def _end(write: _Writer, end: Term, far: str) -> str:
    return {terms.INFINITY: far, terms.MINUS_INFINITY: f"-{far}"}.get(end) or write(end)


def _integral(write: _Writer, term: terms.Integral) -> str:
    ends = ", ".join(_end(write, end, "np.inf") for end in (term.low, term.high))
    return f"integral({_moved(write, term.body, term.variable, '{new}')}, {ends})"


def _limit(write: _Writer, term: terms.Limit) -> str:
    near = f"{_end(write, term.point, '1e6')} {term.side or '+'} 1e-5"
    return f"({_moved(write, term.body, term.variable, '{new}')})({near})"


def _taylor(write: _Writer, term: terms.Taylor) -> str:
    share, operand = Var("share of the way"), term.operand
    for variable, centre in zip(term.variables, term.centres, strict=True):
        operand = terms.At(operand, variable, terms.Add(centre, terms.Mul(share, terms.minus(variable, centre))))
    return f"taylor({_moved(write, operand, share, '{new}')}, {term.degree})"


def _condition(write: _Writer, condition: Any) -> str:
    if isinstance(condition, terms.And):
        return " and ".join(_condition(write, part) for part in condition.parts)
    return f"{write(condition.lhs)} {'==' if condition.sign == '=' else condition.sign} {write(condition.rhs)}"


def _cases(write: _Writer, term: terms.Cases) -> str:
    values = [*map(write.tight, term.values), "np.nan"]
    tests = (
        f"{value} if {_condition(write, test)} else " for value, test in zip(values, term.conditions, strict=False)
    )
    return "".join(tests) + values[len(term.conditions)]


_ROWS: dict[type, Callable[[_Writer, Any], str]] = {
    terms.Var: _variable,
    terms.Named: _named,
    terms.Opaque: _opaque,
    terms.Activation: lambda write, t: f"entrywise({_weights(write, t.name)}[1, 1], {t.order}, {write(t.operand)})",
    terms.Constant: lambda write, t: write.integer(t.value),
    terms.Delta: lambda write, t: f"float({write.integer(t.first)} == {write.integer(t.second)})",
    terms.Identity: lambda write, t: "1" if t.shape == SCALAR else f"np.eye({write.integer(t.size)})",
    terms.Zeros: lambda write, t: "0" if t.shape == SCALAR else f"np.zeros({write.shape(t)})",
    terms.Ones: lambda write, t: "1" if t.shape == SCALAR else f"np.ones({write.shape(t)})",
    terms.Add: lambda write, t: " ".join(_summand(write, part) for part in t.summands).removeprefix("+ "),
    terms.Mul: _product,
    terms.Div: _infix("/"),
    terms.Power: _power,
    terms.Neg: lambda write, t: f"-{write.tight(t.operand)}",
    terms.Transpose: lambda write, t: write(t.operand) if t.shape == SCALAR else f"{write.tight(t.operand)}.T",
    terms.Inverse: _call("np.linalg.inv({})"),
    terms.PseudoInverse: _call("np.linalg.pinv({}, 1e-10)"),
    terms.MatrixExp: _call("expm({})"),
    terms.Trace: _measure("np.trace({})"),
    terms.Det: _measure("np.linalg.det({})"),
    terms.Rank: _measure("np.linalg.matrix_rank({}, 1e-10)"),
    terms.Softmax: lambda write, term: _call("softmax({}, 1)" if term.is_by_rows else "softmax({})")(write, term),
    terms.Diag: _call("np.diagflat({})"),
    terms.Diagonal: _call("np.diag({}).reshape(-1, 1)"),
    terms.Vec: _call("{}.T.reshape(-1, 1)"),
    terms.Norm: _norm,
    terms.Eigenvalue: lambda write, t: f"np.linalg.eigvalsh({write.matrix(t.operand)})[{write.integer(-t.rank)}]",
    terms.Apply: lambda write, t: APPLIED.get(t.function, f"np.{t.function}({{}})").format(*map(write, t.arguments)),
    terms.Inner: _measure("np.sum({} * {})"),
    terms.Hadamard: _infix("*"),
    terms.Kron: _call("np.kron({}, {})"),
    terms.Slice: _slice,
    terms.Block: lambda write, t: _as_shaped(
        t, "np.block([{}])".format(", ".join(f"[{', '.join(map(write, row))}]" for row in t.grid))
    ),
    terms.Sum: _loop("sum({}, {})"),
    terms.Product: _loop("np.prod({})"),
    terms.Columns: _loop("np.column_stack({})"),
    terms.Derivative: _derivative,
    terms.Differential: lambda write, t: (
        f"change({_moved(write, t.operand, t.variable, '{old} + {new}')}, {write(t.direction)})"
    ),
    terms.At: lambda write, t: f"({_moved(write, t.operand, t.variable, '{new}')})({write(t.value)})",
    terms.Integral: _integral,
    terms.Limit: _limit,
    terms.Series: lambda write, t: write(terms.Sum(t.body, t.index, t.low, t.low + _TERMS_SHOWN - 1)),
    terms.SequenceLimit: lambda write, t: write(terms.reindex(t.body, {t.index: sympy.Integer(_TERMS_SHOWN)})),
    terms.Taylor: _taylor,
    terms.Cases: _cases,
    terms.Spectrum: _measure("np.linalg.eigvals({} + 1j * {}).view(float).reshape(-1, 2)"),
    terms.Largest: _measure("np.max({})"),
    terms.Expectation: lambda write, t: f"mean({_at_random(write, t.operand)})",
    terms.Covariance: lambda write, t: _as_shaped(t, f"covariance({_at_random(write, *t.args)})"),
}


def _number(x: Number) -> str:
    if type(x) is fmpq and x.height_bits() < 50:
        return f"{x}.0" if x.q == 1 else str(x)
    return repr(floats.of(x))


def _array(matrix: Array, *, scalar: bool = False) -> str:
    if matrix.ndim > 2:
        return f"[{', '.join(_array(part, scalar=scalar) for part in matrix)}]"
    rows = ", ".join(f"[{', '.join(map(_number, row))}]" for row in matrix)
    return _number(matrix.item()) if scalar else f"np.array([{rows}])"


def _table(entries: dict[tuple[int, ...], str]) -> str:
    if () in entries:
        return entries[()]
    return "{" + ", ".join(f"{place[0] if len(place) == 1 else place}: {code}" for place, code in entries.items()) + "}"


def _sides(write: _Writer, atom: Atom) -> tuple[str, str]:
    if isinstance(relation := atom.proposition, terms.Relation):
        return write(relation.lhs), write(relation.rhs)
    x = write.matrix(relation.args[1])
    rank = f"np.linalg.matrix_rank({x}, 1e-10)"
    return {
        "diagonal": (x, f"np.triu(np.tril({x}))"),
        "lower triangular": (x, f"np.tril({x})"),
        "upper triangular": (x, f"np.triu({x})"),
        "invertible": (rank, f"max({x}.shape)"),
        "full column rank": (rank, f"{x}.shape[1]"),
        "full row rank": (rank, f"{x}.shape[0]"),
    }[atom.sign]


def program(failure: Failure) -> str:
    """Empty where the relation holds a term that NumPy has no plain way to work out."""
    if any(isinstance(each, Term) and type(each) not in _ROWS for each in terms.subterms(failure.atom.proposition)):
        return ""
    env, keys = evaluated(failure)
    point, atom = failure.drawn.point, failure.atom
    write = _Writer(frozenset(key.name for key in point.space.laws))
    integers, used = {**point.sizes, **atom.indices}, {s.name: s for s in free_symbols(atom.proposition)}
    lines = [f"{write.integer(used[name])} = {value}" for name, value in integers.items() if name in used]
    lhs, rhs = _sides(write, atom)
    outcomes = np.broadcast_shapes(*(weights.shape for weights in point.space.weights), (1, 1))[:-2]

    def listed(value: Array) -> Array:
        return np.broadcast_to(value, outcomes + value.shape[-2:]).reshape(-1, *value.shape[-2:])

    if failure.case.is_random:
        chances = listed(
            np.prod(np.broadcast_arrays(*point.space.weights, np.ones((1, 1), dtype=object) * fmpq(1)), axis=0)
        )
        gaps = floats.largest(floats.convert(listed(atom.excess(env))))
        lines += [f"chances = {_array(chances, scalar=True)}", f"outcome = {gaps.argmax()}"]
    for family, variable in write.variables.items():
        members = [key for key in (*keys, *point.space.laws) if _is_member(key, variable)]
        values = {key.indices: listed(env.matrix(key)) if key.name in write.random else point[key] for key in members}
        codes = {place: _array(value, scalar=variable.shape == SCALAR) for place, value in values.items()}
        lines += [f"{write.identifiers[family]} = {_table(codes)}"] if codes else []
    for name in dict.fromkeys(key.name for key in keys if key.role is Role.OUTER):
        inners, outers = (
            [key for key in keys if key.name == name and key.role is role] for role in (Role.INNER, Role.OUTER)
        )
        codes = {
            (*a.indices, a.cols - 1, b.rows): f"({_array(point[a])}, {_array(point[b])})"
            for a in inners
            for b in outers
            if a.indices == b.indices and a.rows == b.cols
        }
        lines.append(f"{_weights(write, name)} = {_table(codes)}")
    lines += [f"{name} = {code}" for name, code in write.definitions.items()]
    body = "\n".join([*lines, f"lhs = {lhs}", f"rhs = {rhs}", 'print("lhs =", lhs)', 'print("rhs =", rhs)'])
    helpers = [
        code
        for name, code in _HELPERS.items()
        if re.search(rf"\b{name}\(", body) or (name == "mean" and "covariance(" in body)
    ]
    return "\n\n".join(["import numpy as np", *helpers, body]) + "\n"


def _is_member(key: Key, variable: Var) -> bool:
    is_like = key.role is Role.VARIABLE and key.name == variable.name and len(key.indices) == len(variable.indices)
    return is_like and (variable.shape != SCALAR or key.size == 1)
