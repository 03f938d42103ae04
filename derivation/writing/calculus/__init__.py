"""Derivatives and extrema, computed from an objective, as steps for the judges to hear."""

from derivation.writing.calculus.endings import FAILED_STEP
from derivation.writing.calculus.equations import Solution, solve
from derivation.writing.calculus.extrema import maximize, minimize
from derivation.writing.calculus.gradients import Gradient, grad, hessian
from derivation.writing.calculus.problem import Dual, Eigenproblem, Extremum, Outcome

__all__ = [
    "FAILED_STEP",
    "Dual",
    "Eigenproblem",
    "Extremum",
    "Gradient",
    "Outcome",
    "Solution",
    "grad",
    "hessian",
    "maximize",
    "minimize",
    "solve",
]
