"""What would make a wrong step right: a small counterexample, a missing assumption, a repair, or the difference."""

from derivation.rules.hints.advice import advise
from derivation.rules.hints.assumptions import Assumption, find_assumption
from derivation.rules.hints.edits import COMMONPLACE
from derivation.rules.hints.limits import A_FEW_SLIPS, ONE_SLIP, REPAIRS
from derivation.rules.hints.repairs import Change, Repair, repair
from derivation.rules.hints.spelling import transpose_mark

__all__ = [
    "A_FEW_SLIPS",
    "COMMONPLACE",
    "ONE_SLIP",
    "REPAIRS",
    "Assumption",
    "Change",
    "Repair",
    "advise",
    "find_assumption",
    "repair",
    "transpose_mark",
]
