"""Put numbered claims before the judges, and count the wrong verdicts.

    python -m tests.soundness.run --claims 100000 --ledger build/soundness.jsonl
    python -m tests.soundness.run --show 4711

The ledger has a line for each claim, so a run that was stopped goes on where it was. Delete it to start afresh.
"""

import argparse
import hashlib
import json
import sys
import time
from collections import Counter
from pathlib import Path

from derivation.judges import judge, proof
from derivation.terms.typeset import latex
from tests.soundness.cases import case
from tests.soundness.shrinking import shrink

FAULTS = {
    "false claims proved by the prover alone": lambda r: not r["truth"] and r["prover"],
    "false claims proved or tested": lambda r: not r["truth"] and r["verdict"] in ("proved", "tested"),
    "true claims refuted": lambda r: r["truth"] and r["verdict"] == "refuted",
    "disagreements of the judges": lambda r: r["disagreement"],
    "crashes": lambda r: r["verdict"] == "crash" or "a judge failed" in r["reason"],
}


def put_to_judges(claim, truth, *, alone=True):
    """What the judges say. With `alone` the prover hears a false claim too, which a counterexample would spare it."""
    try:
        judgement = judge(claim, seed=0)
        found = proof.prove(claim) if alone and not truth else judgement.proof
    except Exception as error:
        return {"truth": truth, "verdict": "crash", "reason": repr(error), "prover": False, "disagreement": False}
    return {
        "truth": truth,
        "verdict": str(judgement.verdict),
        "reason": judgement.reason,
        "prover": found is not None,
        "disagreement": judgement.disagreement,
    }


def faults(record):
    return [name for name, applies in FAULTS.items() if applies(record)]


def _digest(claim):
    return hashlib.sha256(str(claim).encode()).hexdigest()[:12]


def trial(number, every=1):
    made = case(number)
    start = time.process_time()
    alone = not made.truth and number // 2 % every == 0
    record = {**put_to_judges(made.claim, made.truth, alone=alone), "alone": alone}
    seconds = round(time.process_time() - start, 4)
    return {"number": number, **record, "origin": made.origin, "digest": _digest(made.claim), "seconds": seconds}


def summary(records):
    distinct, seconds = len({record["digest"] for record in records}), sum(record["seconds"] for record in records)
    lines = [f"{len(records)} claims, {distinct} of them distinct, judged in {seconds:.0f} s"]
    for truth, label in ((True, "true"), (False, "false")):
        counts = Counter(record["verdict"] for record in records if record["truth"] is truth)
        shares = ", ".join(
            f"{count} {verdict} ({count / counts.total():.1%})" for verdict, count in counts.most_common()
        )
        lines.append(f"{counts.total()} {label}: {shares}")
    lines.append(f"false claims put to the prover alone: {sum(record['alone'] for record in records)}")
    for name, applies in FAULTS.items():
        numbers = [record["number"] for record in records if applies(record)]
        lines.append(f"{name}: {len(numbers)}" + (f", such as {numbers[:10]}" if numbers else ""))
    return "\n".join(lines)


def run(numbers, ledger, every=1):
    """The records of these claims, from the ledger where it has them."""
    ledger.parent.mkdir(parents=True, exist_ok=True)
    with ledger.open("a+", encoding="utf-8", buffering=1) as file:
        file.seek(0)
        done = {record["number"]: record for record in map(json.loads, file)}
        for number in numbers:
            if number not in done:
                done[number] = trial(number, every)
                file.write(json.dumps(done[number]) + "\n")
                for fault in faults(done[number]):
                    print(f"claim {number} is among the {fault}", flush=True)
    return [done[number] for number in numbers]


def show(number):
    made = case(number)
    if found := faults(put_to_judges(made.claim, made.truth)):
        made = shrink(made, lambda claim: faults(put_to_judges(claim, made.truth)) == found)
    print(f"claim {number}: {latex(made.claim.goal)}\n  {made.claim.goal}")
    for fact in made.claim.facts:
        print(f"  assuming {fact.proposition}")
    if point := made.counterexample:
        print(f"  false at {point.sizes}:", {key: str(value.tolist()) for key, value in point.values.items()})
    print(f"  {put_to_judges(made.claim, made.truth)}")


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    parser.add_argument(
        "--alone", type=int, default=49, metavar="N", help="the prover alone hears one false claim in N"
    )
    parser.add_argument("--ledger", type=Path, default=Path("build/soundness.jsonl"))
    parser.add_argument("--show", type=int, nargs="+", metavar="NUMBER", help="print claims, minimised if misjudged")
    options = parser.parse_args(arguments)
    if options.show:
        for number in options.show:
            show(number)
        return 0
    records = run(range(options.first, options.first + options.claims), options.ledger, options.alone)
    print(summary(records))
    return int(any(map(faults, records)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
