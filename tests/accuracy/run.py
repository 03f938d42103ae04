"""Measures the figures in docs/accuracy.md on the documents that documents.tsv lists: `make accuracy`.

labels.tsv says which remarks are real mistakes. A remark that it lacks is printed, for someone to read and label.
"""

import argparse
import math
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from derivation.rules import Options
from derivation.rules.files import examine
from derivation.syntax.notes import load
from tests.accuracy.documents import addresses, fetched, table
from tests.accuracy.planting import planted

HERE = Path(__file__).parent
OPTIONS = Options(proofs=False)


def measure(path, plants):
    """The counts of one document, and its remarks as (level, cell, line, text)."""
    document = load(str(path))
    (report, *_), records = examine(document, str(path), OPTIONS)
    count = Counter(steps=len(report.steps), passed=sum(step.verdict.is_pass for step in report.steps))
    count.update(aside=sum(step.set_aside for step in report.steps))
    count.update(("as written", sign) for record in records for sign in signs(record))
    remarks = [
        ("finding", s.cell, s.line, f"{s.lhs} {s.relation} {s.rhs}") for s in report.steps if s.verdict.is_finding
    ]
    remarks += [("warning", each.cell, each.line, each.message) for each in report.warnings]
    changed, kinds = planted(document, records, path.stem) if plants else (None, {})
    for record in examine(changed, str(path), OPTIONS)[1] if kinds else ():
        if (record.link.formula.source.cell, record.link.sign.span.start) in kinds:
            count.update(["planted", fate(record.decision), *(("planted", sign) for sign in signs(record))])
    return count, remarks


def fate(decision):
    if decision.step.verdict.is_pass:
        return "planted, passed"
    return (
        "planted, finding" if decision.step.verdict.is_finding else "planted, warning" if decision.warning else "missed"
    )


def signs(record):
    """What the rules saw in a failure, by the words of the table of weights."""
    if ruling := record.decision.ruling:
        yield "any failure"
        yield from (sign for sign, holds in ruling.assertion.items() if holds)
        for each in ruling.considered:
            yield str(each.rule)
            yield from (f"{each.rule}: {sign}" for sign, holds in each.evidence.items() if holds)


def print_signs(count):
    """How much likelier each sign is in a planted slip than in a failure of the notes as they stand."""
    print("\n| Sign | As written | Planted | Log of the ratio |\n|---|---|---|---|")
    totals = [count[where, "any failure"] + 1 for where in ("as written", "planted")]
    for sign in sorted({key[1] for key in count if isinstance(key, tuple)}):
        right, wrong = count["as written", sign], count["planted", sign]
        print(
            f"| {sign} | {right} | {wrong} | {math.log((wrong + 0.5) / totals[1] * totals[0] / (right + 0.5)):+.1f} |"
        )


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=Path, default=HERE / "documents.tsv")
    parser.add_argument("--labels", type=Path, default=HERE / "labels.tsv")
    parser.add_argument("--clones", type=Path, default=Path("build/clones"))
    parser.add_argument("--as-written", action="store_true", help="plant no slips")
    options = parser.parse_args(argv)
    labels = {(row["id"], row["cell"], row["line"]): row["real"] for row in table(options.labels)}
    listed, total = addresses(options.documents), Counter()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        paths = [fetched(address, options.clones, Path(folder)) for address in listed]
        results = pool.map(partial(measure, plants=not options.as_written), paths)
        for address, (count, remarks) in zip(listed, results, strict=True):
            total += count
            for level, cell, line, text in remarks:
                label = labels.get((address.id, str(cell or ""), str(line)), "unlabelled")
                total.update([level, f"{level}, {label}"])
                if label == "unlabelled":
                    print(f"unlabelled {level}\t{address.id}\t{cell or ''}\t{line}\t{text}")
    print(f"{len(listed)} documents, {total['steps']} steps: {total['passed']} passed, {total['aside']} set aside")
    for level in ("finding", "warning"):
        print(f"{level}s: {total[level]}, real: {total[f'{level}, yes']}, unlabelled: {total[f'{level}, unlabelled']}")
    if total["planted"]:
        fates = ", ".join(f"{total[f'planted, {each}']} {each}" for each in ("finding", "warning", "passed"))
        print(f"planted slips: {total['planted']}: {fates}")
        print_signs(total)


if __name__ == "__main__":
    main()
