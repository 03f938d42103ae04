"""How the terms of probability are written. Each rule takes the function that writes the term's parts."""

from collections.abc import Callable, Iterable
from typing import Any

from derivation import terms as t
from derivation.terms.distributions import LAWS
from derivation.terms.typeset.fragments import Fragment, Level, call, fence, group, name

Write = Callable[[t.Node], Fragment]


def _listed(parts: Iterable[t.Node], write: Write) -> str:
    return ", ".join(write(part).text for part in parts)


def _outcome(outcome: t.Outcome, write: Write) -> Fragment:
    value = write(outcome.value)
    if isinstance(outcome.value, t.Var):
        return value
    return Fragment(f"{name(outcome.quantity.name, outcome.indices).text} = {value.text}", Level.RELATION)


def _outcomes(run: t.Outcomes, write: Write) -> Fragment:
    first, last = (write(t.reindex(run.body, {run.index: end})).text for end in (run.low, run.high))
    return Fragment(rf"{first}, \dots, {last}", Level.RELATION)


def _given(subject: str, conditions: tuple[t.Node, ...], write: Write) -> str:
    return rf"{subject} \mid {_listed(conditions, write)}" if conditions else subject


def _density(term: t.Density, write: Write) -> Fragment:
    inside = _given(_listed(term.subjects, write), term.conditions, write)
    return Fragment(name(term.name, term.indices).text + fence(inside), Level.CALL)


def _total(term: t.Total, write: Write) -> Fragment:
    operand, over = write(term.operand).at(Level.OPEN), _listed(term.over, write)
    if all(outcome.quantity.kind != t.CONTINUOUS for outcome in t.outcomes_of(term.over)):
        return Fragment(rf"\sum_{group(over)} {operand}", Level.OPEN)
    return Fragment(rf"\int {operand} \, \mathrm{{d}}{fence(over) if ',' in over else over}", Level.OPEN)


def _mean(term: t.Mean, write: Write) -> Fragment:
    law = rf"{_listed(term.over, write)} \sim {write(term.density).text}"
    return call(rf"\mathbb{{E}}_{{{law}}}", [write(term.operand)], "[", "]")


def _conditional(term: t.ConditionalExpectation, write: Write) -> Fragment:
    return Fragment(r"\mathbb{E}" + fence(_given(write(term.operand).text, term.given, write), "[", "]"), Level.CALL)


def _distributed(claim: t.Distributed, write: Write) -> Fragment:
    law = call(LAWS[claim.law].symbol, map(write, claim.parameters))
    return Fragment(rf"{write(claim.subject).text} \sim {law.text}", Level.RELATION)


RULES: dict[type[t.Node], Callable[[Any, Write], Fragment]] = {
    t.Quantity: lambda quantity, _: name(quantity.name),
    t.Outcome: _outcome,
    t.Outcomes: _outcomes,
    t.Density: _density,
    t.Total: _total,
    t.Mean: _mean,
    t.ConditionalExpectation: _conditional,
    t.Distributed: _distributed,
}
