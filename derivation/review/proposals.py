"""The entries of a companion file as proposals about today's text of the notes."""

import re
from itertools import takewhile

from derivation.frozen import frozen
from derivation.results import Edit, Mark
from derivation.review.anchors import Index, Line, Place, quotations, squeezed
from derivation.review.companion import PREMISE_WORDS, Entry
from derivation.syntax.latex import spellings
from derivation.syntax.notes.document import Formula, Source

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\S")
_OF_A_SHAPE = frozenset((r"\in", r"\mathbb", r"\times", "R", "1"))


@frozen
class Premise:
    """A directive in the reviewer's own LaTeX."""

    word: str
    text: str
    said: Place | None = None  # where the reviewer finds it in the notes; None for background knowledge

    @property
    def is_on_its_line(self) -> bool:
        """Whether the line that it cites has all its symbols and sizes, as "W is m by n" has for a shape of W."""
        symbols = {each for each in tokens(self.text) if each.lstrip("\\").isalnum()} - _OF_A_SHAPE
        return self.said is not None and all(re.search(_alone(each), self.said.text) for each in symbols)

    @property
    def is_about_its_line(self) -> bool:
        """Whether the line that it cites has its subject, as a line that writes W out has for a shape of W."""
        subject = takewhile(lambda each: each not in ("=", r"\in"), tokens(self.text))
        symbols = [each for each in subject if each.lstrip("\\").isalpha() and each not in spellings.FONTS]
        return self.said is not None and all(re.search(_alone(each), self.said.text) for each in symbols)

    def __str__(self) -> str:
        return f"{self.word} {self.text}"


@frozen
class Grounds:
    """What a proposal asks the judges to take as known."""

    premises: tuple[Premise, ...] = ()
    used: tuple[Place, ...] = ()  # places whose equations are taken from the notes as they stand
    notation: tuple[str, ...] = ()  # what pieces of the author's notation stand for
    properties: tuple[str, ...] = ()  # that a suspected formula must have


@frozen
class Mistake:
    source: Source
    quote: Mark
    why: str
    edit: Edit | None
    grounds: Grounds
    repeats: tuple[Place, ...] = ()  # other places with the same mistake

    @property
    def quotations(self) -> tuple[str, str]:
        """The quotation as the author wrote it, and with the edit."""
        text, quote, edit = self.source.text, self.quote, self.edit
        edited = text[quote.start : edit.start] + edit.new + text[edit.end : quote.end] if edit else ""
        return text[quote.start : quote.end].strip("$ "), edited.strip("$ ")


@frozen
class Reading:
    formula: Formula
    steps: tuple[int, ...]  # which of the formula's relations it is about, from 1; all if there is none
    role: str | None
    grounds: Grounds
    result: str | None = None  # the name of a known result that the steps cite


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text)


def resolve(entry: Entry, index: Index, path: str | None) -> Mistake | Reading | None:
    """A `mistake` or `reading` entry of the file at `path`, or None if any place that it names has changed."""
    place, grounds = index.find(entry.head, path), _grounds(entry, index, path)
    if place is None or grounds is None:
        return None
    if entry.kind == "reading":
        steps = tuple(map(int, (entry.get("steps") or "").split()))
        return None if isinstance(place, Line) else Reading(place, steps, entry.get("role"), grounds, entry.get("name"))
    found = quotations(entry.get("old") or "", place.source, place.start, place.end)
    if len(found) < (occurrence := int(entry.get("occurrence") or 1)):
        return None
    quote, new = Mark(*found[occurrence - 1]), entry.get("new")
    edit = None if new is None else least_edit(place.source, quote, new)
    repeats = tuple(filter(None, (index.find(each, path) for each in entry.all("also"))))
    return Mistake(place.source, quote, entry.get("why") or "", edit, grounds, repeats)


def least_edit(source: Source, quote: Mark, new: str) -> Edit | None:
    """The replacement of a quotation, without the tokens that it keeps at either end. None if it changes nothing."""
    if squeezed(source.text[quote.start : quote.end]) == squeezed(new):
        return None
    before, after = list(_TOKEN.finditer(source.text, quote.start, quote.end)), list(_TOKEN.finditer(new))
    head = _common(before, after)
    tail = _common(before[head:][::-1], after[head:][::-1])
    start, first = (before[head - 1].end(), after[head - 1].end()) if head else (quote.start, 0)
    end, last = (before[-tail].start(), after[-tail].start()) if tail else (quote.end, len(new))
    old, replacement = source.text[start:end], new[first:last]
    if old.strip() and replacement.strip():  # the author's white space stays, where both have some
        if old[0].isspace() and replacement[0].isspace():
            start, replacement = end - len(old.lstrip()), replacement.lstrip()
        if old[-1].isspace() and replacement[-1].isspace():
            end, replacement = end - len(old) + len(old.rstrip()), replacement.rstrip()
    return Edit(start, end, source.text[start:end], replacement)


def _alone(symbol: str) -> str:
    return rf"(?<![A-Za-z]){re.escape(symbol)}(?![A-Za-z])" if symbol.isalpha() else re.escape(symbol)


def _common(one: list[re.Match[str]], other: list[re.Match[str]]) -> int:
    """How many tokens they start with alike."""
    return sum(takewhile(bool, (left[0] == right[0] for left, right in zip(one, other, strict=False))))


def _grounds(entry: Entry, index: Index, path: str | None) -> Grounds | None:
    premises: list[Premise] = []
    used = []
    for name, value in entry.fields:
        if name in PREMISE_WORDS:
            premises.append(Premise(name, value))
        elif name in ("said", "use"):
            place = next(filter(None, (index.find(value, each) for each in (path, *index.paths))), None)
            if place is None:
                return None
            if name == "use":
                used.append(place)
            elif premises:
                premises[-1] = Premise(premises[-1].word, premises[-1].text, place)
    return Grounds(tuple(premises), tuple(used), entry.all("means"), entry.all("must"))
