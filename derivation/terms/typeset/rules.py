"""How each term and proposition is written: one table, with a row to each class.

Brackets stand wherever a reader could group the symbols in a way that means something else, and where a term
groups a product of matrices on purpose. Names are trusted to be LaTeX.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import sympy

from derivation import terms as t
from derivation.terms.typeset import probability
from derivation.terms.typeset.fragments import (
    Fragment,
    Level,
    added,
    call,
    fence,
    fraction,
    group,
    juxtaposed,
    lowered,
    name,
    negated,
    number,
    raised,
    subscript,
)
from derivation.terms.typeset.indicators import condition, is_indicator, over_a_set
from derivation.terms.typeset.names import respelled
from derivation.terms.typeset.nonstrict import NONSTRICT_RULES
from derivation.terms.typeset.notation import TRANSPOSES, Notation

SIGNS = {
    "=": "=",
    "!=": r"\ne",
    "<": "<",
    "<=": r"\le",
    ">": ">",
    ">=": r"\ge",
    **{order: "\\" + order for order in t.LOEWNER_ORDERS},
}
_FUNCTIONS = {"max": r"\max", "min": r"\min", **{name: each.latex for name, each in t.SCALAR_FUNCTIONS.items()}}
_NORMS = {"2": "2", "F": "F", "1": "1", "inf": r"\infty", "nuclear": r"\ast"}
_OPTIMA = {"min": r"\min", "max": r"\max", "argmin": r"\arg\min", "argmax": r"\arg\max"}
_PLAIN = Notation()


def latex(node: t.Node | sympy.Expr, notation: Notation = _PLAIN) -> str:
    """A term, a proposition, a size or an index, as LaTeX that needs only amsmath and amssymb."""
    return _set(node, notation).text


def span(index: sympy.Symbol, low: t.Index, high: t.Index) -> str:
    return rf"{latex(index)} = {latex(low)}, \dots, {latex(high)}"


def space(shape: t.Shape) -> str:
    """The set that a term of this shape lies in."""
    if shape == t.SCALAR:
        return r"\mathbb{R}"
    if shape.cols == 1:
        return rf"\mathbb{{R}}^{group(latex(shape.rows))}"
    return rf"\mathbb{{R}}^{{{number(shape.rows).at(Level.PRODUCT)} \times {number(shape.cols).at(Level.PRODUCT)}}}"


def is_gradient(term: t.Node) -> bool:
    """Whether this is a derivative whose shape depends on the layout."""
    return isinstance(term, t.Derivative) and term.operand.shape == t.SCALAR != term.variable.shape


@lru_cache(maxsize=8192)
def _set(node: t.Node | sympy.Expr, notation: Notation) -> Fragment:
    return RULES[type(node)](node, notation) if isinstance(node, t.Node) else number(node)


def _all(nodes: tuple[t.Node, ...], notation: Notation) -> list[Fragment]:
    return [_set(node, notation) for node in nodes]


def _symbol(term: t.Var | t.Named | t.Opaque, notation: Notation) -> Fragment:
    if is_indicator(term):
        return Fragment(rf"\mathbf{{1}}[{condition(term)}]", Level.ATOM)
    spelling = respelled(term.name, notation, is_defined_scalar=isinstance(term, t.Named) and term.shape == t.SCALAR)
    symbol = name(spelling, term.indices, bold=notation.bold and term.shape != t.SCALAR)
    if isinstance(term, t.Var) or not term.arguments:
        return symbol
    return call(symbol.text, _all(term.arguments, notation))._replace(level=Level.LOWERED)


def _activation(term: t.Activation, notation: Notation) -> Fragment:
    order = int(term.order)
    return call(term.name + ("'" * order if order < 4 else f"^{{({order})}}"), [_set(term.operand, notation)])


def _add(term: t.Add, notation: Notation) -> Fragment:
    summands = _all(term.summands, notation)
    for place, summand in enumerate(term.summands):
        later = frozenset().union(*map(t.free_symbols, term.summands[place + 1 :]))
        captures = any(isinstance(part, t.Sum | t.Product) and part.index in later for part in _right_edge(summand))
        if captures or (place and isinstance(summand, t.Add)):
            summands[place] = Fragment(fence(summands[place].text), Level.ATOM)
    return added(summands) if len(summands) > 1 else summands[0]


def _right_edge(term: t.Term) -> list[t.Term]:
    """The term, its last factor, that factor's last factor, and so on."""
    if isinstance(term, t.Sum | t.Product):
        return [term, *_right_edge(term.body)]
    return [term, *_right_edge(term.args[-1])] if isinstance(term, t.Mul | t.Neg) else [term]


def _matrices(term: t.Term) -> int:
    """How many factors of the term, as it is written without brackets, are not scalars."""
    return sum(map(_matrices, term.factors)) if isinstance(term, t.Mul) else int(term.shape != t.SCALAR)


def _factors(term: t.Mul, notation: Notation) -> list[Fragment]:
    """Brackets go round a scalar that is made of matrices and scales another, and round a product inside a product."""
    factors: list[Fragment] = []
    for place, factor in enumerate(term.factors):
        before = t.Mul(*term.factors[:place]) if place else t.Constant(1)
        if before.shape == t.SCALAR != factor.shape and any(part.shape != t.SCALAR for part in term.factors[:place]):
            factors = [Fragment(fence(juxtaposed(factors).text), Level.ATOM)]
        if not isinstance(factor, t.Mul):
            factors.append(_set(factor, notation))
        elif 1 < _matrices(factor) < _matrices(term) or (_matrices(before) and factor.factors[0].shape == t.SCALAR):
            factors.append(Fragment(fence(latex(factor, notation)), Level.ATOM))
        else:
            factors += _factors(factor, notation)
    return factors


def _mul(term: t.Mul, notation: Notation) -> Fragment:
    first = term.factors[0]
    if len(term.factors) > 1 and (size := _without_minus(first)) is not None:
        rest = term.factors[1:] if size == t.Constant(1) else (size, *term.factors[1:])
        return negated(_set(t.Mul(*rest), notation))
    return juxtaposed(_factors(term, notation))


def _without_minus(term: t.Term) -> t.Term | None:
    if isinstance(term, t.Constant) and term.value.as_coeff_Mul()[0].is_negative:
        return t.Constant(-term.value)
    return term.operand if isinstance(term, t.Neg) else None


def _div(term: t.Div, notation: Notation) -> Fragment:
    if term.denominator.shape != t.SCALAR:
        return _circled(r"\oslash")(term, notation)
    return fraction(latex(term.numerator, notation), latex(term.denominator, notation))


def _power(term: t.Power, notation: Notation) -> Fragment:
    match term.exponent:
        case t.Constant(sympy.Rational() as exponent):
            return raised(_set(term.base, notation), str(exponent))
    exponent = latex(term.exponent, notation)
    return raised(_set(term.base, notation), rf"1 \cdot {exponent}" if exponent == "T" else exponent)


def _transpose(term: t.Transpose, notation: Notation) -> Fragment:
    if notation.layout == "rows" and is_gradient(term.operand):
        return _quotient(term.operand, notation)
    if (alias := _aliased(term.operand, "rows", notation)) is not None:
        return alias
    return raised(_set(term.operand, notation), TRANSPOSES[notation.transpose])


def _norm(term: t.Norm, notation: Notation) -> Fragment:
    bars = Fragment(fence(latex(term.operand, notation), r"\lVert", r"\rVert"), Level.ATOM)
    return bars if term.kind == "2" and t.ONE in term.operand.shape else lowered(bars, _NORMS[term.kind])


def _apply(term: t.Apply, notation: Notation) -> Fragment:
    first, *others = arguments = _all(term.arguments, notation)
    match term.function:
        case "sqrt":
            return Fragment(rf"\sqrt{{{first.text}}}", Level.CALL)
        case "log" if isinstance(term.arguments[0], t.Det):
            return Fragment(rf"\log {first.text}", Level.OPEN)
        case "abs":
            return Fragment(fence(first.text, r"\lvert", r"\rvert"), Level.ATOM)
        case "pow" if term.shape == t.SCALAR:
            return _power(t.Power(*term.arguments), notation)
        case "pow":
            return raised(first, rf"\odot {others[0].at(Level.PRODUCT)}")
    return call(_FUNCTIONS[term.function], arguments)


def _aliased(term: t.Term, parts: str, notation: Notation) -> Fragment | None:
    """The name that the notation gives to this column, row (as a column) or entry."""
    if not (isinstance(term, t.Slice) and isinstance(whole := term.operand, t.Var | t.Named)):
        return None
    cuts = {
        "columns": (t.column(whole, term.left), term.left),
        "rows": (t.row(whole, term.top), term.top),
        "entries": (t.entry(whole, term.top), term.top),
    }
    cut, index = cuts[parts]
    for alias in notation.aliases:
        if (alias.matrix, alias.parts, cut) == (whole.name, parts, term):
            spelling = respelled(alias.name, notation)
            return name(spelling, (index, *whole.indices), bold=notation.bold and term.shape != t.SCALAR)
    return None


def _slice(term: t.Slice, notation: Notation) -> Fragment:
    if alias := _aliased(term, "columns", notation) or _aliased(term, "entries", notation):
        return alias
    if alias := _aliased(term, "rows", notation):
        return raised(alias, TRANSPOSES[notation.transpose])
    if isinstance(term.operand, t.Identity) and term.shape != t.SCALAR:
        if term == t.column(term.operand, term.left):
            return name(r"\mathbf{e}", [term.left])
        if term == t.row(term.operand, term.top):
            return raised(name(r"\mathbf{e}", [term.top]), TRANSPOSES[notation.transpose])
    is_entry = term.shape == t.SCALAR and isinstance(term.operand, t.Var | t.Named) and not term.operand.indices
    whole = _set(term.operand, replace(notation, bold=False) if is_entry else notation)
    rows, cols = term.operand.shape
    cuts = [(term.top, term.bottom, rows), (term.left, term.right, cols)]
    cuts = cuts[:1] if cols == 1 else cuts[1:] if rows == 1 else cuts
    if term.shape == t.SCALAR:
        return lowered(whole, subscript(low for low, _, _ in cuts))
    return lowered(whole, ",".join(_cut(*cut) for cut in cuts))


def _cut(low: t.Index, high: t.Index, size: t.Size) -> str:
    if (low, high) == (t.ONE, size):
        return ":"
    return subscript([low]) if low == high else f"{subscript([low])}:{subscript([high])}"


def _block(term: t.Block, notation: Notation) -> Fragment:
    rows = r" \\ ".join(" & ".join(_cell(block, notation) for block in row) for row in term.grid)
    return Fragment(rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}", Level.ATOM)


def _cell(term: t.Term, notation: Notation) -> str:
    """Upright fractions would touch the rows above and below."""
    return str(term.value) if isinstance(term, t.Constant) and term.value.is_Rational else latex(term, notation)


def _columns(term: t.Columns, notation: Notation) -> Fragment:
    first, last = (latex(t.reindex(term.body, {term.index: end}), notation) for end in (term.low, term.high))
    return Fragment(fence(rf"{first}, \dots, {last}", "[", "]"), Level.ATOM)


def _quotient(term: t.Derivative, notation: Notation) -> Fragment:
    operand, variable = _all(term.args, notation)
    below = rf"\partial {variable.at(Level.RAISED)}"
    if operand.level >= Level.RAISED and isinstance(term.operand, t.Var | t.Named | t.Opaque | t.Slice):
        return fraction(rf"\partial {operand.text}", below)
    return Fragment(rf"\frac{{\partial}}{{{below}}} {_operand(term.operand, notation)}", Level.OPEN)


def _operand(term: t.Term, notation: Notation) -> str:
    """What follows an operator such as a gradient, in brackets unless it plainly is one thing."""
    fragment = _set(term, notation)
    return fence(fragment.text) if isinstance(term, t.Transpose | t.Inverse) else fragment.at(Level.CALL)


def _derivative(term: t.Derivative, notation: Notation) -> Fragment:
    inner = term.operand
    if isinstance(inner, t.Derivative) and is_gradient(inner) and inner.variable == term.variable:
        return Fragment(
            rf"\nabla^2_{group(latex(term.variable, notation))} {_operand(inner.operand, notation)}", Level.OPEN
        )
    if notation.layout == "rows" and is_gradient(term):
        return raised(_quotient(term, notation), TRANSPOSES[notation.transpose])
    return _quotient(term, notation)


def _differential(term: t.Differential, notation: Notation) -> Fragment:
    return Fragment(rf"\mathrm{{d}}{_operand(term.operand, notation)}", Level.OPEN)


def _at(term: t.At, notation: Notation) -> Fragment:
    operand, variable, value = (part.text for part in _all(term.args, notation))
    return Fragment(rf"\left. {operand} \right\rvert_{{{variable} = {value}}}", Level.CIRCLED)


def _covariance(term: t.Covariance, notation: Notation) -> Fragment:
    if term.left != term.right:
        return call(r"\operatorname{Cov}", _all(term.args, notation))
    word = "Var" if term.shape == t.SCALAR else "Cov"
    return call(rf"\operatorname{{{word}}}", [_set(term.left, notation)])


def _optimum(term: t.Optimum, notation: Notation) -> Fragment:
    below = ", ".join(latex(variable, notation) for variable in term.variables)
    text = f"{_OPTIMA[term.kind]}_{group(below)} {_set(term.objective, notation).at(Level.OPEN)}"
    if term.constraints:
        text += r" \quad \text{s.t.} \quad " + latex(t.And(*term.constraints), notation)
    return Fragment(text, Level.RELATION if term.constraints else Level.SUM)


def _for_all(claim: t.ForAll, notation: Notation) -> Fragment:
    joint = r", \quad " if isinstance(claim.body, t.ForAll) else r" \quad \text{for } "
    return Fragment(latex(claim.body, notation) + joint + span(claim.index, claim.low, claim.high), Level.LOGIC)


def _said(subjects: tuple[t.Term, ...], words: str, notation: Notation) -> Fragment:
    listed = ", ".join(latex(subject, notation) for subject in subjects)
    return Fragment(rf"{listed} \text{{ {'is' if len(subjects) == 1 else 'are'} {words}}}", Level.RELATION)


def _is(claim: t.Is, notation: Notation) -> Fragment:
    return _said((claim.subject,), "of " * claim.quality.startswith("full") + claim.quality, notation)


def _normal(claim: t.Normal, notation: Notation) -> Fragment:
    variable, *parameters = _all(claim.args, notation)
    return Fragment(rf"{variable.text} \sim " + call(r"\mathcal{N}", parameters).text, Level.RELATION)


Rule = Callable[[Any, Notation], Fragment]


def _function(word: str, opening: str = "(", closing: str = ")") -> Rule:
    return lambda term, notation: call(word, _all(term.args, notation), opening, closing)


def _script(script: str) -> Rule:
    return lambda term, notation: raised(_set(term.operand, notation), script)


def _circled(sign: str) -> Rule:
    return lambda term, notation: Fragment(
        f" {sign} ".join(part.at(Level.CALL) for part in _all(term.args, notation)), Level.CIRCLED
    )


def _big(sign: str) -> Rule:
    return lambda term, notation: Fragment(
        f"{sign}_{{{latex(term.index)}={subscript([term.low])}}}^{group(subscript([term.high]))} "
        + _set(term.body, notation).at(Level.OPEN),
        Level.OPEN,
    )


def _sum(term: t.Sum, notation: Notation) -> Fragment:
    if (restricted := over_a_set(term)) is None:
        return _big(r"\sum")(term, notation)
    return Fragment(rf"\sum_{{{restricted[0]}}} {_set(restricted[1], notation).at(Level.OPEN)}", Level.OPEN)


def _between(sign: str, level: Level, ending: str = "") -> Rule:
    """The node's terms and propositions, with this sign between them."""
    return lambda node, notation: Fragment(
        sign.join(_set(part, notation).at(Level.RELATION) for part in node.args if isinstance(part, t.Node)) + ending,
        level,
    )


def _filled(digit: str, always_bold: bool) -> Rule:
    return lambda term, notation: Fragment(
        rf"\mathbf{{{digit}}}" if term.shape != t.SCALAR and (always_bold or notation.bold) else digit, Level.ATOM
    )


def _through(rule: Callable[[Any, Callable[[Any], Fragment]], Fragment]) -> Rule:
    return lambda term, notation: rule(term, lambda part: _set(part, notation))


def _with_parts(rule: Callable[[Any, probability.Write], Fragment]) -> Rule:
    return lambda node, notation: rule(node, lambda part: _set(part, notation))


RULES: dict[type[t.Node], Rule] = {
    **{kind: _with_parts(rule) for kind, rule in probability.RULES.items()},
    **{kind: _through(rule) for kind, rule in NONSTRICT_RULES.items()},
    t.Var: _symbol,
    t.Named: _symbol,
    t.Opaque: _symbol,
    t.Activation: _activation,
    t.Constant: lambda term, _: number(term.value),
    t.Delta: lambda term, _: name(r"\delta", term.args),
    t.Identity: lambda term, notation: name("I" if term.size != 1 else "1", bold=notation.bold),
    t.Zeros: _filled("0", always_bold=False),
    t.Ones: _filled("1", always_bold=True),
    t.Add: _add,
    t.Mul: _mul,
    t.Div: _div,
    t.Power: _power,
    t.Neg: lambda term, notation: negated(_set(term.operand, notation)),
    t.Transpose: _transpose,
    t.Inverse: _script("-1"),
    t.PseudoInverse: _script("+"),
    t.MatrixExp: _function(r"\operatorname{expm}"),
    t.Trace: _function(r"\operatorname{tr}"),
    t.Det: _function(r"\det"),
    t.Rank: _function(r"\operatorname{rank}"),
    t.Softmax: _function(r"\operatorname{softmax}"),
    t.Diag: lambda term, notation: _function(r"\operatorname{diag}")(term, notation)._replace(level=Level.LOWERED),
    t.Diagonal: _function(r"\operatorname{diag}"),
    t.Vec: _function(r"\operatorname{vec}"),
    t.Norm: _norm,
    t.Eigenvalue: lambda term, notation: call(name(r"\lambda", [term.rank]).text, [_set(term.operand, notation)]),
    t.Apply: _apply,
    t.Inner: lambda term, notation: call("", _all(term.args, notation), r"\langle", r"\rangle"),
    t.Hadamard: _circled(r"\odot"),
    t.Kron: _circled(r"\otimes"),
    t.Slice: _slice,
    t.Block: _block,
    t.Sum: _sum,
    t.Product: _big(r"\prod"),
    t.Columns: _columns,
    t.Derivative: _derivative,
    t.Differential: _differential,
    t.At: _at,
    t.Expectation: _function(r"\mathbb{E}", "[", "]"),
    t.Covariance: _covariance,
    t.Optimum: _optimum,
    t.Relation: lambda claim, notation: _between(f" {SIGNS[claim.sign]} ", Level.RELATION)(claim, notation),
    t.Is: _is,
    t.ForAll: _for_all,
    t.And: _between(r", \quad ", Level.RELATION),
    t.Implies: _between(r" \Rightarrow ", Level.LOGIC),
    t.Iff: _between(r" \iff ", Level.LOGIC),
    t.Proportional: _between(r" \propto ", Level.RELATION),
    t.UpToConstant: _between(" = ", Level.RELATION, r" + \text{const}"),
    t.Random: lambda claim, notation: _said(claim.args, "random", notation),
    t.Normal: _normal,
    t.Independent: lambda claim, notation: _said(claim.variables, "independent", notation),
}
