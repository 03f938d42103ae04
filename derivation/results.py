"""What a check found, as plain data. Every report format is a view of these classes, and none needs SymPy."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

# The rules of a review, whose results the reports show apart from the others.
REVIEW_CONFIRMED = "review-confirmed"
REVIEW_OPINION = "review-opinion"
REVIEW_READING = "review-reading"
REVIEW_ROLE = "review-role"


class Verdict(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    ILL_SHAPED = "ill-shaped"
    GIVEN = "given"
    UNREAD = "unread"

    @property
    def is_finding(self) -> bool:
        return self in (Verdict.CONDITIONAL, Verdict.REFUTED, Verdict.ILL_SHAPED)

    @property
    def is_pass(self) -> bool:
        return self in (Verdict.PROVED, Verdict.TESTED)


class Standing(StrEnum):
    """How a marked file's formula for one result of the context fares."""

    RIGHT = "right"
    WRONG = "wrong"
    UNDECIDED = "undecided"
    MISSING = "missing"


@dataclass(frozen=True)
class Mark:
    """A stretch of the source, as offsets into the text of its file or cell, and what to say of it."""

    start: int
    end: int
    label: str = ""


@dataclass(frozen=True)
class Edit:
    """A repair: a stretch of the source, as offsets into the text of its file or cell, and what should stand there."""

    start: int
    end: int
    old: str
    new: str
    is_sole_best: bool = False  # no other edit that is as likely makes the step pass


@dataclass(frozen=True)
class Witness:
    """A counterexample as a person reads it. Values are exact, and written as plain text: `[[1, 0], [1/2, 3]]`."""

    values: tuple[tuple[str, str], ...]
    lhs: str
    rhs: str
    code: str = ""  # NumPy code that shows the difference


@dataclass(frozen=True)
class Step:
    """One link of a chain, or one equation that follows from earlier ones, with its verdict."""

    lhs: str
    relation: str
    rhs: str
    verdict: Verdict
    reason: str
    cell: int | None = None
    line: int = 1
    column: int = 1
    first_line: int = 1
    last_line: int = 1
    uses: tuple[str, ...] = ()
    counterexample: Mapping[str, object] | None = None  # name -> number or nested lists of numbers
    holds_if: str | None = None
    suggestion: str | None = None  # the whole step, repaired, in the author's spelling
    help: str | None = None  # one line of advice, in words
    directive: str | None = None  # what to write after `derivation:`, such as `assume S = S^T`
    difference: str | None = None  # lhs - rhs, simplified, in LaTeX
    witness: Witness | None = None
    reading: tuple[str, ...] = ()  # the shapes and definitions used, each with its line
    proof: tuple[str, ...] = ()  # lines that a student can follow
    sign: Mark | None = None  # where the relation sign is
    marks: tuple[Mark, ...] = ()  # the offending factors
    cause: str | None = None  # shared by the unread steps that one change would cure
    disagreement: bool = False  # the judges contradict each other: a bug in the product
    internal_error: bool = False  # a fault in the product kept the step from being checked
    rule: str | None = None  # the name of what decided a step that does not pass
    edit: Edit | None = None
    set_aside: bool = False  # it fails as it was read, and its rule gave neither a finding nor a warning
    dismissed: bool = False  # the author has dismissed the finding, which then sets no exit status


@dataclass(frozen=True)
class Caution:
    """A warning: a place that is worth a look. It changes no verdict."""

    rule: str
    message: str
    cell: int | None = None
    line: int = 1
    column: int = 1
    first_line: int = 1
    last_line: int = 1
    suggestion: str | None = None
    edit: Edit | None = None
    mark: Mark | None = None
    dismissed: bool = False


@dataclass(frozen=True)
class SymbolFact:
    """One thing that is known of a symbol, and where the notes say it."""

    topic: str  # "kind", "shape", "definition", "assumption", "random", "fixed" or "depends"
    text: str  # with its mathematics in LaTeX
    standing: str  # "declared" by a directive or a formula, "said" in prose, "inferred", or "proposed" by a reviewer
    cell: int | None = None
    line: int | None = None
    mark: Mark | None = None  # the formula or directive that says it


@dataclass(frozen=True)
class SymbolEntry:
    """A symbol over the stretch of a file in which it has one meaning."""

    name: str  # in LaTeX
    facts: tuple[SymbolFact, ...]
    mentions: tuple[tuple[int | None, Mark], ...]  # each place where it is written with this meaning, with its cell


@dataclass(frozen=True)
class Passage:
    """A piece of the notes as a page shows it. `text` is plain text, or LaTeX with the author's macros expanded."""

    kind: str  # "heading", "prose", "break", "inline", "display", or a piece of a list or table (see `Layout`)
    text: str
    cell: int | None = None
    start: int = 0
    end: int = 0
    depth: int = 0  # the level of a heading or a list
    tokens: tuple[tuple[str, int], ...] | None = None  # of a formula that could be expanded, each with its offset


@dataclass(frozen=True)
class FileReport:
    path: str | None
    steps: tuple[Step, ...] = ()
    error: str | None = None  # why the file could not be read
    sources: tuple[tuple[int | None, str], ...] = ()  # the text of each cell; a plain file is the one cell None
    passages: tuple[Passage, ...] = ()
    warnings: tuple[Caution, ...] = ()
    symbols: tuple[SymbolEntry, ...] = ()
    internal_error: bool = False  # `error` is a fault in the product, not in the file
    results: tuple[tuple[str, Standing], ...] = ()  # in marking, for each result of the context, by its LaTeX


@dataclass(frozen=True)
class Report:
    files: tuple[FileReport, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for file in self.files for step in file.steps)

    @property
    def findings(self) -> tuple[Step, ...]:
        """The findings that the author has not dismissed."""
        return tuple(step for step in self.steps if step.verdict.is_finding and not step.dismissed)

    @property
    def warnings(self) -> tuple[Caution, ...]:
        """The warnings that the author has not dismissed."""
        return tuple(warning for file in self.files for warning in file.warnings if not warning.dismissed)

    @property
    def dismissed(self) -> tuple[Step | Caution, ...]:
        return (
            *(step for step in self.steps if step.dismissed),
            *(warning for file in self.files for warning in file.warnings if warning.dismissed),
        )

    @property
    def internal_errors(self) -> int:
        """The number of steps and files that a fault in the product kept from being checked."""
        return sum(step.internal_error for step in self.steps) + sum(file.internal_error for file in self.files)

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(step.verdict for step in self.steps)
        return {verdict.value: counts[verdict] for verdict in Verdict}
