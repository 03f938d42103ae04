"""The verbs of the command line, for Python. Mathematics may be a SymPy expression or a string of LaTeX."""

from derivation.frontends.api.answers import Derived, Extremum, Gradient
from derivation.frontends.api.checks import Checked, Ruling, check, prove
from derivation.frontends.api.derivations import grad, maximize, minimize
from derivation.frontends.api.gradient_check import GradientCheck, gradcheck

__all__ = [
    "Checked",
    "Derived",
    "Extremum",
    "Gradient",
    "GradientCheck",
    "Ruling",
    "check",
    "grad",
    "gradcheck",
    "maximize",
    "minimize",
    "prove",
]
