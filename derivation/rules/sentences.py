"""Which formulas belong to one sentence, since what explains a formula often comes just after it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from derivation.meaning.names import letter_of
from derivation.syntax.latex import syntax as s
from derivation.syntax.notes.document import Block, Break, Formula, Prose
from derivation.syntax.prose.sentences import FULL_STOP, by_text

_LONGEST_LEAD = 8  # blocks
_LONGEST_SENTENCE = 40  # blocks that are looked at, which keeps a sentence of thousands of formulas linear
_BOUNDS = (("<",), (">",), ("<=",), (">=",))
_RANGING = re.compile(r"(\bfor( all| every| each| any)?|\bif|\bwhen(ever)?|当|对于?)\s*$", re.IGNORECASE)
_EXPLAINING = re.compile(
    r"\W*(where|here|as\W*$|with|in which|for|holds|provided|其中|这里|式中|上式中|此处)", re.IGNORECASE
)


def trailing(blocks: Sequence[Block], position: int) -> list[int]:
    """The inline formulas in the rest of a formula's sentence. After a display, it starts like "where"."""
    formula, found = blocks[position], []
    is_open = not (isinstance(formula, Formula) and formula.display)
    for at in range(position + 1, min(position + _LONGEST_SENTENCE, len(blocks))):
        block = blocks[at]
        if isinstance(block, Prose):
            if not is_open and not _EXPLAINING.match(block.text):
                break
            if _has_a_stop(block.text[0 if is_open else 2 :]):
                break
            is_open = True
        elif isinstance(block, Formula) and not block.display and is_open:
            found.append(at)
        elif is_open or not isinstance(block, Break):
            break
    return found


def is_range_of(blocks: Sequence[Block], position: int, at: int, relation: s.Relation) -> bool:
    """Whether the relation at one place limits the formula at the other, as in "x_i = 0 for i > k"."""
    if abs(at - position) != 2 or relation.signs not in _BOUNDS or not all(map(letter_of, relation.sides)):
        return False
    return at > 0 and isinstance(words := blocks[at - 1], Prose) and _RANGING.search(words.text) is not None


def follows_words(blocks: Sequence[Block], position: int) -> bool:
    """Whether words stand between a formula and the one before it."""
    between = takewhile(lambda block: not isinstance(block, Formula), map(blocks.__getitem__, _before(position)))
    return any(isinstance(block, Prose) and any(map(str.isalpha, block.text)) for block in between)


def in_paragraph(blocks: Sequence[Block], position: int) -> list[int]:
    """The formulas that come before a formula in its paragraph."""
    before = takewhile(lambda at: isinstance(blocks[at], Prose | Formula), _before(position))
    return sorted(at for at in before if isinstance(blocks[at], Formula))


def leading(blocks: Sequence[Block], position: int) -> list[int]:
    """The inline formulas that come before a formula in its sentence, the nearest first."""
    found = []
    for at in range(position - 1, max(position - _LONGEST_LEAD, -1), -1):
        block = blocks[at]
        if isinstance(block, Formula) and not block.display:
            found.append(at)
        elif not (isinstance(block, Break) and at == position - 1) and not (
            isinstance(block, Prose) and not _has_a_stop(block.text)
        ):
            break
    return found


@by_text
def _has_a_stop(text: str) -> bool:
    return FULL_STOP.search(text) is not None


def _before(position: int) -> range:
    return range(position - 1, max(position - _LONGEST_SENTENCE, -1), -1)
