"""Formulas that the author shows without vouching for them: in a quiz, as a common mistake, or called false after."""

import re
from collections.abc import Iterator, Sequence

from derivation.syntax.notes.document import Block, Break, Formula, Heading, Prose
from derivation.syntax.prose import vocabulary
from derivation.syntax.prose.sentences import any_of, by_text, leads_to_a_display

_QUIZ, _WARNING = any_of([vocabulary.QUIZZING]), any_of([vocabulary.WARNING])
_REJECTION = re.compile(vocabulary.REJECTING)
_QUIZ_REACH = 12  # paragraphs, unless a heading comes first


def questioned(blocks: Sequence[Block]) -> Iterator[int]:
    """The indices of such formulas."""
    reach, latest = 0, None  # how many paragraphs are still in doubt
    for index, block in enumerate(blocks):
        match block:
            case Formula():
                latest = index
                yield from [index] * (reach > 0)
            case Break() if not leads_to_a_display(blocks, index):
                reach -= 1
            case Heading():
                reach, latest = _reach(block.text.lower(), _QUIZ_REACH), None
            case Prose():
                reach = max(reach, _reach(block.text.lower(), 1))
                if latest is not None and _REJECTION.match(block.text.lower()):
                    yield latest
                latest = None if any(map(str.isalpha, block.text)) else latest


@by_text
def _reach(text: str, of_a_warning: int) -> int:
    return _QUIZ_REACH if _QUIZ.search(text) else of_a_warning if _WARNING.search(text) else 0
