"""How integrals, limits, series, Taylor polynomials, cases and largest entries are written."""

from collections.abc import Callable
from typing import Any

from derivation import terms as t
from derivation.terms.typeset.fragments import Fragment, Level, call, group, number, subscript

Write = Callable[[Any], Fragment]


def _letter(variable: t.Var) -> str:
    name = variable.name
    while name.startswith("{") and name.endswith("}") and "{" not in name[1:-1].strip("{}"):
        name = name[1:-1]
    return name


def _point(term: t.Term, write: Write) -> str:
    return {t.INFINITY: r"\infty", t.MINUS_INFINITY: r"-\infty"}.get(term) or write(term).text


def _integral(term: t.Integral, write: Write) -> Fragment:
    low, high = (group(_point(end, write)) for end in (term.low, term.high))
    return Fragment(rf"\int_{low}^{high} {write(term.body).at(Level.PRODUCT)} \, d{_letter(term.variable)}", Level.OPEN)


def _limit(term: t.Limit, write: Write) -> Fragment:
    point = f"{write(term.point).at(Level.LOWERED)}^{term.side}" if term.side else _point(term.point, write)
    return Fragment(rf"\lim_{{{_letter(term.variable)} \to {point}}} {write(term.body).at(Level.OPEN)}", Level.OPEN)


def _series(term: t.Series, write: Write) -> Fragment:
    head = rf"\sum_{{{number(term.index).text}={subscript([term.low])}}}^{{\infty}}"
    return Fragment(f"{head} {write(term.body).at(Level.OPEN)}", Level.OPEN)


def _sequence_limit(term: t.SequenceLimit, write: Write) -> Fragment:
    return Fragment(rf"\lim_{{{number(term.index).text} \to \infty}} {write(term.body).at(Level.OPEN)}", Level.OPEN)


def _cases(term: t.Cases, write: Write) -> Fragment:
    conditions = [*(write(condition).text for condition in term.conditions), r"\text{otherwise}"]
    rows = (f"{write(value).text} & {condition}" for value, condition in zip(term.values, conditions, strict=False))
    return Fragment(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", Level.OPEN)


def _largest(term: t.Largest, write: Write) -> Fragment:
    if not isinstance(each := term.operand, t.Columns):
        return call(r"\max", [write(each)])
    low, index, high = (number(part).text for part in (each.low, each.index, each.high))
    return Fragment(rf"\max_{{{low} \le {index} \le {high}}} {write(each.body).at(Level.OPEN)}", Level.OPEN)


NONSTRICT_RULES: dict[type[t.Node], Callable[[Any, Write], Fragment]] = {
    t.Integral: _integral,
    t.Limit: _limit,
    t.Series: _series,
    t.SequenceLimit: _sequence_limit,
    t.Taylor: lambda term, write: call(rf"\operatorname{{Taylor}}_{{{term.degree}}}", [write(term.operand)], "[", "]"),
    t.Cases: _cases,
    t.Largest: _largest,
    t.Spectrum: lambda term, write: call(r"\operatorname{eig}", map(write, term.args)),
}
