"""Letters that everyone knows: I, pi, e, the Kronecker delta and unit vectors."""

import sympy

from derivation import terms as t
from derivation.meaning import customs, operations
from derivation.meaning.choices import NATURAL, PLAUSIBLE, STRAINED, UNLIKELY
from derivation.meaning.context import Draft, Reader, constant, scalar
from derivation.meaning.entries import Indices, column
from derivation.meaning.faults import Unreadable
from derivation.meaning.kinds import declared
from derivation.meaning.names import EULER_AND_PI, UNIT, Name
from derivation.meaning.sizes import Unknown
from derivation.syntax.prose.cues import Quality, Topic
from derivation.terms import ONE

_LETTERS = frozenset(("I", "pi", "e", "delta"))
_OTHER_MEANINGS = {"pi": Topic.OTHER_PI, "e": Topic.OTHER_E}
_REALS = Name("R", "blackboard")
_ARRAYS = frozenset(("array", "measured", "applied", "stationary"))


def well_known(reader: Reader, name: Name, indices: Indices) -> Draft | None:
    """I, pi, e, the Kronecker delta and unit vectors, unless the notes give these letters another meaning."""
    scope = reader.scope
    qualities = scope.traits.get(name, {})
    if name == _REALS and not scope.is_bound(name):
        raise Unreadable("a relation between sets is not judged")
    if name.letter not in _LETTERS and not qualities:
        return None
    if Quality.ONES in qualities:
        is_a_matrix = Quality.MATRIX in qualities or getattr(scope.declarations.get(name), "cols", UNIT) != UNIT
        ones = operations.filled(reader, t.Ones, Unknown(), Unknown() if is_a_matrix else ONE)
        return declared(reader, name, indices, ones)
    if Quality.IDENTITY in qualities and name.letter != "I" and not name.sup and not indices:
        said = qualities[Quality.IDENTITY].place
        if name.letter in customs.IDENTITY or not scope.is_stale(said):
            reader.remark(f"{name.latex} is read as the identity{said}")
            return operations.identity(reader, Unknown())
        reader.doubt(f"{name.latex} may still be the identity{said}", symbol=name.latex)
    if name.accents or name.sub or name.sup or (scope.is_bound(name) and name.letter not in ("I", "e")):
        return None
    if name.letter == "I" and len(indices) == 2 and not scope.is_bound(name):
        return scalar(lambda: t.Delta(*indices))
    if scope.may_be_identity(name) and not indices:
        loose = {"ones": PLAUSIBLE, "other": STRAINED} if "reused" in scope.survey.uses[name] else {"ones": UNLIKELY}
        answer = reader.ask("I", None, {"identity": NATURAL}, loose)
        if answer != "identity":
            return operations.filled(reader, t.Ones, Unknown(), ONE) if answer == "ones" else None
        reader.weaken_under(Topic.OTHER_I, "I is the identity")
        return operations.identity(reader, Unknown(proper=False))
    if name in EULER_AND_PI and not scope.is_bound(name) and scope.survey.uses[name].isdisjoint(_ARRAYS):
        is_pi = name.letter == "pi" and name._replace(arity=1) not in reader.progress.present
        is_pi &= "probability" not in scope.survey.uses[name]
        usual = is_pi or "exponential" in scope.survey.uses[name]
        options = {"number": NATURAL if usual else PLAUSIBLE, "variable": STRAINED if usual else NATURAL}
        is_described = any(each.quality and name in scope.names_in(each) for each in scope.assumptions)
        if (usual or not (is_described or qualities)) and reader.ask("constant", name, options) == "number":
            reader.weaken_under(_OTHER_MEANINGS[name.letter], f"{name.latex} is the well-known number")
            return constant(sympy.pi) if name.letter == "pi" else operations.apply("exp", constant(ONE))
    if (
        name == Name("delta", arity=2)
        and reader.ask("delta", name, {"Kronecker": NATURAL}, {"variable": STRAINED}) == "Kronecker"
    ):
        reader.weaken_under(Topic.OTHER_DELTA, "δ is Kronecker's")
        return scalar(lambda: t.Delta(*indices))
    if (
        name.plain == Name("e", arity=1)
        and not scope.is_bound(name)
        and not scope.is_bound(name.whole)
        and _is_a_unit_vector(reader, name)
    ):
        reader.remark(f"{name.latex} with an index is read as a unit vector")
        reader.weaken_under(Topic.OTHER_BASIS, f"{name.latex} with an index is a unit vector")
        reader.doubt(f"{name.latex} may not be a unit vector")
        return column(reader, operations.identity(reader, Unknown()), indices[0])
    return None


def _is_a_unit_vector(reader: Reader, name: Name) -> bool:
    """In a step from e_k to e_{k+1} that has no matrix, it is more likely an error."""
    is_sequence = not name.is_bold and any(map(reader.scope.survey.shifts, reader.progress.sides))
    is_sequence = is_sequence and not any(each.is_capital for each in reader.progress.written)
    costs = {"variable": NATURAL, "unit": STRAINED} if is_sequence else {"unit": NATURAL, "variable": PLAUSIBLE}
    return reader.ask("unit vector", (name, is_sequence), costs) == "unit"
