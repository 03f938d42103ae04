"""The search for a small edit that makes a step pass. It edits syntax, so it also mends steps that are ill-shaped.

A repair is offered only if the judges pass it and it still says something. It is one way to make the step right,
and may not be the one that the author meant.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from heapq import merge
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from derivation.frozen import frozen
from derivation.judges import failing_as, is_ordinary, judge, optional_work, plausible, relevant
from derivation.results import Edit
from derivation.rules.hints import limits
from derivation.rules.hints.edit_ranking import promising
from derivation.rules.hints.edits import COMMONPLACE, ON_THE_LEFT, USUAL, Candidate, Remark, Replacement, edits
from derivation.rules.hints.empty_repairs import empties_the_step
from derivation.rules.hints.fitting import ReadStep, fitted
from derivation.rules.hints.goals import is_inequality
from derivation.rules.hints.sites import Sides, sites
from derivation.rules.hints.slips import Option
from derivation.rules.hints.source_edits import applied, replacements
from derivation.rules.hints.spelling import Speller, one_line
from derivation.rules.hints.token_edits import TOKEN_KINDS, TokenEdit, token_edits
from derivation.rules.hints.vocabulary import Vocabulary, vocabulary
from derivation.syntax.latex import NO_MACROS, Macros, parse_expression, syntax, unparse
from derivation.terms import Claim

_EDITABLE = {None: (1, 0), "left": (1,), "right": (0,)}
_AS_LIKELY = 0.45  # the difference in cost within which two edits are rivals


@frozen
class Change:
    """What is known of an edit before the edited step is read."""

    kind: str  # such as "sign", "digit", "exponent", "transpose" or "order"
    cost: float  # how rare such a slip is: 1 for a sign, and above COMMONPLACE where a pass is no sign of a slip
    edits_left: bool

    @property
    def is_one_token(self) -> bool:
        return self.kind in TOKEN_KINDS

    @property
    def is_usual(self) -> bool:
        """Whether it is among the commonest slips, on whichever side it stands."""
        return self.cost <= USUAL + ON_THE_LEFT * self.edits_left


@frozen
class Repair(Change):
    lhs: str
    rhs: str
    description: str  # such as "transpose X"
    claim: Claim  # the reading of the repaired step that passed
    edit: Edit | None  # None where the change cannot be made in the source, as inside the body of a macro


def repair(
    sides: Sides,
    source: str,
    reread: Callable[[syntax.Node, syntax.Node], Iterable[Claim]],
    *,
    skim: Callable[[syntax.Node, syntax.Node], Iterable[Claim]] = lambda *_: (),
    names: Iterable[str] = (),
    seed: int,
    budget: int = limits.REPAIRS,
    macros: Macros = NO_MACROS,
    keep: Literal["left", "right"] | None = None,
    tokens_only: bool = False,
    is_wanted: Callable[[Change], bool] = lambda _: True,
) -> Repair | None:
    """`sides` have spans in `source`. `reread` gives the well-shaped readings of an edited step, from its two sides.

    `skim` may give them sooner, but only as special cases, which can reject an edit and not accept one.
    `names` are the symbols in scope, nearest first, and `budget` is how many edits are considered. Below REPAIRS
    the long shots among them are not read, and a budget of at most ONE_SLIP asks only about the commonplace slips,
    however short the step. The side to `keep` is known to be right, and may come from another source. With
    `tokens_only`, every sign, digit and exponent is tried, whatever the budget, and nothing else. An edit that is not
    wanted counts against the budget, and is not read.
    """

    @cache
    def read(step: Sides) -> tuple[Claim, ...]:
        return tuple(reread(*step))

    @cache
    def roughly(step: Sides) -> tuple[Claim, ...]:
        return (step != sides and tuple(skim(*step))) or read(step)

    search = _Search(
        sides, source, macros, read, roughly, tuple(names), seed, budget, _EDITABLE[keep], tokens_only, cache(is_wanted)
    )
    with optional_work():
        if found := search.best():
            return _spelled(found, search)
    return None


class _Found(NamedTuple):
    candidate: Candidate
    step: Sides
    claim: Claim


@frozen
class _Search:
    sides: Sides
    source: str
    macros: Macros
    read: ReadStep
    read_roughly: ReadStep
    names: tuple[str, ...]
    seed: int
    budget: int
    editable: tuple[int, ...]
    tokens_only: bool
    is_wanted: Callable[[Change], bool]

    @cached_property
    def size(self) -> int:
        return sum(len(syntax.walk(side)) for side in self.sides)

    def best(self) -> _Found | None:
        if self.size > limits.TOKEN_STEP_NODES:
            return None
        is_order = any(map(is_inequality, self.read(self.sides)))  # where the prover is slow to give up
        hopeful = islice(self._hopeful(self._candidates()), limits.JUDGED_BOUNDS if is_order else limits.JUDGED)
        return next((found for found in hopeful if judge(found.claim, seed=self.seed, cited=is_order).passed), None)

    def has_rival(self, best: _Found) -> bool:
        """Whether another edit that is as likely seems to pass too, or there are too many to tell."""
        dearest = best.candidate.rarity + _AS_LIKELY
        ranked: Iterable[Candidate | TokenEdit] = merge(self._table, self._tokens, key=_rarity)
        likely = takewhile(lambda edit: edit.rarity <= dearest, ranked)
        steps = list(islice(self._distinct(likely), limits.RIVALS + 1))
        others = self._promising((pair for pair in steps if pair[1] != best.step), exhaustive=False)
        return len(steps) > limits.RIVALS or any(found.claim != best.claim for found in self._hopeful(others))

    @cached_property
    def _known(self) -> Vocabulary:
        return vocabulary(sites(self.sides), self.read(self.sides), self.names)

    @cached_property
    def _is_reduced(self) -> bool:
        return not all(is_ordinary(claim.goal) for claim in self.read(self.sides))

    @cached_property
    def _table(self) -> list[Candidate]:
        """Of the table of slips, a search for one token takes only the minus signs that were left out."""
        if self.size > limits.STEP_NODES:
            return []
        table = edits(
            sites(self.sides),
            self._known,
            ill_shaped=not self.read(self.sides),
            editable=self.editable,
            kinds=("sign",) if self.tokens_only else None,
        )
        if self.tokens_only:
            return [edit for edit in table if len(edit.changes) == 1 and edit.remarks[0].option.adds_a_minus]
        return [edit for edit in table if edit.rarity <= COMMONPLACE] if self.budget <= limits.ONE_SLIP else table

    @cached_property
    def _tokens(self) -> list[TokenEdit]:
        if not self.tokens_only and (self.budget < limits.REPAIRS or not self.read(self.sides)):
            return []
        found = token_edits(self.sides, self.source, self.macros, self.editable)
        common = [edit for edit in found if edit.is_common][: limits.TOKEN_WORK // self.size]
        rare = [edit for edit in found if not edit.is_common][: limits.RARE_TOKEN_WORK // self.size]
        return list(islice(merge(common, rare, key=_rarity), limits.REDUCED_REPAIRS if self._is_reduced else None))

    def _candidates(self) -> Iterator[tuple[Candidate, Sides]]:
        """Likeliest first. The edits of one token do not count against the budget."""
        affordable = min(self.budget, (limits.RARE_TOKEN_WORK if self.tokens_only else limits.REPAIR_WORK) // self.size)
        affordable = min(affordable, limits.REDUCED_REPAIRS) if self._is_reduced else affordable
        guessed = (edit for edit, _ in islice(self._distinct(self._guesses()), affordable))
        ranked: Iterable[Candidate | TokenEdit] = merge(guessed, self._tokens, key=_rarity)
        steps = self._distinct(edit for edit in ranked if self.is_wanted(_change(edit)))
        return self._promising(steps, exhaustive=self.budget >= limits.REPAIRS)

    def _guesses(self) -> Iterator[Candidate]:
        lhs, rhs = self.sides
        readings = self.read(self.sides)
        is_open = not self.tokens_only and self.size <= limits.STEP_NODES
        if is_open and any(map(is_inequality, readings)):
            remark = Remark(Option(lhs, "turn the inequality round"), lhs)
            yield Candidate(1.0, "direction", (((0,), rhs), ((1,), lhs)), (remark,))
        yield from self._table[: limits.ONE_SLIP]
        if is_open and readings and self.budget > limits.ONE_SLIP and 1 in self.editable:
            yield from fitted(self.sides, self.read, self._known, self.seed)
        yield from self._table[limits.ONE_SLIP :]

    def _distinct(self, proposals: Iterable[Candidate | TokenEdit]) -> Iterator[tuple[Candidate, Sides]]:
        seen = {self.sides}
        for proposal in proposals:
            edit = proposal.candidate() if isinstance(proposal, TokenEdit) else proposal
            if edit and (step := edit.applied(self.sides)) not in seen:
                seen.add(step)
                yield edit, step

    def _promising(
        self, steps: Iterator[tuple[Candidate, Sides]], *, exhaustive: bool
    ) -> Iterator[tuple[Candidate, Sides]]:
        if self.tokens_only:
            return steps
        return promising(steps, self.sides, self.read_roughly, self._known, self.seed, exhaustive=exhaustive)

    def _hopeful(self, steps: Iterable[tuple[Candidate, Sides]]) -> Iterator[_Found]:
        """Those that seem to hold. Where a first look tells nothing of the first few, the assumptions are to blame."""
        looks: Counter[bool | None] = Counter()
        readings, dear = self.read(self.sides), 0
        fails = failing_as(readings[0], seed=self.seed) if readings else lambda _: False
        has_point = bool(readings) and fails(readings[0])
        for edit, step in steps:
            rough = self.read_roughly(step) if has_point else ()
            if rough and all(map(fails, rough)):
                looks[False] += len(rough)
                continue
            open_claims = [claim for claim in self.read(step) if not fails(claim)]
            looks[False] += len(self.read(step)) - len(open_claims)
            dear += sum(map(_cost_of_a_look, open_claims))
            own = [plausible(claim, seed=self.seed) for claim in open_claims]
            if any(own):
                written = step if edit.replacement else _as_parsed(step)
                for claim in self.read(written):
                    holds = plausible(claim, seed=self.seed)
                    if holds and not empties_the_step(written, claim, self.sides, readings, self.seed):
                        yield _Found(edit, step, claim)
            looks.update(own)
            if looks[None] == looks.total() >= limits.BLIND_LOOKS or dear >= limits.FULL_LOOKS:
                return


def _cost_of_a_look(claim: Claim) -> int:
    """Nothing where the numeric judge can draw its points freely, and most where it takes several claims."""
    return bool(relevant(claim).facts) if is_ordinary(claim.goal) else limits.REDUCED_LOOK


def _rarity(edit: Candidate | TokenEdit) -> float:
    return edit.rarity


def _change(edit: Candidate | TokenEdit) -> Change:
    sides = [edit.side] if isinstance(edit, TokenEdit) else [path[0] for path, _ in edit.changes]
    return Change(edit.kind, edit.rarity, 0 in sides)


def _as_parsed(step: Sides) -> Sides:
    """What is judged is what the author will see: the trees that the edited text gives back."""
    return parse_expression(unparse(step[0])), parse_expression(unparse(step[1]))


def _spelled(found: _Found, search: _Search) -> Repair:
    candidate, sides, source = found.candidate, search.sides, search.source
    speller = Speller(sides, source, search.macros)
    changed = sorted({path[0] for path, _ in candidate.changes if isinstance(path[0], int)})
    if candidate.replacement:
        texts = [speller.edited(side, side) for side in sides]
        texts[changed[0]] = one_line(applied([candidate.replacement], source, *sides[changed[0]].span))
        parts: list[list[Replacement] | None] = [[candidate.replacement]]
    else:
        texts = list(map(speller.edited, sides, found.step))
        parts = [replacements(sides[side], texts[side], source, search.macros) for side in changed]
    edit = None
    if all(parts) and set(changed) <= set(search.editable):
        changes = sorted(change for part in parts for change in part or ())
        start, end = changes[0].start, changes[-1].end
        edit = Edit(start, end, source[start:end], applied(changes, source, start, end), not search.has_rival(found))
    description = ", and ".join(_worded(remark, speller) for remark in candidate.remarks)
    return Repair(candidate.kind, candidate.rarity, 0 in changed, texts[0], texts[1], description, found.claim, edit)


def _worded(remark: Remark, speller: Speller) -> str:
    option = remark.option
    quoted = map(speller.quoted, option.quoted)
    words = option.words.format(*quoted, old=speller.quoted(remark.old), new=speller.quoted(option.node))
    return f"{words} throughout" if remark.everywhere else words
