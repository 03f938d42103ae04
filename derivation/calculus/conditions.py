"""Asking the judges what the facts already guarantee, so that a derivation assumes no more than it needs."""

from derivation import terms as t
from derivation.algebra import Algebra, statements
from derivation.calculus.dependence import zero
from derivation.calculus.setting import ranges
from derivation.judge import judge, plausible, satisfiable
from derivation.terms import SCALAR, Claim, Fact, Proposition, Term

_SEED = 0  # The text of a derivation does not depend on the seed with which its steps are heard.
_SIGNS = {  # by whether the term is a scalar, its direction, and whether the sign is strict
    (True, 1, True): ">",
    (True, 1, False): ">=",
    (True, -1, True): "<",
    (True, -1, False): "<=",
    (False, 1, True): "succ",
    (False, 1, False): "succeq",
    (False, -1, True): "prec",
    (False, -1, False): "preceq",
}


def signed(term: Term, direction: int = 1, strict: bool = True) -> t.Relation:
    """That a scalar is positive or a matrix definite; with the direction -1, negative."""
    return t.Relation(_SIGNS[term.shape == SCALAR, direction, strict], term, zero(term.shape))


def invertible(term: Term) -> Proposition:
    return t.Relation("!=", term, t.Constant(0)) if term.shape == SCALAR else t.Is("invertible", term)


def closed(proposition: Proposition, *context: t.Node) -> Proposition:
    for span in reversed(ranges(proposition, *context)):
        proposition = t.ForAll(proposition, span.index, span.low, span.high)
    return proposition


def holds(proposition: Proposition, facts: tuple[Fact, ...]) -> bool:
    claim = Claim(closed(proposition, *(fact.proposition for fact in facts)), facts)
    return bool(plausible(claim, seed=_SEED)) and judge(claim, seed=_SEED).verdict.is_pass


def can_hold(proposition: Proposition, facts: tuple[Fact, ...]) -> bool:
    return satisfiable((*facts, Fact(closed(proposition))), seed=_SEED)


def is_invertible(term: Term, facts: tuple[Fact, ...]) -> bool:
    """By assumption or by its sign. Random draws would call nearly any square matrix invertible."""
    algebra = Algebra(facts)
    for proposition, _ in statements(facts):
        match proposition:
            case t.Is("invertible", subject) | t.Relation("!=", subject, t.Constant(0)) if subject.shape == term.shape:
                if any(algebra.is_zero(t.minus(subject, same)) for same in (term, t.Transpose(term))):
                    return True
    return holds(signed(term), facts) or holds(signed(term, -1), facts)
