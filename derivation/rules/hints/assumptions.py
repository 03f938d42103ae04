"""The search for one ordinary assumption under which a false step is true.

An assumption is offered only if the judges pass the step under it, which also shows that it can be met. It is not
offered if it says the step over again, or if it leaves nothing to claim.
"""

from collections.abc import Iterator
from itertools import islice

from derivation.frozen import frozen
from derivation.judges import is_ordinary, judge, optional_work, plausible, relevant
from derivation.rules.hints import limits
from derivation.rules.hints.goals import core, vanishing, with_core
from derivation.rules.hints.qualities import QUALITIES, instances, subjects
from derivation.terms import (
    ONE,
    And,
    Binder,
    Claim,
    Constant,
    Fact,
    Identity,
    Implies,
    Normal,
    Optimum,
    Proposition,
    Relation,
    Term,
    UpToConstant,
    Zeros,
    children,
    equal,
    free_symbols,
    subterms,
    variables,
)
from derivation.terms.typeset import latex


@frozen
class Assumption:
    fact: Fact  # its text is LaTeX
    words: str


def find_assumption(claim: Claim, *, seed: int, common_only: bool) -> Assumption | None:
    with optional_work():
        return _search(claim, seed, common_only)
    return None


def _search(claim: Claim, seed: int, common_only: bool) -> Assumption | None:
    claim = relevant(claim)
    common_only = common_only or not is_ordinary(claim.goal)
    affordable = min(limits.ASSUMPTIONS, limits.ASSUMPTION_WORK // len(subterms(claim.goal)))
    hopeful = (
        (proposition, words)
        for proposition, words in islice(_candidates(claim, common_only), affordable)
        if plausible(_assuming(claim, proposition), seed=seed) and not _empties(claim, proposition, seed)
    )
    for proposition, words in islice(hopeful, limits.JUDGED):
        if _restates(claim, proposition, seed):
            return None  # and a stronger assumption would only say it again with more besides
        if judge(_assuming(claim, proposition), seed=seed).passed:
            return Assumption(Fact(proposition, latex(proposition)), words)
    return None


def _candidates(claim: Claim, common_only: bool) -> Iterator[tuple[Proposition, str]]:
    """Each quality of each subject, and then the common ones of all their subjects at once."""
    among = subjects(claim)
    known = {fact.proposition for fact in claim.facts}
    jointly = []
    for quality in QUALITIES:
        if quality.common or not common_only:
            found = {
                proposition: quality.words.format(*(latex(subject.variable) for subject in chosen))
                for chosen, proposition in instances(quality, among)
                if proposition not in known
            }
            yield from found.items()
            if quality.common and 2 <= len(found) <= 3:
                jointly.append((And(*found), " and ".join(found.values())))
    if not common_only:
        yield from jointly


def _assuming(claim: Claim, proposition: Proposition) -> Claim:
    parts = proposition.parts if isinstance(proposition, And) else (proposition,)
    return Claim(claim.goal, (*claim.facts, *map(Fact, parts)))


def _restates(claim: Claim, assumption: Proposition, seed: int) -> bool:
    """Whether it has the goal's own sides, or is equivalent to a goal that only gives something a fixed value."""
    goal, said = core(claim.goal), core(assumption)
    if isinstance(assumption, And):
        return any(_restates(claim, part, seed) for part in assumption.parts)
    if not isinstance(goal, Relation) or not isinstance(said, Relation):
        return goal == said
    for first, second in ((said.lhs, said.rhs), (said.rhs, said.lhs)):
        if _same(goal.lhs, first, claim, seed) and _same(goal.rhs, second, claim, seed):
            return True
    fixes_a_value = goal.sign == "=" and not (variables(goal.lhs) and variables(goal.rhs))
    return fixes_a_value and goal == claim.goal and bool(plausible(Claim(assumption, (Fact(goal),)), seed=seed))


def _same(first: Term, second: Term, claim: Claim, seed: int) -> bool:
    if first == second or first.shape != second.shape:
        return bool(first == second)
    return _closed(first, claim) and _closed(second, claim) and bool(plausible(Claim(equal(first, second)), seed=seed))


def _empties(claim: Claim, assumption: Proposition, seed: int) -> bool:
    """Whether it forces a size to be 1, a variable to be 0 or I, both sides to vanish, or an objective to be flat."""
    facts = _assuming(claim, assumption).facts
    return any(
        plausible(Claim(collapse, facts), seed=seed) and not plausible(Claim(collapse, claim.facts), seed=seed)
        for collapse in _collapses(claim)
    )


def _collapses(claim: Claim) -> Iterator[Proposition]:
    if (zero := vanishing(claim.goal)) and all(map(variables, children(core(claim.goal)))):
        yield zero
    for optimum in (part for part in subterms(claim.goal) if isinstance(part, Optimum)):
        flat = UpToConstant(optimum.objective, Constant(0), optimum.variables)
        yield with_core(claim.goal, Implies(And(*optimum.constraints), flat) if optimum.constraints else flat)
    means = {fact.proposition.mean for fact in claim.facts if isinstance(fact.proposition, Normal)}
    for subject in (subject for subject in subjects(claim) if subject.variable not in means):
        rows, cols = subject.variable.shape
        yield subject.always(equal(subject.variable, Zeros(rows, cols)))
        if rows == cols:
            yield subject.always(equal(subject.variable, Identity(rows)))
    for size in sorted(free_symbols(claim.goal), key=str):
        yield equal(Constant(size), Constant(ONE))


def _closed(term: Term, claim: Claim) -> bool:
    return free_symbols(term).isdisjoint(part.index for part in subterms(claim.goal) if isinstance(part, Binder))
