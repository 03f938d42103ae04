"""The two judges against stock SymPy, on the same true identities. Neither is timed reading LaTeX."""

import json
import signal
import time

import sympy
from sympy.core.cache import clear_cache

from derivation import bridge, terms
from derivation.bridge.held import Held
from derivation.judge import judge
from derivation.reading import read_claim

PATIENCE = 5  # seconds; SymPy is charged no more than this for one identity


def speedups(path):
    """SymPy's time over ours, for each true identity that SymPy can express. Each is new to both."""
    signal.signal(signal.SIGALRM, give_up)
    ratios = []
    for case in map(json.loads, path.read_text().splitlines()):
        if case["truth"]:
            claim = read_claim(case["claim"], let=case["declare"] + case["define"], assume=case["assume"])
            if sides := in_sympy(claim.goal):
                ratios.append(seconds(simplify_difference, *sides) / seconds(hear, claim))
    return ratios


def in_sympy(goal):
    while isinstance(goal, terms.ForAll):
        goal = goal.body
    if not isinstance(goal, terms.Relation):
        return None
    sides = [bridge.to_sympy(side, bridge.vocabulary(), like=sympy.S.One) for side in (goal.lhs, goal.rhs)]
    return None if any(side.has(Held) for side in sides) else sides


def hear(claim):
    if not judge(claim, seed=0).verdict.is_pass:
        raise SystemExit(f"a true identity did not pass: {claim.goal}")


def simplify_difference(lhs, rhs):
    try:
        signal.alarm(PATIENCE)
        sympy.simplify(sympy.expand((lhs - rhs).doit()))
    except Exception:  # SymPy is charged for the time until it fails
        pass
    finally:
        signal.alarm(0)


def give_up(*_):
    raise TimeoutError


def seconds(action, *arguments):
    clear_cache()
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start
