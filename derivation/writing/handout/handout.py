"""A derivation in one style: its verdicts and its text. No text is given out before every step has been heard."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from derivation import terms as t
from derivation.results import FileReport, Report, Step, Verdict
from derivation.terms.typeset import Notation, latex, require_choice, unambiguous
from derivation.writing.handout.directives import membership
from derivation.writing.handout.displays import Row
from derivation.writing.handout.formats import LATEX, MARKDOWN, Format, document
from derivation.writing.handout.pieces import Argument, Assumption, Chain, Declaration, Definition, Piece, Problem
from derivation.writing.handout.scopes import placed
from derivation.writing.handout.styling import abridged, with_row_gradients
from derivation.writing.handout.verification import hear
from derivation.writing.handout.wording import LANGUAGES, spelling
from derivation.writing.handout.writing import Heard, Writer

DETAILS = ("full", "main")


@dataclass(frozen=True)
class Handout:
    pieces: tuple[Piece, ...] = field(repr=False)
    notation: Notation = field(default_factory=Notation)
    language: str = "en"
    detail: str = "full"
    seed: int = 0

    def __post_init__(self) -> None:
        require_choice("language", self.language, LANGUAGES)
        require_choice("detail", self.detail, DETAILS)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every step with its verdict, at the line of `markdown()` where it starts."""
        starts = [(line, row) for line, row in enumerate(self._rows(MARKDOWN), 1) if row.sign]
        steps = [step for _, steps in self._heard for step in steps]
        return tuple(
            replace(step, line=line, column=_column(row), first_line=line, last_line=line)
            for step, (line, row) in zip(steps, starts, strict=True)
        )

    @property
    def failures(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if not step.verdict.is_pass and step.verdict != Verdict.GIVEN)

    @property
    def report(self) -> Report:
        return Report((FileReport(None, self.steps, sources=((None, self.markdown()),)),))

    def markdown(self, *, clean: bool = False) -> str:
        """With `clean`, the page has none of the directives that let `derivation check` verify it again."""
        return "".join(row.text + "\n" for row in self._rows(MARKDOWN, clean))

    def latex(self, standalone: bool = False, *, clean: bool = False) -> str:
        """A fragment that needs amsmath and amssymb, or a whole document."""
        body = "".join(row.text + "\n" for row in self._rows(LATEX, clean))
        return document(body, self.language) if standalone else body

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _rows(self, format: Format, clean: bool = False) -> list[Row]:
        return Writer(format, self.language, self._notation, self._glossary, clean).page(self._heard)

    @cached_property
    def _notation(self) -> Notation:
        """The notation, without any of the author's spellings that would give two symbols one name."""
        nodes = (node for place in placed(self.pieces, self.notation) for node in _nodes(place.piece))
        names = (part.name for node in nodes for part in t.subterms(node) if isinstance(part, t.Var | t.Named))
        return unambiguous(self.notation, set(names)) if self.notation.spellings else self.notation

    @cached_property
    def _heard(self) -> tuple[Heard, ...]:
        pieces = abridged(self.pieces) if self.detail == "main" else self.pieces
        pieces = with_row_gradients(pieces) if self.notation.layout == "rows" else pieces
        return tuple((place, hear(place, seed=self.seed)) for place in placed(pieces, self._notation))

    @cached_property
    def _glossary(self) -> dict[str, str]:
        """All that the displays hold, from its plain spelling to this notation, so that the prose can follow it."""
        if self.notation == Notation():
            return {}
        glossary = {}
        for place in placed(self.pieces, self._notation):
            plain = Notation(aliases=place.notation.aliases)
            for part in (part for node in _nodes(place.piece) for part in t.subterms(node)):
                glossary[spelling(latex(part, plain))] = latex(part, place.notation)
                if isinstance(part, t.Var):
                    glossary[spelling(membership(part, plain))] = membership(part, place.notation)
        return glossary


def _nodes(piece: Piece) -> Iterator[t.Node]:
    match piece:
        case Declaration(variables):
            yield from variables
        case Definition(node) | Assumption(node) | Problem(node):
            yield node
        case Chain(start, links):
            yield from (start, *(link.term for link in links))
        case Argument(premise, inferences):
            yield from (premise, *(line.conclusion for line in inferences))


def _column(row: Row) -> int:
    aligned = row.text.find(f"& {row.sign}")
    return row.text.find(row.sign, max(aligned, 0)) + 1
