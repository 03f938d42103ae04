"""Derivatives and extrema, computed from an objective, as steps for the judges to hear."""

from derivation.calculus.equations import Solution, solve
from derivation.calculus.extrema import maximize, minimize
from derivation.calculus.gradients import Gradient, grad, hessian
from derivation.calculus.problem import Eigenproblem, Extremum, Outcome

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
