"""The rules that give an integral, a limit, a series or an expansion an ordinary value, and that split a goal."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import factorial
from typing import Any

import sympy

from derivation import terms as t
from derivation.judges.proof.analysis.antiderivatives import antiderivative
from derivation.judges.proof.analysis.limits import is_smooth_at, limit_of, slope
from derivation.judges.proof.analysis.premises import ONE, ZERO, Premises, put
from derivation.judges.proof.kernel.errors import Unsupported
from derivation.terms import SCALAR, Term

RULES = {
    "fundamental theorem of calculus": "an integral is the change in an antiderivative that is smooth on its range",
    "linearity of the integral": "an integral is a weighted sum of values of its integrand",
    "limit": "a limit follows from continuity, from l'Hôpital's rule, or from the orders of growth at infinity",
    "Taylor's theorem": "the Taylor polynomial of a smooth function has its derivatives for coefficients",
    "geometric series": "a convergent series with a(k + 1) = r a(k) has (1 − r) Σ a(k) = its first term",
    "exponential series": "a series from 0 with (k + 1) a(k + 1) = x a(k) has the sum exp(x) a(0)",
    "gamma recurrence": "Γ(x + 1) = x Γ(x)",
    "cases": "a claim holds if it holds in each case",
    "induction": "a claim holds for all k if it holds for the first, and for k + 1 wherever it holds for k",
}
_HIGHEST_DEGREE = 6
_LARGEST_SHIFT = 3
_NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_INFINITE = (t.INFINITY, t.MINUS_INFINITY)


def _fresh(like: str, node: t.Node, premises: Premises) -> sympy.Symbol:
    parts = (part for root in (node, *(fact.proposition for fact in premises.facts)) for part in t.subterms(root))
    return t.fresh_index(sympy.Symbol(like), frozenset().union(*map(t.free_symbols, parts)))


def _on_the_range(node: t.Integral, premises: Premises) -> Premises:
    """With what is known of the variable. Where the order of the ends is not known, that is nothing."""
    for low, high in ((node.low, node.high), (node.high, node.low)):
        is_ordered = low == t.MINUS_INFINITY or high == t.INFINITY
        if is_ordered or not (low in _INFINITE or high in _INFINITE or not premises.holds(t.Relation("<=", low, high))):
            ends = ((low, "<="), (high, ">="))
            return premises.given(*(t.Relation(sign, end, node.variable) for end, sign in ends if end not in _INFINITE))
    return premises


def _integral(node: t.Integral, premises: Premises) -> tuple[str, Term]:
    body, x = node.body, node.variable
    if (guess := antiderivative(body, x)) is None:
        raise Unsupported("no antiderivative was found")
    premises = premises.granting(body, x)
    inside = _on_the_range(node, premises)
    if not (inside.is_smooth(guess, x) and inside.holds(t.equal(slope(guess, x), body))):
        raise Unsupported("the antiderivative could not be checked")
    low, high = (limit_of(guess, x, end, premises) if end in _INFINITE else put(guess, x, end) for end in node.args[2:])
    return "fundamental theorem of calculus", t.minus(high, low)


def _limit(node: t.Limit, premises: Premises) -> tuple[str, Term]:
    return "limit", limit_of(node.body, node.variable, node.point, premises.granting(node.body, node.variable))


def _taylor(node: t.Taylor, premises: Premises) -> tuple[str, Term]:
    """Along the line from the centre to the variables."""
    _, share = t.bind(t.Add(node, node), t.Var("s"))
    if node.degree > _HIGHEST_DEGREE or any(isinstance(part, t.Nonstrict) for part in t.subterms(node.operand)):
        raise Unsupported("this expansion is not worked out")
    pairs = zip(node.variables, node.centres, strict=True)
    line = t.substitute(node.operand, {x: t.Add(c, t.Mul(share, t.minus(x, c))) for x, c in pairs})
    if not is_smooth_at(line, share, ZERO, premises.granting(node.operand, *node.variables)):
        raise Unsupported("the function is not shown to be smooth at the centre")
    terms = []
    for order in range(node.degree + 1):
        line = slope(line, share, min(order, 1))
        terms.append(t.Div(put(line, share, ZERO), t.Constant(factorial(order))))
    return "Taylor's theorem", t.Add(*terms)


def _series(node: t.Series, premises: Premises) -> tuple[str, Term]:
    """The ratio of its terms is sought among the bases of its powers."""
    k = _fresh("k", t.Add(node, node), premises)
    first, this, following = (
        t.reindex(node.body, {node.index: at}) for at in (node.low, node.low + k - 1, node.low + k)
    )
    powers = (part for part in t.subterms(node.body) if isinstance(part, t.Power))
    bases = [power.base for power in powers if node.index in t.free_symbols(power) - t.free_symbols(power.base)]
    for ratio in (*bases, *(t.Div(ONE, base) for base in bases if base.shape == SCALAR)):
        if ratio.shape not in (SCALAR, t.Shape(node.shape.rows, node.shape.rows)):
            continue
        rest = t.minus(t.Identity(ratio.shape.rows), ratio)
        if premises.holds(t.equal(following, t.Mul(ratio, this))) and premises.holds(t.Is("invertible", rest)):
            return "geometric series", t.Mul(t.Inverse(rest), first)
        step = t.equal(t.Mul(t.Constant(k), following), t.Mul(ratio, this))
        if node.low == 0 and with_gamma_recurrences(step, premises).holds(step):
            growth = t.Apply("exp", ratio) if ratio.shape == SCALAR else t.MatrixExp(ratio)
            return "exponential series", t.Mul(growth, first)
    raise Unsupported("no rule gives this sum")


def _chosen(node: t.Cases, premises: Premises) -> tuple[str, Term]:
    if not premises.holds(node.conditions[0]):
        raise Unsupported("it is not known which case holds")
    return "cases", node.values[0]


_VALUES: dict[type, Callable[[Any, Premises], tuple[str, Term]]] = {
    t.Integral: _integral,
    t.Limit: _limit,
    t.Taylor: _taylor,
    t.Series: _series,
    t.Cases: _chosen,
}


def evaluated(node: Any, premises: Premises) -> Any:
    """With a value for each term that a rule gives one. No index is bound around those, and no value is random."""
    if isinstance(node, t.Expectation | t.Covariance) or (
        isinstance(node, t.Binder) and not isinstance(node, t.Series)
    ):
        return node
    if not isinstance(node, t.Nonstrict) or isinstance(node, t.Integral):
        node = t.rebuild(node, lambda child: evaluated(child, premises))
    if type(node) in _VALUES:
        with suppress(Unsupported):
            rule, value = _VALUES[type(node)](node, premises)
            premises.cite(rule, t.equal(node, value))
            return evaluated(value, premises)
    return node


def as_weighted_sums(goal: t.Proposition, premises: Premises) -> t.Proposition:
    """On any finite number of functions, an integral over one range is one weighted sum of their values."""
    count = _fresh("N_{\\int}", goal, premises)

    def summed(node: Any, depth: int) -> Any:
        if not isinstance(node, t.Integral):
            is_kept = isinstance(node, t.Nonstrict | t.Expectation | t.Covariance)
            return node if is_kept else t.rebuild(node, lambda child: summed(child, depth))
        index, ends = sympy.Symbol(f"u_{{\\int {depth}}}"), [summed(end, depth) for end in node.args[2:]]
        kind = "".join(str(_INFINITE.index(end)) if end in _INFINITE else "." for end in ends)
        finite = [end for end in ends if end not in _INFINITE]
        weight, point = (t.Opaque(f"{{{name}}}^{{{kind}}}", 1, 1, finite, [index]) for name in "wx")
        return t.Sum(t.Mul(weight, put(summed(node.body, depth + 1), node.variable, point)), index, 1, count)

    weighted: t.Proposition = summed(goal, 0)
    premises.cite("linearity of the integral", goal)
    return weighted


def with_gamma_recurrences(goal: t.Node, premises: Premises) -> Premises:
    """The recurrence, upwards from each value of Γ that the goal writes to each other that lies a few steps on."""
    arguments = list(dict.fromkeys(_gamma_arguments(goal)))
    facts = []
    for low in arguments if len(arguments) > 1 else ():
        for high in arguments:
            gap = t.minus(high, low)
            shift = next((n for n in range(1, _LARGEST_SHIFT + 1) if _is_plainly(gap, n)), 0)
            if shift:
                factors = [t.Add(low, t.Constant(step)) for step in range(shift)]
                facts.append(t.equal(t.Apply("gamma", high), t.Mul(*factors, t.Apply("gamma", low))))
                facts += [t.Relation("!=", factor, ZERO) for factor in factors]
                premises.cite("gamma recurrence", facts[-shift - 1])
    return premises.given(*facts)


def _is_plainly(term: Term, number: int) -> bool:
    return bool(sympy.expand(_polynomial(term)) == number)


def _polynomial(term: Any) -> sympy.Expr:
    """Sums and multiples, with a symbol for all else."""
    match term:
        case t.Constant(value):
            return value
        case t.Named(_, body):
            return _polynomial(body)
        case t.Neg(operand):
            return -_polynomial(operand)
        case t.Add(summands):
            return sympy.Add(*map(_polynomial, summands))
        case t.Div(top, t.Constant(value)) if value.is_Rational and value != 0:
            return _polynomial(top) / value
        case t.Mul((t.Constant(value), other)):
            return value * _polynomial(other)
    return sympy.Symbol(f"term {id(term)}")


def _gamma_arguments(node: t.Node) -> Iterator[Term]:
    if isinstance(node, t.Apply) and node.function == "gamma" and node.shape == SCALAR:
        yield node.arguments[0]
    if not isinstance(node, t.Nonstrict | t.Binder | t.Implies | t.Iff):
        for child in t.children(node):
            yield from _gamma_arguments(child)


def _open_cases(node: t.Node) -> Iterator[t.Cases]:
    if isinstance(node, t.Cases):
        yield node
    elif not isinstance(node, t.Nonstrict | t.Binder | t.Expectation | t.Covariance | t.Implies | t.Iff):
        for child in t.children(node):
            yield from _open_cases(child)


def cases(goal: t.Proposition, premises: Premises) -> list[tuple[t.Proposition, Premises]]:
    """The goal in each case of the first value by cases that it writes, if it writes one."""
    if (node := next(_open_cases(goal), None)) is None:
        return []
    premises.cite("cases", node)
    found = []
    for value, condition in zip(node.values, (*node.conditions, None), strict=False):
        found.append((t.substitute(goal, {node: value}), premises if condition is None else premises.given(condition)))
        if isinstance(condition, t.Relation):
            premises = premises.given(t.Relation(_NEGATED[condition.sign], condition.lhs, condition.rhs))
    return found


def induction(goal: t.ForAll, premises: Premises) -> list[tuple[t.Proposition, Premises]]:
    """The goal must write nothing that may fail to exist, since each instance rests on the one before it."""
    body, index, low, high = goal.args
    if any(isinstance(part, t.Div | t.Inverse | t.Apply | t.Nonstrict) for part in t.subterms(body)):
        return []
    premises.cite("induction", goal)
    step = t.ForAll(t.Implies(t.reindex(body, {index: index - 1}), body), index, low + 1, high)
    first = t.Implies(t.Relation("<=", t.Constant(low), t.Constant(high)), t.reindex(body, {index: low}))
    return [(first, premises), (step, premises)]
