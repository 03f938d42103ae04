"""Tests that an edited step still says something. Many edits pass only because they empty the claim."""

from collections import Counter

from derivation.judges import plausible
from derivation.judges.crosscheck import domain_conditions
from derivation.meaning.randomness import all_random
from derivation.rules.hints.goals import core, vanishing, with_core
from derivation.rules.hints.sites import Sides
from derivation.rules.hints.trees import signed
from derivation.syntax.latex import syntax
from derivation.terms import (
    ONE,
    SCALAR,
    And,
    Apply,
    Claim,
    Constant,
    Delta,
    Implies,
    Integral,
    Inverse,
    Mul,
    Named,
    Node,
    Power,
    Relation,
    Term,
    Zeros,
    children,
    holds_any,
    subterms,
    variables,
)


def empties_the_step(step: Sides, claim: Claim, sides: Sides, readings: tuple[Claim, ...], seed: int) -> bool:
    """`step` and `claim` are the edited ones, and `sides` and `readings` the author's."""
    if _idle(step, sides) or _trivial(claim, readings) or _evades(claim, readings):
        return True
    return _narrows(claim, readings, seed) or _vanishes(claim, seed)


def _vanishes(claim: Claim, seed: int) -> bool:
    """Whether both sides are written with unknowns and are zero, as a misread derivative and its mended value are."""
    zero = vanishing(claim.goal)
    if not (zero and all(map(variables, children(core(claim.goal))))):
        return False
    is_guessed = holds_any(zero, Named) and not any(fact.line for fact in claim.facts)  # what a definition has random
    return bool(plausible(Claim(zero) if is_guessed else all_random(Claim(zero, claim.facts)), seed=seed))


def _narrows(claim: Claim, readings: tuple[Claim, ...], seed: int) -> bool:
    r"""Whether it lacks a value somewhere that the author's step has one, as `\sqrt{-a}` does beside `\sqrt{a}`."""
    if not readings:
        return False
    granted = domain_conditions(core(readings[0].goal))
    needed = [condition for condition in domain_conditions(core(claim.goal)) if condition not in granted]
    goals = (Implies(And(*granted), condition) if granted else condition for condition in needed)
    return any(plausible(Claim(with_core(claim.goal, goal), claim.facts), seed=seed) is False for goal in goals)


def _idle(step: Sides, sides: Sides) -> bool:
    """Whether an edit has made the sides the same, or has set a term beside its own negative or over itself."""
    return set(signed(step[0])) == set(signed(step[1])) or _cancellations(step) > _cancellations(sides)


def _cancellations(sides: Sides) -> int:
    nodes = [node for side in sides for node in syntax.walk(side)]
    sums = (set(signed(node)) for node in nodes if isinstance(node, syntax.Sum))
    ones = (each for each in nodes if isinstance(each, syntax.Fraction) and each.numerator == each.denominator)
    opposites = sum(("-", term) in terms for terms in sums for sign, term in terms if sign == "+")
    return opposites + sum(not isinstance(each.numerator, syntax.Number) for each in ones)


def _trivial(claim: Claim, readings: tuple[Claim, ...]) -> bool:
    """Whether the sides are one product, or shapes that were inferred have shrunk to make the edit fit."""
    relation = core(claim.goal)
    if isinstance(relation, Relation) and variables(relation) and _factors(relation.lhs) == _factors(relation.rhs):
        return True
    before = {variable.name: variable.shape for reading in readings[:1] for variable in variables(reading.goal)}
    return any(
        variable.shape.count(ONE) > before.get(variable.name, variable.shape).count(ONE)
        for variable in variables(claim.goal)
    )


def _evades(claim: Claim, readings: tuple[Claim, ...]) -> bool:
    """Whether it has no unknown left, repeats its premise, or passes by what its writing takes to exist."""
    goal = core(claim.goal)
    premises = [fact.proposition for fact in claim.facts]
    premises += [part.premise for part in subterms(claim.goal) if isinstance(part, Implies)]
    if readings and variables(readings[0].goal) and not variables(goal):
        return True
    return goal in premises or _oddities(goal) > min((_oddities(each.goal) for each in readings), default=0)


def _oddities(node: Node) -> int:
    """Products with zero, empty integrals, inverses of a Kronecker delta, and roots or logarithms of arrays."""
    return sum(
        (isinstance(part, Mul) and any(isinstance(each, Zeros) or each == Constant(0) for each in part.factors))
        or (isinstance(part, Integral) and part.low == part.high)
        or (isinstance(part, Inverse | Power) and isinstance(children(part)[0], Delta))
        or (isinstance(part, Apply) and part.function in ("sqrt", "log") and part.shape != SCALAR)
        for part in subterms(node)
    )


def _factors(term: Term) -> tuple[Counter[Term], list[Term]]:
    """The scalars and the matrices of a product, with a square written out."""
    match term:
        case Mul():
            parts = list(map(_factors, term.factors))
        case Power(exponent=Constant(value=2)):
            parts = [_factors(term.base)] * 2
        case _:
            return (Counter([term]), []) if term.shape == SCALAR else (Counter(), [term])
    scalars, matrices = sum((own for own, _ in parts), Counter[Term]()), [each for _, own in parts for each in own]
    return (scalars + Counter([Mul(*matrices)]), []) if matrices and term.shape == SCALAR else (scalars, matrices)
