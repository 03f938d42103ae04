"""Whole derivations, each computed from its objective when it is asked for. Listing them loads no mathematics."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from derivation.errors import DerivationError

if TYPE_CHECKING:
    from derivation.terms.typeset import Notation
    from derivation.writing.handout import Handout

COURSES = MappingProxyType(
    {
        "pca": "principal component analysis, from projections to the algorithm",
        "least-squares": "the normal equations and the hat matrix",
        "ridge": "ridge regression and its dual form",
        "gaussian-mle": "the maximum-likelihood mean and covariance of a Gaussian",
        "lda": "Fisher's linear discriminant",
        "softmax-regression": "the gradient and the Hessian of the cross-entropy",
        "backprop": "backpropagation through two layers",
        "kalman": "the prediction step, the Kalman gain and both forms of the covariance",
        "logistic-regression": "the gradient, the Hessian and Newton's method",
        "svm": "the dual of the support vector machine, with a hard and a soft margin",
        "gaussian-mixture": "EM: the lower bound, the E step and the M step",
        "bayesian-regression": "the posterior of the weights, and the variance of a prediction",
        "probabilistic-pca": "the maximum-likelihood loadings and noise, and the posterior of a code",
        "attention": "why the scores are scaled, and the backward pass",
        "diffusion": "the forward process: many steps at once, and one step back",
    }
)
"""Each is the module of that name, whose `write` returns a Lecture."""

_ILLUSTRATED = ("pca",)


def derive(
    name: str,
    *,
    notation: Notation | None = None,
    language: str = "en",
    detail: str = "full",
    seed: int = 0,
    figures: str | Path | None = None,
) -> Handout:
    """With `figures`, the pictures are drawn into that folder and the text shows them."""
    if name not in COURSES:
        raise DerivationError(f"there is no course named {name!r}: choose from {', '.join(COURSES)}")
    if figures is not None and name not in _ILLUSTRATED:
        raise DerivationError(f"{name} has no figures; {', '.join(_ILLUSTRATED)} has")
    course = import_module(f"{__name__}.{name.replace('-', '_')}")
    lecture = course.write() if figures is None else course.write(Path(figures), language)
    style = {"notation": notation} if notation else {}
    handout: Handout = lecture.handout(**style, language=language, detail=detail, seed=seed)
    return handout
