"""`gradcheck`: a user's own function against the derived gradient, on random data."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np
import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.frontends.api.answers import Gradient
from derivation.frontends.api.derivations import grad
from derivation.frontends.api.inputs import Math, Several
from derivation.judges.crosscheck.samples import Sample, samples
from derivation.terms.typeset import require_choice
from derivation.writing.code import LIBRARIES, ArrayFunction
from derivation.writing.code.signature import Parameter
from derivation.writing.handout.scopes import closed

_TOLERANCE = {False: 1e-6, True: 1e-3}  # relative to the largest entry, by whether the answer is in single precision
_NUDGE = 1e-10  # a gradient that changes visibly over this distance is at a kink or a pole, where nothing is compared
_UNNAMED_LENGTH = 3  # of a family whose last index the formula does not show


@dataclass(frozen=True, repr=False)
class GradientCheck:
    """It is truthy if the function agreed in every case. If not, it holds the smallest case in which it did not."""

    cases: int  # how many were compared
    formula: str  # the derived gradient, in LaTeX
    sizes: Mapping[str, int] = field(default_factory=dict)
    arguments: Mapping[str, Any] | None = None
    expected: Any = None
    actual: Any = None
    error: Exception | None = None  # what the function raised, if it returned nothing

    def __bool__(self) -> bool:
        return self.arguments is None

    def __repr__(self) -> str:
        if self.arguments is None:
            return f"The function agrees with the gradient {self.formula} in {self.cases} cases."
        sizes = ", ".join(f"{name} = {size}" for name, size in self.sizes.items())
        lines = [f"{name} = {_pasted(given)}" for name, given in self.arguments.items()]
        got = f"raised {self.error!r}" if self.error else f"actual = {_pasted(self.actual)}"
        opening = (
            f"The function differs from the gradient {self.formula}. The smallest case{sizes and f' has {sizes}'}:"
        )
        return "\n    ".join([opening, *lines, f"expected = {_pasted(self.expected)}", got])


def gradcheck(
    function: Callable[..., Any],
    expression: Math | Gradient,
    wrt: Several = (),
    *,
    let: Several = (),
    assume: Several = (),
    library: str = "numpy",
    seed: int = 0,
) -> GradientCheck:
    """Compare a function with the gradient of `expression`, or with a result of `grad`, where the assumptions hold.

    Its parameters are named as in the gradient's printed code. With `library="torch"` it is given tensors.
    """
    require_choice("library", library, tuple(LIBRARIES))
    if not callable(function):
        raise DerivationError("gradcheck takes your function first, and then the expression and its variable")
    if isinstance(expression, Gradient) and (wrt or let or assume):
        raise DerivationError("a result of grad has its own variable, declarations and assumptions")
    gradient = (
        expression if isinstance(expression, Gradient) else grad(expression, wrt, let=let, assume=assume, seed=seed)
    )
    derived = gradient._function
    call, cases = _caller(function, derived, library), 0
    written = t.And(*(t.equal(term, term) for term in (gradient._posed.expression, gradient._term)))
    for sample in samples(closed(written, derived.over), gradient._posed.facts, seed=seed):
        arguments = _arguments(derived, sample)
        if (expected := _steady_value(derived, arguments)) is None:
            continue
        cases += 1
        actual, error = None, None
        try:
            actual = call(arguments)
        except Exception as raised:
            error = raised
        if error or not _agree(actual, expected):
            return GradientCheck(cases, gradient.result_latex, sample.sizes, arguments, expected, actual, error)
    if not cases:
        raise DerivationError("no values were found that meet the assumptions and at which the gradient exists")
    return GradientCheck(cases, gradient.result_latex)


def _caller(function: Callable[..., Any], derived: ArrayFunction, library: str) -> Callable[[Mapping[str, Any]], Any]:
    """Calls the function with copies of those arguments that it names."""
    offered, own = derived.signature.parameters, inspect.signature(function).parameters.values()
    named = [each for each in own if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    if strangers := [each.name for each in named if each.name not in offered and each.default is each.empty]:
        raise DerivationError(f"the formula has no {', '.join(strangers)}: name the parameters {', '.join(offered)}")
    kinds = {each.kind for each in own}
    by_place = [each.name for each in named if each.kind is each.POSITIONAL_ONLY and each.name in offered]
    by_name = [each.name for each in named if each.name in offered and each.name not in by_place]
    if inspect.Parameter.VAR_POSITIONAL in kinds and not named:
        by_place = list(offered)
    elif inspect.Parameter.VAR_KEYWORD in kinds:
        by_name = [name for name in offered if name not in by_place]
    convert = _torch().tensor if library == "torch" else lambda given: np.array(given)[()]

    def call(arguments: Mapping[str, Any]) -> Any:
        copies = {
            name: each if name in derived.integers else convert(np.array(each)) for name, each in arguments.items()
        }
        answer = function(*(copies[name] for name in by_place), **{name: copies[name] for name in by_name})
        return answer.detach().cpu().numpy() if hasattr(answer, "detach") else answer

    return call


def _torch() -> Any:
    try:
        return import_module("torch")
    except ImportError:
        raise DerivationError('library="torch" needs PyTorch, which is not installed') from None


def _arguments(derived: ArrayFunction, sample: Sample) -> dict[str, Any]:
    def array(parameter: Parameter) -> Any:
        symbol = derived.members.get(parameter.symbol, parameter.symbol)
        shape = [_UNNAMED_LENGTH if size is None else int(size.xreplace(sizes)) for size in parameter.axes]
        if not parameter.firsts:
            return sample[symbol].reshape(shape)[()]
        places = (np.add(place, parameter.firsts).tolist() for place in np.ndindex(*shape[: len(parameter.firsts)]))
        return np.reshape([sample[t.Var(symbol.name, *symbol.shape, place)] for place in places], shape)

    sizes = {sympy.Symbol(name): size for name, size in sample.sizes.items()}
    integers = {name: sizes[symbol] - (symbol in derived.indices) for name, symbol in derived.integers.items()}
    return {**{each.name: array(each) for each in derived.arrays}, **integers}


def _steady_value(derived: ArrayFunction, arguments: Mapping[str, Any]) -> Any:
    """The gradient, or None where it does not exist or where rounding could change it."""
    random = np.random.default_rng(0)
    nudges = {each.name: _NUDGE * random.standard_normal(np.shape(arguments[each.name])) for each in derived.arrays}
    try:
        with np.errstate(all="ignore"):
            here, *near = (
                derived(**{**arguments, **{name: arguments[name] + sign * nudge for name, nudge in nudges.items()}})
                for sign in (0, 1, -1)
            )
    except DerivationError:
        return None
    return here if np.isfinite(here).all() and all(_agree(each, here) for each in near) else None


def _agree(actual: Any, expected: Any) -> bool:
    """Axes of length one do not count, so a column agrees with a vector."""
    actual, expected = np.squeeze(np.asarray(actual)), np.squeeze(expected)
    if actual.dtype.kind not in "fiu" or actual.shape != expected.shape:
        return False
    tolerance = _TOLERANCE[actual.dtype == np.float32] * max(1.0, np.abs(expected).max(initial=0))
    return bool((np.abs(actual - expected) <= tolerance).all())


def _pasted(given: Any) -> str:
    if isinstance(given, np.ndarray) and given.ndim:
        return f"np.array({given.tolist()})"
    return repr(given.item() if isinstance(given, np.generic | np.ndarray) else given)
