r"""Where a claim varies something on which the law of a random variable depends.

With x ~ N(\mu, 1), the term E[x] changes with \mu although it does not mention it. So a derivative, a value that is
put in, or an optimum cannot be worked out from the term alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from derivation.terms.analysis import At, Covariance, Derivative, Differential, Expectation, Optimum
from derivation.terms.base import Node
from derivation.terms.claims import (
    And,
    Claim,
    ForAll,
    Iff,
    Implies,
    Independent,
    Normal,
    Proportional,
    Random,
    Relation,
    UpToConstant,
)
from derivation.terms.nodes import Named, Slice, Transpose, Var
from derivation.terms.probability import ConditionalExpectation, Distributed
from derivation.terms.traversal import children, subterms, variables

_MOMENTS = (Expectation, Covariance, ConditionalExpectation)
_POINTWISE = (Derivative, Differential, At)
_OVER_A_RANGE = (Optimum, Proportional, UpToConstant)


@dataclass(frozen=True)
class MovedLaw:
    """A node that varies `parameter` in a moment of the variable `random`, whose law depends on it."""

    node: Node
    parameter: str
    random: str
    is_explicit: bool  # the law is a written function of the parameter: a Gaussian, or a definition from others


@dataclass(frozen=True)
class _Tie:
    name: str
    parameters: frozenset[str]
    is_explicit: bool
    is_condition: bool = False  # a premise about moments, which may only say at what point a derivative is taken


def moved_laws(claim: Claim) -> Iterator[MovedLaw]:
    roots = (claim.goal, *(fact.proposition for fact in claim.facts))
    moves = [move for root in roots for move in _moves(root)]
    if not moves:
        return
    random = frozenset(name for root in roots for node in subterms(root) for name in _declared_random(node))
    ties = [tie for root in roots[1:] for part in _stated(root) for tie in _ties(part, random, is_premise=False)]
    ties += [tie for part in _premises(claim.goal) for tie in _ties(part, random, is_premise=True)]
    for node, parameter, inside in moves:
        usable = [tie for tie in ties if not (tie.is_condition and parameter in inside)]
        is_pointwise = isinstance(node, _POINTWISE)
        for name in sorted(inside & random - {parameter}):
            own = [tie for tie in usable if tie.name in _reached(name, usable)]
            if leading := [tie for tie in own if any(parameter in _reached(each, own) for each in tie.parameters)]:
                yield MovedLaw(node, parameter, name, is_pointwise and all(tie.is_explicit for tie in leading))


@lru_cache(maxsize=4096)
def _moves(root: Node) -> tuple[tuple[Node, str, frozenset[str]], ...]:
    """Each node that varies a name around a moment, with that name and the names inside the moments."""
    if not any(isinstance(node, _MOMENTS) for node in subterms(root)):
        return ()
    return tuple(
        (node, name, inside)
        for node in subterms(root)
        if isinstance(node, _POINTWISE + _OVER_A_RANGE) and (inside := _in_moments(node))
        for name in _varied(node)
    )


def _varied(node: Node) -> list[str]:
    varied = (node.variable,) if isinstance(node, _POINTWISE) else node.variables or variables(node)
    return [whole.name for whole in map(_whole, varied) if isinstance(whole, Var | Named)]


def _whole(term: Node) -> Node:
    while isinstance(term, Slice | Transpose):
        term = term.operand
    return term


def _names(node: Node) -> frozenset[str]:
    return frozenset(part.name for part in subterms(node) if isinstance(part, Var | Named))


def _in_moments(node: Node) -> frozenset[str]:
    return frozenset().union(*(_names(part) for part in subterms(node) if isinstance(part, _MOMENTS)))


def _declared_random(node: Node) -> list[str]:
    if isinstance(node, Independent):
        return [variable.name for variable in node.variables]
    return [each.name for each in variables(node.args[0])] if isinstance(node, Random | Normal | Distributed) else []


def _stated(proposition: Node) -> Iterator[Node]:
    """The parts of a proposition that have no connective."""
    if isinstance(proposition, And | ForAll | Implies | Iff):
        yield from (part for child in children(proposition) for part in _stated(child))
    else:
        yield proposition


def _premises(goal: Node) -> Iterator[Node]:
    for node in subterms(goal):
        if isinstance(node, Implies | Iff):
            yield from _stated(node if isinstance(node, Iff) else node.premise)


def _ties(fact: Node, random: frozenset[str], *, is_premise: bool) -> Iterator[_Tie]:
    """A fact that sets a derivative picks a point, and says nothing of how a law changes."""
    if isinstance(fact, Random | Independent) or any(isinstance(part, Derivative) for part in subterms(fact)):
        return
    if isinstance(fact, Normal):
        yield _Tie(fact.variable.name, _names(fact.mean) | _names(fact.covariance), is_explicit=True)
        return
    if isinstance(fact, Distributed):
        parameters = frozenset().union(*map(_names, fact.parameters))
        yield from (_Tie(name, parameters, is_explicit=True) for name in sorted(_names(fact.subject)))
        return
    names, has_moments = _names(fact), bool(_in_moments(fact))
    sides = [(fact.lhs, fact.rhs), (fact.rhs, fact.lhs)] if isinstance(fact, Relation) and fact.sign == "=" else []
    defined = [(side.name, _names(other)) for side, other in sides if isinstance(side, Var)]
    if definitions := [(name, used) for name, used in defined if name in random]:
        yield from (_Tie(name, used, is_explicit=True) for name, used in definitions)
    else:
        is_condition = is_premise and has_moments
        yield from (_Tie(name, names - random, False, is_condition) for name in names & random)
        yield from (_Tie(name, used, False, is_condition) for name, used in defined if not has_moments)


def _reached(name: str, ties: list[_Tie]) -> set[str]:
    """The name, and all on which it depends."""
    found = {name}
    while more := set[str]().union(*(tie.parameters for tie in ties if tie.name in found)) - found:
        found |= more
    return found
