"""Which formulas belong to one sentence, since what explains a formula often comes just after it."""

import re
from collections.abc import Sequence

from derivation.notes.document import Block, Break, Formula, Prose

_FULL_STOP = re.compile(r"(?<!\bi\.e)(?<!\be\.g)(?<!\bw\.r\.t)[.!?](\s|$)|[。！？]")
_EXPLAINING = re.compile(r"\W*(where|here|with|in which|for|其中|这里|式中|上式中|此处)", re.IGNORECASE)


def trailing(blocks: Sequence[Block], position: int) -> list[int]:
    """The inline formulas in the rest of a formula's sentence. After a display, it starts like "where"."""
    formula, found = blocks[position], []
    is_open = not (isinstance(formula, Formula) and formula.display)
    for at in range(position + 1, len(blocks)):
        block = blocks[at]
        if isinstance(block, Prose):
            if not is_open and not _EXPLAINING.match(block.text):
                break
            if _FULL_STOP.search(block.text[0 if is_open else 2 :]):
                break
            is_open = True
        elif isinstance(block, Formula) and not block.display and is_open:
            found.append(at)
        elif is_open or not isinstance(block, Break):
            break
    return found
