"""What goes without saying: a Sigma is symmetric, a Lambda diagonal, an epsilon independent noise, a decimal rounded.

No step passes on such grounds, but none is accused for leaving them unsaid.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning.names import unsigned
from derivation.meaning.randomness import random_names
from derivation.rules.sides import sides_of
from derivation.syntax.latex import syntax as s
from derivation.terms import Claim, Fact

_PRECISION = 100  # a rounded value is right to one part in so many
_NEARLY_ONE = t.Div(t.Constant(99), t.Constant(100))  # digits may be cut off as well as rounded


def customary_excuse(claim: Claim, seed: int) -> str | None:
    """What the letters suggest, if the claim seems to hold with it."""
    facts = tuple(dict.fromkeys(_suggested(claim)))
    if facts and plausible(Claim(claim.goal, (*claim.facts, *facts)), seed=seed):
        return " and ".join(dict.fromkeys(fact.text for fact in facts))
    return None


def is_rounding(claim: Claim, written: Sequence[s.Node], seed: int) -> bool:
    """Whether it is about numbers alone, some of them decimals, and its sides agree to 1% or to the digits shown.

    `written` are its two sides, and the definitions that they use.
    """
    numbers = [part.value for node in written for part in s.walk(node) if isinstance(part, s.Number)]
    decimals = [number for number in numbers if number.denominator > 1]
    if not isinstance(claim.goal, t.Relation) or t.variables(claim.goal) or not decimals:
        return False
    left, right = sides_of(claim)
    gap = t.Inner(t.minus(left, right), t.minus(left, right))
    bounds = [t.Relation("<=", t.Mul(t.Constant(_PRECISION**2), gap), t.Inner(right, right))]
    shown = (side.value for side in map(unsigned, written[:2]) if isinstance(side, s.Number) and side.value in decimals)
    bounds += [t.Relation("<=", t.Mul(t.Constant(_scale(value) ** 2), gap), _NEARLY_ONE) for value in shown]
    return any(plausible(Claim(bound, claim.facts), seed=seed) for bound in bounds)


def _scale(decimal: Fraction) -> int:
    """Ten to the number of its decimal places."""
    return next(scale for places in count() if (decimal * (scale := 10**places)).denominator == 1)


def _suggested(claim: Claim) -> Iterator[Fact]:
    random = [each for each in t.variables(claim.goal) if each.name in random_names(claim) and not each.indices]
    is_problem = any(isinstance(each, t.Optimum) for each in t.subterms(claim.goal))
    for variable in t.variables(claim.goal):
        name, is_square = variable.name, variable.shape.rows == variable.shape.cols != 1
        if is_square and _is_written(variable, "Lambda") and "_" not in name:
            yield Fact(_of_all(variable, claim, t.Is("diagonal", variable)), f"{name} is diagonal")
        elif is_square and _is_written(variable, "Sigma|Lambda") and not _is_off_diagonal(name):
            yield Fact(_of_all(variable, claim, t.equal(t.Transpose(variable), variable)), f"{name} is symmetric")
        elif (
            variable.shape == t.SCALAR
            and is_problem
            and not variable.indices
            and _is_written(variable, "alpha|beta|lambda|sigma|tau")
        ):
            yield Fact(t.Relation(">", variable, t.Constant(0)), f"{name} is positive")
        elif variable in random and len(random) > 1 and _is_written(variable, "epsilon"):
            noise = f"{name} is independent noise"
            yield Fact(t.equal(t.Expectation(variable), t.Zeros(*variable.shape)), noise)
            yield from (Fact(t.Independent(variable, other), noise) for other in random if other != variable)


def _of_all(member: t.Var, claim: Claim, proposition: t.Proposition) -> t.Proposition:
    """For each value that the claim gives the member's indices."""
    binders = {each.index: each for each in t.subterms(claim.goal) if isinstance(each, t.Binder)}
    for index, binder in binders.items():
        if index in member.indices:
            proposition = t.ForAll(proposition, index, binder.low, binder.high)
    return proposition


def _is_written(variable: t.Var, letters: str) -> bool:
    return re.search(rf"\\(var)?({letters})", variable.name.partition("_")[0]) is not None


def _is_off_diagonal(name: str) -> bool:
    """Whether it is a block such as Sigma_{ab}."""
    label = re.sub(r"\\[a-z]+(?=\{)|\W", "", name.partition("_")[2])
    return len(label) == 2 and label[0] != label[1]
