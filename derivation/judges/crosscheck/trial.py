"""A case at one point. Floats only nominate: a failure counts once precise numbers confirm it."""

from enum import IntEnum

from derivation.errors import LimitExceeded
from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import Atom, ground
from derivation.judges.crosscheck.cases import Case
from derivation.judges.crosscheck.drawing import Drawn, Unmet
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import Misfit
from derivation.judges.crosscheck.limits import Meter
from derivation.terms import Proposition
from numeric import floats, precise
from numeric.arrays import Imprecise, Tie, Undefined


class Inexact(ArithmeticError):
    """The sides differ, but an expectation in them was not taken exactly."""


OBSTACLES = (Misfit, Unmet, Undefined, Inexact, LimitExceeded)
"""Why a point may say nothing about a claim."""


@frozen
class Failure:
    """An atom of the conclusion that is false, in precise numbers, at a point that meets the facts."""

    case: Case
    drawn: Drawn
    atom: Atom


class Trust(IntEnum):
    """What floats may settle by themselves."""

    NOTHING = 0
    AGREEMENT = 1
    ALL = 2  # a plain failure too, which is then only a guide for a search


def failure_at(case: Case, drawn: Drawn, meter: Meter, trust: Trust = Trust.NOTHING) -> Failure | None:
    """None if the conclusion holds. Instances that do not exist are passed over, unless a relation has no others."""
    rough = environment_at(drawn.point, floats, meter)
    atoms = ground(case.conclusion, rough)
    if not atoms:
        raise Misfit
    if trust:
        if all(atom.seems_to_hold(rough) for atom in atoms):
            return None
        if trust is Trust.ALL and drawn.point.space.exact and all(x.height_bits() < 20 for x in case.literals):
            for atom in atoms:
                if atom.seems_to_fail(rough):
                    return Failure(case, drawn, atom)
    env = environment_at(drawn.point, precise, meter)
    false, existing, missing = [], set[Proposition](), dict[Proposition, Undefined]()
    for atom in atoms:
        try:
            if not atom.holds(env):
                false.append(atom)
            existing.add(atom.proposition)
        except Tie:
            raise
        except Undefined as absence:
            if isinstance(absence, Imprecise) and atom.seems_to_fail(rough):
                raise Tie from None
            missing[atom.proposition] = absence
    for relation, reason in missing.items():
        if relation not in existing:
            raise reason
    if false and not drawn.point.space.exact:
        raise Inexact
    return Failure(case, drawn, false[0]) if false else None
