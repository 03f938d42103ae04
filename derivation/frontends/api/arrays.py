"""A gradient or a solution as a function of arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.terms.typeset import latex
from derivation.writing.calculus.setting import ranges
from derivation.writing.code import ArrayFunction


@dataclass(frozen=True)
class Posed:
    """The expression that a result was derived from, and what was assumed."""

    expression: t.Term
    facts: tuple[t.Fact, ...]


def gradient_function(result: t.Term, variable: t.Term, posed: Posed) -> ArrayFunction:
    """The variable is its first parameter, as SciPy's optimisers expect."""
    own = () if isinstance(variable, t.Named) else t.variables(variable)
    return ArrayFunction("gradient", (result,), (posed.expression,), ranges(variable, posed.expression), first=own)


def solution_function(solutions: Mapping[t.Term, t.Term], unknowns: Sequence[t.Term], posed: Posed) -> ArrayFunction:
    if open_ := [unknown for unknown in unknowns if unknown not in solutions]:
        raise DerivationError(f"no closed form was verified for {', '.join(map(latex, open_))}, so there is no code")
    values = [solutions[unknown] for unknown in unknowns]
    for _ in unknowns:  # one solution may be written in terms of another
        values = [t.substitute(value, solutions) for value in values]
    over = {span.index: span for unknown in unknowns for span in ranges(unknown, posed.expression)}
    return ArrayFunction("solution", values, (posed.expression,), tuple(over.values()), only_used=True)


def remarks(result: str, assumed: Sequence[t.Fact]) -> list[str]:
    """The comments in printed code: the formula that it computes, and what it takes for granted."""
    return [result, *(f"assumes {fact.text or latex(fact.proposition)}" for fact in dict.fromkeys(assumed))]
