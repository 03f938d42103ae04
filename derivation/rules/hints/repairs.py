"""The search for a small edit that makes a step pass. It edits syntax, so it also mends steps that are ill-shaped.

A repair is offered only if the judges pass it, and not if it makes the sides the same or a matrix a number. It is
one way to make the step right, and may not be the one that the author meant.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from derivation.judges import is_ordinary, judge, optional_work, plausible
from derivation.rules.hints import limits
from derivation.rules.hints.edit_ranking import promising
from derivation.rules.hints.edits import COMMONPLACE, Edit, Remark, edits
from derivation.rules.hints.fitting import ReadStep, fitted
from derivation.rules.hints.goals import core
from derivation.rules.hints.sites import Sides, sites
from derivation.rules.hints.slips import Option
from derivation.rules.hints.spelling import Speller
from derivation.rules.hints.trees import signed
from derivation.rules.hints.vocabulary import Vocabulary, vocabulary
from derivation.syntax.latex import NO_MACROS, Macros, parse_expression, syntax, unparse
from derivation.terms import (
    LOEWNER_ORDERS,
    ONE,
    ORDERS,
    SCALAR,
    Apply,
    Claim,
    Constant,
    Delta,
    Implies,
    Inverse,
    Mul,
    Node,
    Power,
    Relation,
    Term,
    Zeros,
    children,
    subterms,
    variables,
)


@dataclass(frozen=True)
class Repair:
    lhs: str
    rhs: str
    description: str  # such as "transpose X"
    claim: Claim  # the reading of the repaired step that passed
    edits_left: bool


def repair(
    sides: Sides,
    source: str,
    reread: Callable[[syntax.Node, syntax.Node], Iterable[Claim]],
    *,
    names: Iterable[str] = (),
    seed: int,
    budget: int = limits.REPAIRS,
    macros: Macros = NO_MACROS,
) -> Repair | None:
    """`sides` have spans in `source`. `reread` gives the well-shaped readings of an edited step, from its two sides.

    `names` are the symbols in scope, nearest first, and `budget` is how many edits are considered. Below REPAIRS
    the long shots among them are not read, and a budget of at most ONE_SLIP asks only about the commonplace slips,
    however short the step.
    """

    @cache
    def read(step: Sides) -> tuple[Claim, ...]:
        return tuple(reread(*step))

    with optional_work():
        if found := _search(sides, read, names, seed, budget):
            edit, step, claim = found
            speller = Speller(sides, source, macros)
            lhs, rhs = map(speller.edited, sides, step)
            description = ", and ".join(_worded(remark, speller) for remark in edit.remarks)
            return Repair(lhs, rhs, description, claim, edits_left=any(path[0] == 0 for path, _ in edit.changes))
    return None


def _search(
    sides: Sides, read: ReadStep, names: Iterable[str], seed: int, budget: int
) -> tuple[Edit, Sides, Claim] | None:
    nodes = sum(len(syntax.walk(side)) for side in sides)
    if nodes > limits.STEP_NODES:
        return None
    affordable = limits.REPAIR_WORK // nodes
    if not all(is_ordinary(claim.goal) for claim in read(sides)):
        affordable = min(affordable, limits.REDUCED_REPAIRS)
    known = vocabulary(sites(sides), read(sides), names)
    candidates: Iterator[tuple[Edit, Sides]] = islice(
        _candidates(sides, read, known, seed, budget), min(budget, affordable)
    )
    candidates = promising(candidates, sides, read, known, seed, exhaustive=budget >= limits.REPAIRS)
    hopeful = (
        (edit, written, claim)
        for edit, step in _screened(candidates, read, seed)
        for written in [_as_parsed(step)]
        for claim in read(written)
        if plausible(claim, seed=seed) and not _idle(written, sides) and not _trivial(claim, read(sides))
        if not _evades(claim, read(sides))
    )
    return next((found for found in islice(hopeful, limits.JUDGED) if judge(found[2], seed=seed).passed), None)


def _candidates(
    sides: Sides, read: ReadStep, known: Vocabulary, seed: int, budget: int
) -> Iterator[tuple[Edit, Sides]]:
    readings = read(sides)

    def proposals() -> Iterator[Edit]:
        if any(_is_inequality(claim) for claim in readings):
            remark = Remark(Option(sides[0], "turn the inequality round"), sides[0])
            yield Edit(0, (((0,), sides[1]), ((1,), sides[0])), (remark,))
        table = edits(sites(sides), known, ill_shaped=not readings)
        if budget <= limits.ONE_SLIP:
            yield from (edit for edit in table if edit.rarity <= COMMONPLACE)
            return
        yield from table[: limits.ONE_SLIP]
        if readings:
            yield from fitted(sides, read, known, seed)
        yield from table[limits.ONE_SLIP :]

    seen = {sides}
    for edit in proposals():
        if (step := edit.applied(sides)) not in seen:
            seen.add(step)
            yield edit, step


def _screened(candidates: Iterable[tuple[Edit, Sides]], read: ReadStep, seed: int) -> Iterator[tuple[Edit, Sides]]:
    """Those that seem to hold. Where a first look tells nothing of the first few, the assumptions are to blame."""
    looks: Counter[bool | None] = Counter()
    for edit, step in candidates:
        own = [plausible(claim, seed=seed) for claim in read(step)]
        if any(own):
            yield edit, step
        looks.update(own)
        if looks[None] == looks.total() >= limits.BLIND_LOOKS:
            return


def _as_parsed(step: Sides) -> Sides:
    """What is judged is what the author will see: the trees that the edited text gives back."""
    return parse_expression(unparse(step[0])), parse_expression(unparse(step[1]))


def _idle(step: Sides, sides: Sides) -> bool:
    """Whether an edit has made the sides the same, or has set a term beside its own negative."""
    return set(signed(step[0])) == set(signed(step[1])) or _cancellations(step) > _cancellations(sides)


def _cancellations(sides: Sides) -> int:
    sums = (set(signed(node)) for side in sides for node in syntax.walk(side) if isinstance(node, syntax.Sum))
    return sum(("-", term) in terms for terms in sums for sign, term in terms if sign == "+")


def _is_inequality(claim: Claim) -> bool:
    relation = core(claim.goal)
    return isinstance(relation, Relation) and relation.sign in ORDERS + LOEWNER_ORDERS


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
    """Products with zero, inverses of a Kronecker delta, and roots or logarithms of arrays."""
    return sum(
        (isinstance(part, Mul) and any(isinstance(each, Zeros) or each == Constant(0) for each in part.factors))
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


def _worded(remark: Remark, speller: Speller) -> str:
    option = remark.option
    quoted = map(speller.quoted, option.quoted)
    words = option.words.format(*quoted, old=speller.quoted(remark.old), new=speller.quoted(option.node))
    return f"{words} throughout" if remark.everywhere else words
