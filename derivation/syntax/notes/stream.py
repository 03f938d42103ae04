"""What the scanners share: the stream of blocks that they write, and a search that never goes over text twice."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache

from derivation.errors import LimitExceeded
from derivation.frozen import frozen
from derivation.syntax.latex import Macros, define
from derivation.syntax.latex.macros import DEFINERS, after_group
from derivation.syntax.notes import limits
from derivation.syntax.notes.document import (
    Begin,
    Block,
    Break,
    Directive,
    End,
    Formula,
    Heading,
    Layout,
    Prose,
    Source,
)

DIRECTIVE = re.compile(r"\s*derivation\s*[:：]\s*", re.IGNORECASE)
BLANK_LINE = re.compile(r"\n[^\S\n]*(?=\n)")
_NEEDS_ARGUMENT = {
    "let": "a declaration or a definition",
    "assume": "a relation",
    "fixed": "a symbol",
    "random": "a symbol",
    "depends": r"a symbol and what it depends on, as in `depends Z on \theta`",
    "function": "a symbol",
    "layout": "rows or columns",
    "ignore": "the name of a rule",
}
_WORDS = (*_NEEDS_ARGUMENT, "claim", "given", "skip", "link", "reset")
_OF_A_LINK = ("claim", "given", "skip", "ignore")
_DEFINER = re.compile("|".join(map(re.escape, DEFINERS)))
_LINK = re.compile(r"link\s+([1-9][0-9]{0,3})[\s,:]+(?=\w)", re.IGNORECASE)
_ENVIRONMENT_KINDS = {
    name: kind
    for kind, names in {
        "theorem": "theorem thm lemma lem proposition prop prp corollary cor claim fact property",
        "definition": "definition defn def dfn defi notation assumption",
        "proof": "proof solution sol answer",
        "example": "example exm ex eg exmp",
        "exercise": "exercise exr problem question",
        "remark": "remark rem rmk",
    }.items()
    for name in names.split()
}


@frozen
class Input:
    """A file that the notes ask to have read in place."""

    name: str
    is_beside: bool = False  # it is named from the file that asks, before the root of the book
    is_import: bool = False  # and so is each file that it asks for
    options: tuple[tuple[str, str], ...] = ()  # docutils' choice of a part, such as ("start-line", "3")


Include = Callable[[Source, int, int, Input], None]  # reads the file that is named at a place into the stream


def environment_kind(name: str) -> str | None:
    """The kind of a theorem-like environment, from any of its usual names."""
    return _ENVIRONMENT_KINDS.get(name.lower().rstrip("*"))


class Stream:
    """The blocks so far, and the macros in force."""

    def __init__(self, macros: Macros) -> None:
        self.blocks: list[Block] = []
        self.layout: list[Layout] = []
        self._macros = macros
        self._definitions: list[str] = []
        self._words: list[tuple[Source, int, int, str]] = []
        self._open: list[str] = []

    @property
    def macros(self) -> Macros:
        if self._definitions:
            self._macros = define("\n".join(self._definitions), self._macros)
            self._definitions = []
            if len(self._macros) > limits.MACROS:
                raise LimitExceeded(f"the notes define more macros than the limit of {limits.MACROS:,}")
        return self._macros

    def define(self, text: str) -> None:
        if _DEFINER.search(text):
            self._definitions.append(text)

    def add_macros(self, macros: Macros) -> None:
        self._macros = {**self.macros, **macros}

    def end_group(self, before: Macros) -> None:
        self._macros = after_group(before, self.macros)

    def lay_out(self, source: Source, at: int, kind: str, text: str = "", depth: int = 0) -> None:
        self.layout.append(Layout(source, at, at, kind, text, depth))

    def words(self, source: Source, start: int, end: int, text: str) -> None:
        if text and (self._words or not text.isspace()):
            self._words.append((source, start, end, text))

    def add(self, block: Block) -> None:
        self._flush()
        self.blocks.append(block)

    def paragraph(self, source: Source, at: int) -> None:
        self._flush()
        if self.blocks and not isinstance(self.blocks[-1], Break | Heading):
            self.blocks.append(Break(source, at, at))

    def heading(self, source: Source, start: int, end: int, level: int, text: str) -> None:
        self.add(Heading(source, start, end, level, " ".join(text.split())))

    def formula(self, source: Source, start: int, text: str, display: bool) -> None:
        if text.strip():
            self.add(Formula(source, start, start + len(text), text, display, self.macros))
            self.define(text)

    def directive(self, source: Source, start: int, end: int, offset: int, text: str) -> None:
        """`text` is what follows `derivation:`, and starts at `offset`."""
        self.add(read_directive(source, start, end, offset, text, self.macros))

    def begin(self, source: Source, start: int, end: int, kind: str) -> None:
        self.add(Begin(source, start, end, kind))
        self._open.append(kind)

    def end(self, source: Source, at: int, kind: str) -> None:
        """End the innermost environment or item, if it is of this kind; an environment ends its items too."""
        while kind != "item" and self._open[-1:] == ["item"]:
            self.end(source, at, "item")
        if self._open[-1:] == [kind]:
            self.add(End(source, at, at, self._open.pop()))

    def end_all(self, source: Source) -> None:
        while self._open:
            self.end(source, len(source.text), self._open[-1])
        self.paragraph(source, len(source.text))

    def _flush(self) -> None:
        if self._words:
            source, start = self._words[0][:2]
            text = " ".join("".join(piece[3] for piece in self._words).split())
            self.blocks.append(Prose(source, start, self._words[-1][2], text))
            self._words = []


def read_directive(source: Source, start: int, end: int, offset: int, text: str, macros: Macros) -> Directive:
    """`text` is what follows `derivation:`, and starts at `offset`."""
    narrowing = _LINK.match(text)
    rest, link = (text[narrowing.end() :], int(narrowing[1])) if narrowing else (text, None)
    word = re.split(r"[\s:$\\]", rest, maxsplit=1)[0]
    argument = rest[len(word) :].lstrip(" \t\n:$")
    offset += len(text) - len(argument)
    word, argument = word.lower(), argument.rstrip().rstrip("$")
    return Directive(source, start, end, word, argument, offset, macros, _problem(word, argument, link), link)


def _problem(word: str, argument: str, link: int | None) -> str | None:
    if word == "link" or (link and word not in _OF_A_LINK):
        return f"the directive link needs a number and then one of {', '.join(_OF_A_LINK)}, as in `link 2 skip`"
    if word not in _WORDS:
        close = get_close_matches(word[:20], _WORDS, 1)
        advice = f"did you mean {close[0]}?" if close else f"the directives are {', '.join(_WORDS)}"
        return f"unknown directive '{word[:20]}': {advice}"
    if (word in _NEEDS_ARGUMENT and not argument) or (word == "layout" and argument not in ("rows", "columns")):
        return f"the directive {word} needs {_NEEDS_ARGUMENT[word]}"
    return None


@lru_cache(maxsize=256)
def _literal(text: str) -> re.Pattern[str]:
    return re.compile(re.escape(text))


class Searcher:
    """Forward searches in one text. Each answer is kept, so that a closer that is missing is looked for only once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._last: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def find(self, pattern: re.Pattern[str] | str, start: int) -> re.Match[str] | None:
        """The next match of a pattern, or of a literal string."""
        pattern = _literal(pattern) if isinstance(pattern, str) else pattern
        since, match = self._last.get(pattern, (len(self.text) + 1, None))
        if since > start or (match and match.start() < start):
            match = pattern.search(self.text, start)
            self._last[pattern] = start, match
        return match

    def position(self, pattern: re.Pattern[str] | str, start: int) -> int:
        """Where the next match starts, or the end of the text."""
        match = self.find(pattern, start)
        return match.start() if match else len(self.text)

    def after(self, pattern: re.Pattern[str] | str, start: int) -> int:
        match = self.find(pattern, start)
        return match.end() if match else len(self.text)
