"""A claim with its defined names left as names. What holds of any matrix holds of the one that was defined.

Most steps need few of the definitions behind them, and are judged far sooner without the rest.
"""

from collections.abc import Iterator
from dataclasses import replace

from derivation import terms as t
from derivation.meaning.randomness import any_member_random, outside_averages, random_names
from derivation.rules.sides import sides_of
from derivation.terms import Claim, Fact, Node, Term

_VARYING = (
    t.Total,
    t.Mean,
    t.ConditionalExpectation,
    t.Distributed,
    t.Derivative,
    t.Differential,
    t.At,
    t.Optimum,
    t.Proportional,
    t.UpToConstant,
)


def abstracted(claim: Claim, *, even_inverted: bool = False) -> Claim:
    """With an unknown for each name that stands on both sides, unless the step varies what it is made of.

    A name under an inverse or a logarithm stays unless `even_inverted`: its definition may show that none exists.
    """
    left, right = ({each.name for each in _named(side)} for side in sides_of(claim))
    parts = t.subterms(claim.goal)
    if any(isinstance(part, _VARYING) for part in parts):
        return claim
    guarded = [] if even_inverted else [inner for part in parts for inner in _partial_operands(part)]
    kept = {each.name for part in guarded for each in _named(part)}
    kept |= {each.name for each in _named(claim.goal) if each.arguments or _has_unlisted_index(each, claim)}
    chosen = (left & right) - kept
    if not chosen:
        return claim

    def visit(node: Node) -> Node:
        if isinstance(node, t.Named) and node.name in chosen:
            return _as_variable(node)
        return t.rebuild(node, visit) if any(each.name in chosen for each in _named(node)) else node

    facts = [replace(fact, proposition=t.rebuild(fact.proposition, visit)) for fact in claim.facts]
    chance = random_names(claim)
    facts += [
        Fact(any_member_random(_as_variable(named)), f"{named.name} is random")
        for named in {each.name: each for each in _named(claim.goal) if each.name in chosen}.values()
        if any(variable.name in chance for variable in outside_averages(named))
    ]
    return Claim(t.rebuild(claim.goal, visit), tuple(facts))


def _as_variable(named: t.Named) -> t.Var:
    return t.Var(f"{{{named.name}}}", *named.shape, named.indices)


def _named(node: Node) -> Iterator[t.Named]:
    return (part for part in t.subterms(node) if isinstance(part, t.Named))


def _partial_operands(node: Node) -> tuple[Node, ...]:
    """What the node needs to be invertible or positive."""
    if isinstance(node, t.Inverse | t.Power) or (isinstance(node, t.Apply) and node.function in ("log", "sqrt", "pow")):
        is_whole = isinstance(node, t.Power) and isinstance(node.exponent, t.Constant) and node.exponent.value == 2
        return () if is_whole else t.children(node)
    return t.children(node)[1:] if isinstance(node, t.Div) else ()


def _has_unlisted_index(named: t.Named, claim: Claim) -> bool:
    """Whether its value changes with an index that its name does not show, or it has two values under one name."""
    bound = {part.index for part in t.subterms(claim.goal) if isinstance(part, t.Binder)}
    shown = frozenset().union(*map(t.free_symbols, named.indices))
    twins: set[Term] = {each for each in _named(claim.goal) if (each.name, each.indices) == (named.name, named.indices)}
    return bool(bound & t.free_symbols(named.body) - shown) or len(twins) > 1
