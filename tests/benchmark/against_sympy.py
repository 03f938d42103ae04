"""The two judges against stock SymPy, on the same true identities. Neither is timed reading LaTeX.

Each side runs each identity twice, with the caches of both emptied first, and its faster run counts. So nothing is
answered from memory, and no import that happens once is charged to an identity.
"""

import json
import signal
import sys
import time
from collections import namedtuple

import sympy
from sympy.core.cache import clear_cache

from derivation import terms
from derivation.judges import judge
from derivation.meaning import read_claim
from derivation.terms import bridge
from derivation.terms.bridge.held import Held

PATIENCE = 5  # seconds; an identity that takes SymPy longer counts as not settled
RUNS = 2

Race = namedtuple("Race", "ours theirs")  # seconds


def races(path):
    """One for each true identity that SymPy can express and settles."""
    signal.signal(signal.SIGALRM, give_up)
    for case in map(json.loads, path.read_text().splitlines()):
        if case["truth"]:
            claim = read_claim(case["claim"], let=case["declare"] + case["define"], assume=case["assume"])
            if sides := in_sympy(claim.goal):
                theirs, is_settled = timed(simplifies_to_zero, *sides)
                if not is_settled:
                    continue
                ours, judgement = timed(judge, claim, seed=0)
                if not judgement.verdict.is_pass:
                    raise SystemExit(f"a true identity did not pass: {case['claim']}")
                yield Race(ours, theirs)


def in_sympy(goal):
    while isinstance(goal, terms.ForAll):
        goal = goal.body
    if not isinstance(goal, terms.Relation):
        return None
    sides = [bridge.to_sympy(side, bridge.vocabulary(), like=sympy.S.One) for side in (goal.lhs, goal.rhs)]
    return None if any(side.has(Held) for side in sides) else sides


def simplifies_to_zero(lhs, rhs):
    try:
        signal.alarm(PATIENCE)
        difference = sympy.simplify(sympy.expand((lhs - rhs).doit()))
        return difference == 0 or bool(getattr(difference, "is_ZeroMatrix", False))
    except Exception:  # a failure of SymPy settles nothing
        return False
    finally:
        signal.alarm(0)


def give_up(*_):
    raise TimeoutError


def timed(action, *arguments, **options):
    runs = []
    for _ in range(RUNS):
        forget()
        start = time.process_time()
        result = action(*arguments, **options)
        runs.append((time.process_time() - start, result))
    return min(runs, key=lambda run: run[0])


def forget():
    clear_cache()
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in ("derivation", "numeric"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
