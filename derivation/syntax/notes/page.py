"""A document as a page shows it: its prose, its formulas as they were typed, and its lists and tables."""

import re
from collections.abc import Iterator
from itertools import groupby

from derivation.results import Passage
from derivation.syntax.latex import limits
from derivation.syntax.latex.macros import expand_tokens
from derivation.syntax.latex.tokens import Token, tokenize, written
from derivation.syntax.notes.document import Block, Break, Document, Formula, Heading, Layout, Prose

_RESPELLED = re.compile(r"[eE]-\d+|[^\x00-\x7f\s]")  # what the tokenizer turns into other LaTeX, such as `1e-3` and `≝`


def passages(document: Document, path: str | None) -> tuple[Passage, ...]:
    """Those of one of the document's files, in order."""
    own = (block for block in (*document.layout, *document.blocks) if block.source.path == path)
    return tuple(filter(None, map(_passage, sorted(own, key=lambda block: (block.source.cell or 0, block.start)))))


def _passage(block: Block) -> Passage | None:
    place = block.source.cell, block.start, block.end
    match block:
        case Heading():
            return Passage("heading", block.text, *place, depth=block.level)
        case Prose():
            return Passage("prose", block.text, *place)
        case Break():
            return Passage("break", "", *place)
        case Layout():
            return Passage(block.kind, block.text, *place, depth=block.depth)
        case Formula():
            kind = "display" if block.display else "inline"
            if len(block.text) <= limits.FORMULA_LENGTH:
                tokens = expand_tokens(list(as_typed(block.text, block.start)), block.macros)
                if not any(token.fault for token in tokens):
                    return Passage(kind, written(tokens), *place, tokens=tuple(token[:2] for token in tokens))
            return Passage(kind, block.text, *place)
    return None


def as_typed(latex: str, offset: int = 0) -> Iterator[Token]:
    """The tokens of a formula, with the author's own spelling of numbers and of Unicode signs."""
    done = 0
    for (start, end), group in groupby(tokenize(latex), key=lambda token: (token.start, token.end)):
        tokens = [token.text for token in group]
        if latex[done:start] in (",", "{,}"):
            tokens = ["{", ",", "}", *tokens]
        if tokens != [" "] and _RESPELLED.fullmatch(latex, start, end):
            tokens = list(latex[start:end])
        yield from (Token(text, start + offset, end + offset) for text in tokens)
        done = end
