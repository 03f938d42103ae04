"""Which edits are long shots, told without reading them: reading an edited step is most of what a search costs.

These are rules of thumb. A search for a step that is surely wrong still tries the long shots, last.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from derivation.rules.hints.edits import Candidate
from derivation.rules.hints.fitting import ReadStep
from derivation.rules.hints.goals import core
from derivation.rules.hints.scalars import Images, can_shrink, counts_to_one, fails_in_scalars
from derivation.rules.hints.sites import Path, Sides, found_at, nested
from derivation.rules.hints.trees import ONE, signed
from derivation.rules.hints.vocabulary import Vocabulary
from derivation.syntax.latex import parse_expression, syntax
from derivation.syntax.latex.syntax import Node
from derivation.terms import (
    Claim,
    Constant,
    Covariance,
    Derivative,
    Expectation,
    Optimum,
    Relation,
    Var,
    children,
    subterms,
)
from derivation.terms import Node as TermNode

_FORGETFUL = (Derivative, Expectation, Covariance, Optimum)  # their value need not depend on all that they mention


def promising(
    candidates: Iterable[tuple[Candidate, Sides]],
    sides: Sides,
    read: ReadStep,
    known: Vocabulary,
    seed: int,
    *,
    exhaustive: bool,
) -> Iterator[tuple[Candidate, Sides]]:
    """The candidates without the long shots, which only an exhaustive search comes back to."""
    is_long_shot, put_off = _long_shots(sides, read, known), []
    fails_alike = _scalar_test(sides, read, known, seed)
    for edit, step in candidates:
        if is_long_shot(edit, step) or fails_alike(step):
            put_off.append((edit, step))
        else:
            yield edit, step
    yield from put_off if exhaustive else ()


def _long_shots(sides: Sides, read: ReadStep, known: Vocabulary) -> Callable[[Candidate, Sides], bool]:
    """A test of an edit, and of the step that it gives."""
    if not (readings := read(sides)):
        faults = list(_ill_shaped_parts(sides, read))
        return lambda edit, _: not all(any(nested(path, fault) for path, _ in edit.changes) for fault in faults)
    knows_shapes = known.shapes.fit(*sides)
    letters = _letters(sides)
    lone = {letter for letter in _lone_unknowns(readings[0]) if letters[letter] == 1}

    def is_long_shot(edit: Candidate, step: Sides) -> bool:
        if any(remark.option.is_long_shot for remark in edit.remarks) or _breaks_a_pattern(edit, sides):
            return True
        if knows_shapes and not known.shapes.fit(*step):
            return True
        return bool(lone) and any(count == 1 for letter, count in _letters(step).items() if letter in lone)

    return is_long_shot


def _breaks_a_pattern(edit: Candidate, sides: Sides) -> bool:
    """Whether it changes a single cell of a matrix with dots, whose cells were read as following one rule."""
    (path, _), *others = edit.changes
    if others or "rows" not in path:
        return False
    return any(isinstance(cell, syntax.Dots) for cell in syntax.children(found_at(sides, path[: path.index("rows")])))


def _scalar_test(sides: Sides, read: ReadStep, known: Vocabulary, seed: int) -> Callable[[Sides], bool]:
    """Whether an earlier step is the same among scalars, and fails there. Those that pass the test will be read."""
    readings = read(sides)
    if not (readings and can_shrink(readings[0])):
        return lambda _: False
    ones = (*known.sizes, *(known.indices if counts_to_one(readings[0]) else ()))
    images = Images(dict.fromkeys(ones, ONE))
    earlier = {(images[sides[0]], images[sides[1]]): sides}

    def fails_alike(step: Sides) -> bool:
        image = images[step[0]], images[step[1]]
        if image in earlier and (claims := read(earlier[image])):
            return fails_in_scalars(claims[0], seed)
        earlier[image] = step
        return False

    return fails_alike


def _ill_shaped_parts(sides: Sides, read: ReadStep) -> Iterator[Path]:
    """The sides, or their terms, that cannot be read even alone. No edit elsewhere mends them."""
    for at, side in enumerate(sides):
        if not read((side, side)):
            terms = [term for _, term in signed(side)] if isinstance(side, syntax.Sum) else []
            faulty: list[Path] = [(at, "terms", i) for i, term in enumerate(terms) if not read((term, term))]
            yield from faulty or [(at,)]


def _lone_unknowns(claim: Claim) -> Iterator[Node]:
    """Those that an equation has once, and no assumption has. Nothing can cancel one, so an edit must reach it."""
    goal = core(claim.goal)
    is_equation = isinstance(goal, Relation) and goal.sign == "="
    has_zero = any(Constant(0) in children(fact.proposition) for fact in claim.facts)  # which may be its factor
    if is_equation and not has_zero and not any(isinstance(part, _FORGETFUL) for part in subterms(goal)):
        tied = {name for fact in claim.facts for name in _occurrences(fact.proposition)}
        lone = (name for name, count in _occurrences(goal).items() if count == 1 and name not in tied)
        yield from map(parse_expression, lone)


@lru_cache(maxsize=4096)
def _occurrences(node: TermNode) -> Counter[str]:
    """How often each variable would be written, if every defined name were written out."""
    return Counter([node.name]) if isinstance(node, Var) else sum(map(_occurrences, children(node)), Counter())


def _letters(sides: Sides) -> Counter[Node]:
    return Counter(node for side in sides for node in syntax.walk(side) if isinstance(node, syntax.Symbol))
