"""Derivatives and extrema, computed from an objective, as steps for the judges to hear."""

from derivation.writing.calculus.equations import Solution, solve
from derivation.writing.calculus.extrema import maximize, minimize
from derivation.writing.calculus.gradients import Gradient, grad, hessian
from derivation.writing.calculus.problem import Eigenproblem, Extremum, Outcome

__all__ = [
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
