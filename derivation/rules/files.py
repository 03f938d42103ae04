"""The way in: a file, a text or one claim, to reports."""

from collections.abc import Sequence
from typing import TypeVar

from derivation.errors import DerivationError
from derivation.judges.recursion import deep_recursion
from derivation.meaning import directives
from derivation.results import Caution, FileReport, Step
from derivation.rules.marking import standings
from derivation.rules.memory import Memory
from derivation.rules.model_answer import as_submitted
from derivation.rules.options import Options
from derivation.rules.records import Record, is_shown, steps_of, warnings_of
from derivation.rules.walk import Walk
from derivation.stack import on_one_block
from derivation.syntax.latex import NO_MACROS
from derivation.syntax.notes import load, load_macros, passages, scan
from derivation.syntax.notes.document import Directive, Document, Formula, Source

_Placed = TypeVar("_Placed", Step, Caution)


def check_file(path: str, options: Options, memory: Memory | None = None) -> tuple[FileReport, ...]:
    """One report for the file, and one for each file that it inputs."""
    try:
        document = load(path, macros=load_macros(options.macros))
    except DerivationError as error:
        return (FileReport(path, error=str(error)),)
    return examine(document, path, options, memory)[0]


def check_text(text: str, *, kind: str = "markdown", path: str | None = None, options: Options) -> FileReport:
    document = scan(text, kind=kind, path=path, macros=load_macros(options.macros))
    return examine(document, path, options)[0][0]


def prove(claim: str, *, let: Sequence[str] = (), assume: Sequence[str] = (), options: Options) -> FileReport:
    """The claim, read by the product's conventions alone."""
    directives.stated([claim], let, assume)  # a faulty `let` or `assume` is bad usage, and no step
    source, macros = Source(None, None, claim), load_macros(options.macros) if options.macros else NO_MACROS
    orders = [*(("let", text) for text in let), *(("assume", text) for text in assume), ("claim", "")]
    blocks = [Directive(_NOWHERE, 0, 0, word, text, 0, macros) for word, text in orders]
    document = Document((source,), (*blocks, Formula(source, 0, len(claim), claim, True, macros)))
    (report,), _ = examine(document, None, options)
    if not report.steps:
        raise DerivationError(f"`{claim}` claims nothing: write a relation, such as `P^2 = P`")
    return report


_NOWHERE = Source(None, None, "")


def examine(
    document: Document, path: str | None, options: Options, memory: Memory | None = None
) -> tuple[tuple[FileReport, ...], Sequence[Record]]:
    """A report for each file of the document, and the record of every relation, shown or not."""
    document, ignored = as_submitted(document, options.context) if options.context else (document, [])
    walk = Walk(document, options, memory or Memory())
    with deep_recursion():
        on_one_block(walk.run)
    shown = [(record.link.formula.source, record) for record in walk.records if is_shown(record)]
    steps = [*((source, step) for source, record in shown for step in steps_of(record)), *walk.notes]
    warnings = [*((source, each) for source, record in shown for each in warnings_of(record)), *walk.warnings, *ignored]
    results = standings(walk.records, options.context, options.seed) if options.context else ()
    reports = tuple(
        FileReport(
            own,
            _of_file(steps, own),
            sources=tuple((source.cell, source.text) for source in document.sources if source.path == own),
            passages=passages(document, own) if options.passages else (),
            warnings=_of_file(warnings, own),
            symbols=walk.symbols.entries(own),
            results=results if own == path else (),
        )
        for own in dict.fromkeys([source.path for source in document.sources] or [path])
    )
    return reports, walk.records


def _of_file(found: Sequence[tuple[Source, _Placed]], path: str | None) -> tuple[_Placed, ...]:
    own = (each for source, each in found if source.path == path)
    return tuple(sorted(own, key=lambda each: (each.cell or 0, each.line, each.column)))
