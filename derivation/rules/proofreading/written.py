"""The formulas of a document as they are written, and a suspicion about one of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from derivation.frozen import cached_property, frozen
from derivation.meaning.survey import Survey
from derivation.rules.proofreading.letters import Use, is_sum, uses_in
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Block, Formula

_EQUATING = frozenset(("=", ":=", "<-", "equiv", "approx", "propto"))


@frozen
class Written:
    position: int  # among the blocks
    formula: Formula
    statements: tuple[s.Statement, ...]
    survey: Survey
    ignored: frozenset[str] = frozenset()  # the rules whose remarks on it the author has dismissed

    @cached_property
    def sides(self) -> list[s.Node]:
        return [side for statement in self.statements for side in statement.sides]

    @cached_property
    def nodes(self) -> list[s.Node]:
        return list(chain.from_iterable(map(s.walk, self.sides)))

    @cached_property
    def has_sums(self) -> bool:
        return s.Operator in self.kinds and any(map(is_sum, self.nodes))

    @cached_property
    def kinds(self) -> frozenset[type]:
        """Of its nodes. Most rules are about sums or dots, which most formulas lack."""
        return s.kinds(*self.sides)

    @cached_property
    def equations(self) -> list[s.Statement]:
        """Those that start here. There are none unless all was parsed, so that what is not found is not there."""
        if s.Broken in self.kinds:
            return []
        return [each for each in self.statements if each.signs and not each.continues and _equates(each)]

    @cached_property
    def letters(self) -> Mapping[str, list[Use]]:
        found = defaultdict(list)
        for use in self.uses_in(*self.sides):
            found[use.letter].append(use)
        return dict(found)

    def uses_in(self, *sides: s.Node) -> Iterator[Use]:
        return (use for side in sides for use in self._uses[id(side)])

    @cached_property
    def _uses(self) -> dict[int, list[Use]]:
        return {id(side): uses_in(side) for side in self.sides}


@frozen
class Notes:
    blocks: Sequence[Block]
    formulas: Mapping[int, Written]  # by the position of their block

    @cached_property
    def cased_twice(self) -> set[str]:
        """The letters that stand both as a capital and as a small one."""
        leaves = {each.survey.leaves(side) for each in self.formulas.values() for side in each.sides}
        letters = {getattr(leaf, "letter", "") for own in leaves for leaf in own}
        return {letter for letter in letters if letter.swapcase() in letters}

    def around(self, written: Written, before: int, after: int) -> list[Written]:
        """The other formulas within so many blocks."""
        positions = range(written.position - before, written.position + after + 1)
        return [self.formulas[at] for at in positions if at in self.formulas and at != written.position]


@frozen
class Suspicion:
    node: s.Node
    message: str
    replacement: s.Node | None = None  # what should stand for the node
    part: s.Node | None = None  # or only for this part of it


def _equates(statement: s.Statement) -> bool:
    return statement.signs[0].name in _EQUATING
