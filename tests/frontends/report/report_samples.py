"""Reports made without the judges, so that each format is tested alone."""

from dataclasses import replace

from derivation.results import FileReport, Mark, Report, Step, Verdict, Witness
from derivation.syntax.notes import passages, scan


def step_at(source, needle, verdict=Verdict.REFUTED, reason="the sides differ", *, cell=None, **fields):
    """The step whose sign is the first `=` of `needle` in the source."""
    lhs, _, rhs = needle.partition("=")
    start = source.index(needle) + len(lhs)
    line, column = source.count("\n", 0, start) + 1, start - source.rfind("\n", 0, start)
    where = {"line": line, "column": column, "first_line": line, "last_line": line, "sign": Mark(start, start + 1)}
    return Step(lhs.strip(" &"), "=", rhs.strip(), verdict, reason, cell, **where | fields)


def mark(source, needle, label):
    return Mark(source.index(needle), source.index(needle) + len(needle), label)


def report_of(source, *steps, path="notes.md", cell=None):
    shown = tuple(replace(passage, cell=cell) for passage in passages(scan(source), None))
    return Report((FileReport(path, steps, sources=((cell, source),), passages=shown),))


NOTES = r"""Let $P = B B^T$. Then
$$\begin{aligned}
P^2 &= B B^T B B^T \\
P^3 &= B B^T
\end{aligned}$$
and 于是
$$(A C)^T = A^T C^T$$
$$\mystery{x} = y$$
$$\mystery{z} = w$$
$$a_1 + a_2 + a_3 + a_4 + a_5 + a_6 + a_7 + a_8 + a_9 + a_{10} + a_{11} + a_{12} + a_{13} = \sum_{i=1}^{13} a_i$$
"""

UNKNOWN = {"cause": r"\mystery", "help": r"define \mystery"}
EVERY_KIND = report_of(
    NOTES,
    step_at(NOTES, "P = B B^T", Verdict.GIVEN, "a definition"),
    step_at(NOTES, "P^2 &= B B^T B B^T", Verdict.PROVED, "by expanding", proof=("Put in the definition of P.",)),
    step_at(
        NOTES,
        "P^3 &= B B^T",
        Verdict.CONDITIONAL,
        "true only for orthonormal B",
        holds_if="B^T B = I",
        directive="assume B^T B = I",
    ),
    step_at(
        NOTES,
        "(A C)^T = A^T C^T",
        counterexample={"A": [[0, 1], [0, 0]], "C": [[1, 0], [0, 0]]},
        witness=Witness(
            (("A", "[[0, 1], [0, 0]]"), ("C", "[[1, 0], [0, 0]]")), "0", "[[0, 0], [1, 0]]", "import numpy"
        ),
        suggestion="(A C)^T = C^T A^T",
        reading=("A is n×n (line 7)",),
    ),
    step_at(NOTES, r"\mystery{x} = y", Verdict.UNREAD, r"unknown macro \mystery", **UNKNOWN),
    step_at(NOTES, r"\mystery{z} = w", Verdict.UNREAD, r"unknown macro \mystery", **UNKNOWN),
    step_at(NOTES, r"a_{13} = \sum_{i=1}^{13} a_i", Verdict.TESTED, "agrees on random data"),
)
