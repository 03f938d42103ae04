"""Facts that plainly cannot hold together at given sizes, so that no search is spent on them.

Notes state such facts in a proof by contradiction, or in cases that exclude each other. One that is missed here only
costs a search that finds nothing.
"""

from collections.abc import Sequence

from derivation.judges.crosscheck.atoms import Atom, names
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.limits import Meter
from derivation.judges.crosscheck.plans import keys_in
from derivation.judges.crosscheck.points import Key, Point
from derivation.judges.crosscheck.structure import plain_key, readings
from numeric import precise
from numeric.arrays import Array, Undefined

_ALLOWED = {
    # Where each relation lets its left side lie: below the right one, on it, or above it.
    "=": {0},
    "!=": {-1, 1},
    "<": {-1},
    "<=": {-1, 0},
    ">": {1},
    ">=": {0, 1},
    "prec": {-1},
    "preceq": {-1, 0},
    "succ": {1},
    "succeq": {0, 1},
}


def _have_opposite_signs(atoms: Sequence[Atom]) -> bool:
    """As a > b and a <= b have."""
    allowed: dict[object, set[int]] = {}
    for atom in atoms:
        for sign, lhs, rhs in readings(atom):
            sides = lhs, rhs, *atom.indices.items()
            allowed[sides] = allowed.get(sides, _ALLOWED[sign]) & _ALLOWED[sign]
    return not all(allowed.values())


def _fail_at_stated_values(atoms: Sequence[Atom], blank: Point, meter: Meter) -> bool:
    """As x = 0 and |x| = 1 do."""
    env, stated = environment_at(blank, precise, meter), dict[Key, Array]()
    for atom in atoms:
        for sign, lhs, rhs in readings(atom):
            if sign == "=" and not names(rhs) and (key := plain_key(lhs, atom.within(env))):
                stated[key] = atom.within(env)(rhs)
    if not stated:
        return False
    env = environment_at(blank.with_values(stated), precise, meter)
    try:
        return not all(atom.holds(env) for atom in atoms if stated.keys() >= set(keys_in(atom, blank, meter)))
    except Undefined:
        return True


def are_contradictory(atoms: Sequence[Atom], blank: Point, meter: Meter) -> bool:
    return len(atoms) > 1 and (_have_opposite_signs(atoms) or _fail_at_stated_values(atoms, blank, meter))
