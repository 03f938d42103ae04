"""The way in: a file, a text or one claim, to reports."""

from collections.abc import Iterator, Sequence

from derivation.errors import DerivationError
from derivation.meaning import directives
from derivation.results import FileReport, Passage
from derivation.rules.memory import Memory
from derivation.rules.options import Options
from derivation.rules.records import Record
from derivation.rules.walk import Walk
from derivation.syntax.latex import NO_MACROS, expand
from derivation.syntax.notes import load, load_macros, scan
from derivation.syntax.notes.document import Block, Break, Directive, Document, Formula, Heading, Prose, Source


def check_file(path: str, options: Options, memory: Memory | None = None) -> tuple[FileReport, ...]:
    """One report for the file, and one for each file that it inputs."""
    try:
        document = load(path, macros=load_macros(options.macros))
    except DerivationError as error:
        return (FileReport(path, error=str(error)),)
    return _reports(document, path, options, memory)


def check_text(text: str, *, kind: str = "markdown", path: str | None = None, options: Options) -> FileReport:
    return _reports(scan(text, kind=kind, path=path, macros=load_macros(options.macros)), path, options)[0]


def prove(claim: str, *, let: Sequence[str] = (), assume: Sequence[str] = (), options: Options) -> FileReport:
    """The claim, read by the product's conventions alone."""
    directives.stated([claim], let, assume)  # a faulty `let` or `assume` is bad usage, and no step
    source, macros = Source(None, None, claim), load_macros(options.macros) if options.macros else NO_MACROS
    orders = [*(("let", text) for text in let), *(("assume", text) for text in assume), ("claim", "")]
    blocks = [Directive(_NOWHERE, 0, 0, word, text, 0, macros) for word, text in orders]
    document = Document((source,), (*blocks, Formula(source, 0, len(claim), claim, True, macros)))
    report = _reports(document, None, options)[0]
    if not report.steps:
        raise DerivationError(f"`{claim}` claims nothing: write a relation, such as `P^2 = P`")
    return report


_NOWHERE = Source(None, None, "")


def _reports(
    document: Document, path: str | None, options: Options, memory: Memory | None = None
) -> tuple[FileReport, ...]:
    return examine(document, path, options, memory)[0]


def examine(
    document: Document, path: str | None, options: Options, memory: Memory | None = None
) -> tuple[tuple[FileReport, ...], Sequence[Record]]:
    """The reports, and the record of every relation, shown or not."""
    walk = Walk(document, options, memory or Memory())
    steps = sorted(walk.steps(), key=lambda each: (each[1].cell or 0, each[1].line, each[1].column))
    reports = tuple(
        FileReport(
            own,
            tuple(step for source, step in steps if source.path == own),
            sources=tuple((source.cell, source.text) for source in document.sources if source.path == own),
            passages=tuple(_passages([b for b in document.blocks if b.source.path == own])) if options.passages else (),
        )
        for own in dict.fromkeys([source.path for source in document.sources] or [path])
    )
    return reports, walk.records


def _passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    for block in blocks:
        match block:
            case Heading(text=text):
                kind = "heading"
            case Prose(text=text):
                kind = "prose"
            case Break():
                kind, text = "break", ""
            case Formula():
                kind, text = "display" if block.display else "inline", expand(block.text, block.macros)
            case _:
                continue
        yield Passage(kind, text, block.source.cell, block.start, block.end)
