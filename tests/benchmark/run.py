"""Measures the table in docs/speed.md: `python -m tests.benchmark.run [ROW...]`. Exits 1 where a target is missed.

Times are wall-clock medians, so the machine should be idle. Rows that need the cases in ../shared are left out where
that folder is missing. Those on public documents clone their repositories, unless `--clones` already holds them.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from functools import cache, partial
from itertools import count
from pathlib import Path

from tests.benchmark import public_documents
from tests.benchmark.hard_shapes import chained_definitions, long_sentence
from tests.benchmark.long_notes import long_notes
from tests.frontends.lsp.lsp_client import Client

SHARED = Path(__file__).resolve().parents[3] / "shared"
CORPUS = SHARED / "corpus/fixes.tsv"
COMMAND = str(Path(sys.executable).with_name("derivation"))
EDITED = r"(X^T X + {12} I) X^T = X^T (X X^T + {12} I)"  # in the middle of 200 steps
LONG = 10  # seconds

Row = namedtuple("Row", "work target measured met")


def timed(action, *arguments):
    start = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - start, result


def median_time(action, repeats):
    """After a run that fills the caches. What takes longer than LONG is run only that once."""
    first, _ = timed(action)
    return first if first > LONG else statistics.median(timed(action)[0] for _ in range(repeats))


def execute(*argv):
    """Runs a program to its end, and gives its peak memory in MB."""
    child = subprocess.Popen(argv, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {' '.join(map(str, argv))}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@cache
def unit():
    return median_time(partial(execute, sys.executable, "-c", "import sympy, numpy"), 9)


def in_units(work, target, seconds):
    return Row(work, f"{target} T", f"{seconds / unit():.2f} T", seconds <= target * unit())


def command_row(work, target, *argv):
    yield in_units(work, target, median_time(partial(execute, *argv), 5 if target < 10 else 3))


def score_row(cases, target):
    argv = (sys.executable, SHARED / "score.py", cases, "--command", COMMAND)
    return command_row(f"`score.py {cases}`", target, *argv)


def identity_row():
    from tests.benchmark.against_sympy import races

    runs = list(races(SHARED / "cases/identities.jsonl"))
    median = statistics.median(run.theirs / run.ours for run in runs)
    total = sum(run.theirs for run in runs) / sum(run.ours for run in runs)
    work = f"A true identity that SymPy's `doit`, `expand` and `simplify` also settle ({len(runs)} of them)"
    yield Row(work, "10 times faster at the median", f"{median:.1f} times; {total:.1f} in total", median >= 10)


def memory_row(work, peak):
    return Row(f"{work}, peak memory", "500 MB", f"{peak:.0f} MB", peak < 500)


def growth_rows(noun, notes, usual):
    """Notes of ten times the usual length, against those of that length."""
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.md"), Path(folder, "long.md")
        short.write_text(notes(usual))
        long.write_text(notes(10 * usual))
        long_time, peak = timed(execute, COMMAND, "check", long)
        ratio = long_time / median_time(partial(execute, COMMAND, "check", short), 3)
    measured = f"{ratio:.1f} times ({long_time / unit():.0f} T)"
    yield Row(f"{10 * usual:,} {noun} against {usual:,}", "12 times the time", measured, ratio <= 12)
    yield memory_row(f"{10 * usual:,} {noun}", peak)


def chapter_row(clones):
    with tempfile.TemporaryDirectory() as folder:
        chapters = list(public_documents.long_chapters(CORPUS, clones, Path(folder)))
        seconds, name = max((timed(execute, COMMAND, "check", *each)[0], each[0].stem) for each in chapters)
    yield in_units(f"The slowest of {len(chapters)} long chapters of the corpus ({name})", 15, seconds)


def book_rows(clones):
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = timed(execute, COMMAND, "check", public_documents.book(CORPUS, clones, Path(folder)))
    yield in_units("One file of 800 KB, joined from distinct public documents", 80, seconds)
    yield memory_row("The same file", peak)


def watch_row(edited, padding):
    """From the save of a formula that has not been seen before to the last line of the new report."""
    with tempfile.TemporaryDirectory() as folder:
        notes, text, factors = Path(folder, "notes.md"), long_notes(200), count(1001)
        notes.write_text(text)
        with subprocess.Popen([COMMAND, "check", "--watch", notes], stdout=subprocess.PIPE, text=True) as child:

            def await_report():
                next(line for line in child.stdout if line.endswith(" unread.\n"))

            def edit():
                draft, factor = Path(folder, "draft"), next(factors)
                draft.write_text(text.replace(EDITED, EDITED.replace("12", str(factor)) + padding * (factor % 2)))
                draft.replace(notes)
                await_report()

            try:
                await_report()
                yield in_units(f"`check --watch` on 200 steps, after one formula {edited}", 0.3, median_time(edit, 9))
            finally:
                child.kill()


def server_row():
    """From the change of a formula to one that has not been seen before, to the diagnostics of that version."""
    with tempfile.TemporaryDirectory() as folder, Client() as client:
        notes, text, factors = Path(folder, "notes.md"), long_notes(200), count(1001)
        notes.write_text(text)

        def edit():
            client.change(notes.as_uri(), text.replace(EDITED, EDITED.replace("12", str(next(factors)))))
            client.diagnostics(notes.as_uri())

        client.open(notes.as_uri(), text)
        client.diagnostics(notes.as_uri())
        yield in_units("The language server, from an edit in 200 steps to its diagnostics", 0.2, median_time(edit, 9))


def pca_rows():
    import numpy as np
    from sklearn.decomposition import PCA

    import numeric

    for name, shape in {"tall": (20_000, 100), "wide": (100, 20_000), "square": (1000, 1000)}.items():
        data = np.random.default_rng(0).normal(size=shape)
        solvers = ("full", "covariance_eigh") if shape[0] >= shape[1] else ("full",)
        theirs = min(median_time(partial(PCA(10, svd_solver=solver).fit, data), 7) for solver in solvers)
        ratio = median_time(partial(numeric.pca, data, components=10), 7) / theirs
        work = f"`numeric.pca`, {name} ({shape[0]:,} × {shape[1]:,}), against scikit-learn's fastest exact solver"
        yield Row(work, "no slower", f"{ratio:.2f} times the time", ratio <= 1)


ROWS = {
    "help": partial(command_row, "`derivation --help`", 0.3, COMMAND, "--help"),
    "course": partial(command_row, "`check` of pca-course.md", 2.5, COMMAND, "check", SHARED / "notes/pca-course.md"),
    "derive": partial(command_row, "`derive pca`", 4, COMMAND, "derive", "pca"),
    "identities": partial(score_row, "identities", 15),
    "real": partial(score_row, "real", 15),
    "chapter": chapter_row,
    "book": book_rows,
    "scaling": partial(growth_rows, "steps", long_notes, 200),
    "chain": partial(growth_rows, "chained definitions", chained_definitions, 20),
    "sentence": partial(growth_rows, "formulas in one sentence", long_sentence, 2000),
    "watch": partial(watch_row, "is edited", ""),
    "watch-line": partial(watch_row, "gains or loses a line", "\n"),
    "server": server_row,
    "identity": identity_row,
    "pca": pca_rows,
}
NEED_CLONES = {"chapter", "book"}
NEED_SHARED = {"course", "identities", "real", "identity", *NEED_CLONES}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--clones", type=Path, default=Path("build/clones"))
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(sorted(unknown))}; the rows are {', '.join(ROWS)}")
    print(f"T = {unit():.2f} s on {os.cpu_count()} cores\n\n| Work | Target | Measured |\n|---|---|---|")
    met = True
    for name in options.rows or ROWS:
        if name in NEED_SHARED and not SHARED.is_dir():
            print(f"| {name} | | skipped: no ../shared |")
            continue
        for row in ROWS[name](options.clones) if name in NEED_CLONES else ROWS[name]():
            print(f"| {row.work} | {row.target} | {row.measured}{'' if row.met else ' (missed)'} |", flush=True)
            met &= row.met
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
