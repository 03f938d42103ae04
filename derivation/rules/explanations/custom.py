"""The step seems to hold with what its letters say by custom: Σ symmetric, Λ diagonal, ε independent noise.

So too if the numbers under its roots, between its bars, in an integral or in an inequality are positive, if
probabilities p_k sum to 1, if X_1, …, X_n with one named law are independent, if |A| is the size of a determinant, or
if sign(0) is the only trouble.

No step passes on such grounds, but none is accused for leaving them unsaid.
"""

import re
from collections.abc import Iterator

from derivation import terms as t
from derivation.judges import plausible
from derivation.meaning import customs
from derivation.meaning.randomness import random_names
from derivation.rules.catalogue import Rule
from derivation.rules.failure import Explanation, Failure
from derivation.rules.hints.goals import is_inequality
from derivation.rules.sides import unknowns
from derivation.syntax.prose.cues import Quality
from derivation.terms import Claim, Fact
from derivation.terms.typeset import latex


def explain(failure: Failure) -> Explanation | None:
    return _by_custom(failure) or (_by_custom(failure.alone) if failure.alone else None)


def _by_custom(failure: Failure) -> Explanation | None:
    claim = failure.claim
    suggested = _suggested(claim, _made_of_noise(failure))
    ordinary = (
        *_constant_matrices(claim),
        *_positive(failure),
        *_nonzero(claim),
        *_oriented(failure),
        *_normalised(claim),
        *_several(claim),
        *_sampled(claim),
    )
    facts = tuple(dict.fromkeys((*suggested, *ordinary)))
    holds = bool(facts) and plausible(Claim(claim.goal, (*claim.facts, *facts)), seed=failure.seed)
    if not (holds or (holds is None and any(_constant_matrices(claim)))):  # equations in them may be too hard to meet
        return None
    words = " and ".join(dict.fromkeys(fact.text for fact in facts))
    reason = f"it seems to hold if {words}, which the notes do not say"
    return Explanation(Rule.CUSTOM, reason, directive=f"assume {latex(facts[0].proposition)}")


def _made_of_noise(failure: Failure) -> set[str]:
    """The targets, and what prose says to depend on something. No custom makes these independent of the noise."""
    names = failure.goal.names(failure.scope)
    return {
        each.latex
        for each in names
        if each.letter in customs.TARGET or failure.scope.recent_trait(each, Quality.DEPENDENT)
    }


def _suggested(claim: Claim, dependent: set[str]) -> Iterator[Fact]:
    random = [each for each in t.variables(claim.goal) if each.name in random_names(claim) and not each.indices]
    is_problem = any(isinstance(each, t.Optimum) for each in t.subterms(claim.goal))
    for variable in t.variables(claim.goal):
        name, is_square = variable.name, variable.shape.rows == variable.shape.cols != 1
        if is_square and _is_written(variable, customs.DIAGONAL) and "_" not in name:
            yield Fact(_of_all(variable, claim, t.Is("diagonal", variable)), f"{name} is diagonal")
        elif is_square and _is_written(variable, customs.SYMMETRIC) and not _is_off_diagonal(name):
            yield Fact(_of_all(variable, claim, t.equal(t.Transpose(variable), variable)), f"{name} is symmetric")
        elif (
            variable.shape == t.SCALAR
            and is_problem
            and not variable.indices
            and _is_written(variable, customs.POSITIVE)
        ):
            yield Fact(t.Relation(">", variable, t.Constant(0)), f"{name} is positive")
        elif variable in random and len(random) > 1 and _is_written(variable, customs.INDEPENDENT_NOISE):
            noise = f"{name} is independent noise"
            yield Fact(t.equal(t.Expectation(variable), t.Zeros(*variable.shape)), noise)
            others = (each for each in random if each != variable and each.name not in dependent)
            yield from (Fact(t.Independent(variable, other), noise) for other in others)


def _constant_matrices(claim: Claim) -> Iterator[Fact]:
    """That the E and the O of A^2 - 2 E = O are the identity and zero, in a sum that has no I."""
    is_polynomial = t.holds_any(claim.goal, t.Add) and not t.holds_any(claim.whole, t.Identity)
    for each in (each for each in t.variables(claim.whole) if t.ONE not in each.shape):
        if is_polynomial and each.name in customs.UNIT_MATRIX and each.shape.rows == each.shape.cols:
            yield Fact(t.equal(each, t.Identity(each.shape.rows)), f"{each.name} is the identity")
        elif each.name in customs.ZERO_MATRIX:
            yield Fact(t.equal(each, t.Zeros(*each.shape)), f"{each.name} is zero")


def _positive(failure: Failure) -> Iterator[Fact]:
    """That the numbers in an inequality, or else under roots, bars, integrals and limits, are positive.

    One that was introduced just now with no such word is left out, unless it is written as a standard deviation.
    """
    goal = failure.claim.goal
    parts = [goal] if is_inequality(failure.claim) else [*_calls(goal, "sqrt", "abs", "relu"), *_limits(goal)]
    for variable in (each for part in parts for each in t.variables(part)):
        is_open = not failure.link.has_new_symbols or _is_written(variable, customs.DEVIATION)
        is_open |= any(variable in t.variables(each) for each in _calls(goal, "relu")) and t.holds_any(
            goal, t.Expectation
        )
        if variable.shape == t.SCALAR and not variable.indices and is_open and variable.name in unknowns(goal):
            yield Fact(t.Relation(">", variable, t.Constant(0)), f"{variable.name} is positive")


def _nonzero(claim: Claim) -> Iterator[Fact]:
    """Authors give sign(0) the value that suits them."""
    arguments = (t.children(each)[0] for each in _calls(claim.goal, "sign"))
    for variable in (each for each in arguments if isinstance(each, t.Var) and each.shape == t.SCALAR):
        yield Fact(t.Relation("!=", variable, t.Constant(0)), f"{variable.name} is not zero")


def _oriented(failure: Failure) -> Iterator[Fact]:
    """Bars round a matrix may give the size of its determinant, as they do in a change of variables."""
    has_bars = any(question.topic == "bars" for question in failure.reading.answers)
    for each in t.subterms(failure.claim.goal) if has_bars and not failure.link.is_alone else ():
        if isinstance(each, t.Div) and isinstance(size := each.denominator, t.Det) and isinstance(size.operand, t.Var):
            yield Fact(t.Relation(">", size, t.Constant(0)), f"the determinant of {size.operand.name} is positive")


def _normalised(claim: Claim) -> Iterator[Fact]:
    """That the p_k under a sum over k add up to 1."""
    for total in (each for each in t.subterms(claim.goal) if isinstance(each, t.Sum)):
        for member in t.variables(total):
            is_mass = member.shape == t.SCALAR and member.indices == (total.index,)
            if is_mass and _is_written(member, customs.BARE_LAW):
                whole = t.Sum(member, total.index, total.low, total.high)
                if not t.free_symbols(whole) - t.free_symbols(claim.goal):
                    yield Fact(t.equal(whole, t.Constant(1)), f"the {member.name} sum to 1")


def _several(claim: Claim) -> Iterator[Fact]:
    """A sum of waves over a period vanishes only if it has more than one term."""
    sums = (each for each in t.subterms(claim.goal) if isinstance(each, t.Sum) and _calls(each.body, "sin", "cos"))
    for size in (size for each in sums for size in t.free_symbols(each.high) & t.free_symbols(claim.goal)):
        yield Fact(t.Relation(">", t.Constant(size), t.Constant(2)), f"{size} is above 2")


def _sampled(claim: Claim) -> Iterator[Fact]:
    """That X_1, ..., X_n are independent, where they are given one and the same law."""
    laws = (each.body for fact in claim.facts for each in t.subterms(fact.proposition) if isinstance(each, t.ForAll))
    for law in (each for each in laws if isinstance(each, t.Normal | t.Distributed)):
        member, *parameters = t.children(law)
        if isinstance(member, t.Var) and all(t.free_symbols(each).isdisjoint(member.indices) for each in parameters):
            yield Fact(t.Independent(member), f"the {latex(member)} are independent")


def _limits(goal: t.Proposition) -> list[t.Node]:
    return [each for each in t.subterms(goal) if isinstance(each, t.Integral | t.Series | t.Limit)]


def _calls(goal: t.Node, *functions: str) -> list[t.Apply]:
    return [each for each in t.subterms(goal) if isinstance(each, t.Apply) and each.function in functions]


def _of_all(member: t.Var, claim: Claim, proposition: t.Proposition) -> t.Proposition:
    """For each value that the claim gives the member's indices."""
    binders = {each.index: each for each in t.subterms(claim.goal) if isinstance(each, t.Binder)}
    for index, binder in binders.items():
        if index in member.indices:
            proposition = t.ForAll(proposition, index, binder.low, binder.high)
    return proposition


def _is_written(variable: t.Var, custom: customs.Custom) -> bool:
    return any(letter in custom for letter in re.findall(r"[A-Za-z]+", variable.name.partition("_")[0]))


def _is_off_diagonal(name: str) -> bool:
    """Whether it is a block such as Sigma_{ab}."""
    label = re.sub(r"\\[a-z]+(?=\{)|\W", "", name.partition("_")[2])
    return len(label) == 2 and label[0] != label[1]
