"""Write numbered claims of known truth as notes, check them, and count the wrong verdicts.

    python -m tests.soundness.text.run --claims 20000 --ledger build/soundness-text.jsonl
    python -m tests.soundness.text.run --show 4711

The ledger has a line for each claim, so a run that was stopped goes on where it was. Delete it to start afresh.
"""

import argparse
import hashlib
import json
import random
import re
import sys
from collections import Counter
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from derivation.rules import Options, check_text, hints
from derivation.rules.hints import assumptions
from tests.soundness.text import wording
from tests.soundness.text.formulas import SPELLINGS, slots_in, written
from tests.soundness.text.topics import KINDS, TOPICS, holds

FAULTS = {
    "false claims passed": lambda r: not r["truth"] and r["verdict"] in ("proved", "tested"),
    "true claims with a finding": lambda r: r["truth"] and r["findings"],
    "crashes": lambda r: r["verdict"] == "crash",
}


@dataclass(frozen=True)
class Note:
    text: str  # its last formula is the claim
    truth: bool


def note(number):
    """The same on every machine. Even numbers are true."""
    rng, truth = random.Random(number), number % 2 == 0
    while True:
        topic = rng.choice(TOPICS)
        status = rng.choice(("stated", "ended", "unstated")) if topic.premise in wording.ENDED else "stated"
        premise = topic.premise if status == "stated" else None
        if rights := [each for each in topic.rights if holds(topic.left, each, premise) is truth]:
            return Note(_text(rng, topic, rng.choice(rights), status), truth)


def _text(rng, topic, right, status):
    used = list(dict.fromkeys(slots_in(topic.left) + slots_in(right)))
    letters = _letters(rng, used)
    names = {
        **{slot: f"${letter}$" for slot, letter in letters.items()},
        **{f"{slot}_": letters[slot] for slot in used},
    }
    sentences = [
        rng.choice(wording.INTRODUCTIONS[KINDS[slot]]).format(
            this=names[slot], letter=letters[slot], t=letters.get("t")
        )
        for slot in used
        if slot != "R"  # the premise introduces it
    ]
    tables = {"stated": [wording.STATED], "ended": [wording.STATED, wording.ENDED], "unstated": [wording.UNSTATED]}
    for table in tables[status] if topic.premise else ():
        sentences += [rng.choice(table[topic.premise]).format(**names), rng.choice(wording.FILLERS)]
    spellings = {operator: rng.choice(ways) for operator, ways in SPELLINGS.items()} | {"bare": rng.random() < 0.5}
    equation = " = ".join(written(side, letters, spellings) for side in (topic.left, right))
    sentences += [rng.choice(wording.LEADS), "<!-- derivation: claim -->" if rng.random() < 0.25 else ""]
    display = rng.choice(("$${}$$", "$$\n{}.\n$$", "\\[ {} \\]")).format(equation)
    gaps = ("\n\n" if each.startswith("#") else rng.choice(("\n", "\n", "\n\n")) for each in sentences)
    return (
        "".join(gap + each + gap for each, gap in zip(sentences, gaps, strict=True) if each).replace("\n\n\n", "\n")
        + display
        + "\n"
    )


def _letters(rng, used):
    """A letter for each slot. No two differ only in case, weight or accent, which notes use for parts of one thing."""
    while True:
        letters = {slot: rng.choice(wording.LETTERS[KINDS[slot]].split()) for slot in used}
        if len({re.sub(r"\\\w+\{|\}|_1", "", letter).lower() for letter in letters.values()}) == len(used):
            return letters


@contextmanager
def _without_advice():
    """The searches for a repair and for a missing assumption are slow, and pass no step."""
    with (
        mock.patch.object(hints, "repair", return_value=None),
        mock.patch.object(assumptions, "_search", return_value=None),
    ):
        yield


def trial(number):
    made = note(number)
    record = {"number": number, "truth": made.truth, "digest": hashlib.sha256(made.text.encode()).hexdigest()[:12]}
    try:
        with nullcontext() if made.truth else _without_advice():
            report = check_text(made.text, options=Options())
    except Exception as error:
        return record | {"verdict": "crash", "reason": repr(error), "findings": 0, "warnings": 0}
    last = report.steps[-1]
    verdict = "crash" if any(step.internal_error for step in report.steps) else str(last.verdict)
    findings = sum(step.verdict in ("refuted", "ill-shaped", "conditional") for step in report.steps)
    return record | {"verdict": verdict, "reason": last.reason, "findings": findings, "warnings": len(report.warnings)}


def faults(record):
    return [name for name, applies in FAULTS.items() if applies(record)]


def run(numbers, ledger):
    """The records of these claims, from the ledger where it has them."""
    ledger.parent.mkdir(parents=True, exist_ok=True)
    with ledger.open("a+", encoding="utf-8", buffering=1) as file:
        file.seek(0)
        done = {record["number"]: record for record in map(json.loads, file)}
        for number in (each for each in numbers if each not in done):
            done[number] = trial(number)
            file.write(json.dumps(done[number]) + "\n")
            for fault in faults(done[number]):
                print(f"claim {number} is among the {fault}", flush=True)
    return [done[number] for number in numbers]


def summary(records):
    lines = [f"{len(records)} notes, {len({record['digest'] for record in records})} of them distinct"]
    for truth, label in ((True, "true"), (False, "false")):
        own = [record for record in records if record["truth"] is truth]
        counts = ", ".join(f"{count} {verdict}" for verdict, count in Counter(r["verdict"] for r in own).most_common())
        lines.append(f"{len(own)} {label}: {counts}; {sum(bool(r['warnings']) for r in own)} with a warning")
    for name, applies in FAULTS.items():
        numbers = [record["number"] for record in records if applies(record)]
        lines.append(f"{name}: {len(numbers)}" + (f", such as {numbers[:10]}" if numbers else ""))
    return "\n".join(lines)


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=20_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    parser.add_argument("--ledger", type=Path, default=Path("build/soundness-text.jsonl"))
    parser.add_argument("--show", type=int, nargs="+", metavar="NUMBER", help="print notes, with their verdicts")
    options = parser.parse_args(arguments)
    for number in options.show or ():
        print(note(number).text, trial(number), sep="")
    if options.show:
        return 0
    records = run(range(options.first, options.first + options.claims), options.ledger)
    print(summary(records))
    return int(any(map(faults, records)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
