"""Which variables are random, where an expectation is written and the notes do not say."""

import re
from collections.abc import Iterator

from derivation import terms as t
from derivation.terms import Claim, Fact, Node

_PARAMETER = re.compile(r"beta|theta|\bw(?![a-z])")


def with_randomness(claim: Claim, *, strict: bool) -> Claim:
    """A variable that stands only under expectations is taken to be random, which assumes the least of it."""
    propositions = (claim.goal, *(fact.proposition for fact in claim.facts))
    nodes = [node for proposition in propositions for node in t.subterms(proposition)]
    averages = [node for node in nodes if isinstance(node, t.Expectation | t.Covariance)]
    declared = {variable.name for node in nodes for variable in _declared(node)}
    if not averages or (strict and declared):
        return claim
    outside = {variable.name for proposition in propositions for variable in outside_averages(proposition)}
    alone = {operand.name for node in averages for operand in t.children(node) if isinstance(operand, t.Var)}
    guessed: dict[str, t.Var] = {}
    for average in averages:
        inside = t.variables(average)
        own = [variable for variable in inside if variable.name not in outside or variable.name in declared]
        if not strict and any(variable.name in declared | alone for variable in inside):
            written = set(_written(average))
            own = [each for each in own if each.name in declared | alone or not _is_fixed(each, each in written)]
        guessed |= {variable.name: variable for variable in own or inside if variable.name not in declared}
    facts = (Fact(any_member_random(variable), f"{name} is random") for name, variable in guessed.items())
    return Claim(claim.goal, (*claim.facts, *facts))


def random_names(claim: Claim) -> set[str]:
    return {
        variable.name for fact in claim.facts for node in t.subterms(fact.proposition) for variable in _declared(node)
    }


def all_random(claim: Claim) -> Claim:
    """The goal with no fact but which variables are random."""
    said = random_names(claim)
    chosen = {each.name: each for each in t.variables(claim.goal) if each.name in said}
    facts = tuple(Fact(any_member_random(variable), f"{name} is random") for name, variable in chosen.items())
    return Claim(claim.goal, facts)


def any_member_random(variable: t.Var) -> t.Proposition:
    return t.Random(t.Var(variable.name, *variable.shape, [1] * len(variable.indices)))


def _is_fixed(variable: t.Var, is_written: bool) -> bool:
    """Whether it is the b of aX + b, or a design matrix or a parameter that stands behind an estimator."""
    if is_written:
        return variable.name in ("a", "b", "c")
    return t.ONE not in variable.shape or _PARAMETER.search(variable.name) is not None


def _written(node: Node) -> Iterator[t.Var]:
    if isinstance(node, t.Var):
        yield node
    elif not isinstance(node, t.Named):
        for child in t.children(node):
            yield from _written(child)


def _declared(node: Node) -> tuple[t.Var, ...]:
    if isinstance(node, t.Independent):
        return node.variables
    return (node.variable,) if isinstance(node, t.Random | t.Normal) else ()


def outside_averages(node: Node) -> Iterator[t.Var]:
    if isinstance(node, t.Var):
        yield node
    elif not isinstance(node, t.Expectation | t.Covariance):
        for child in t.children(node):
            yield from outside_averages(child)
