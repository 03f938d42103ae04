"""The scalar functions, in one table: how each is spelled, what its value is, and its derivative.

A function either has a `formula` in other functions, which is written out as it is read, or is a function of `Apply`.
The `slope` of the second kind is what the kernel trusts. The numeric judge works out its own, in `numeric/`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import sympy

from derivation.terms.base import SCALAR, Term
from derivation.terms.nodes import Add, Apply, Constant, Div, Hadamard, Mul, Neg, Ones, Zeros, minus

_TWO, _PI = Constant(2), Constant(sympy.pi)


@dataclass(frozen=True)
class ScalarFunction:
    latex: str
    spellings: str = ""  # other words for it, in lower case
    formula: Callable[..., Term] | None = None
    slope: Callable[[Term, Term], Term] | None = None  # from the argument x and the value y
    arity: int = 1
    inverse: str = ""  # what a superscript -1 makes of it


def scalar_function(name: str, *arguments: Term) -> Term:
    """A function of SCALAR_FUNCTIONS, on each entry."""
    formula = SCALAR_FUNCTIONS[name].formula
    return formula(*arguments) if formula else Apply(name, *arguments)


_f = scalar_function


def _ones(like: Term) -> Term:
    return Constant(1) if like.shape == SCALAR else Ones(*like.shape)


def _times(left: Term, right: Term) -> Term:
    return Mul(left, right) if SCALAR in (left.shape, right.shape) else Hadamard(left, right)


def _square(x: Term) -> Term:
    return _times(x, x)


def _over(x: Term) -> Term:
    return Div(_ones(x), x)


def _one_plus(x: Term) -> Term:
    return Add(_ones(x), x)


def _one_minus(x: Term) -> Term:
    return minus(_ones(x), x)


def _right_angle_minus(x: Term) -> Term:
    return minus(Mul(Div(_PI, _TWO), _ones(x)), x)


def _factorial(x: Term) -> Term:
    return _f("gamma", Add(x, _ones(x)))


def _word(word: str) -> str:
    return rf"\operatorname{{{word}}}"


SCALAR_FUNCTIONS: dict[str, ScalarFunction] = {
    "exp": ScalarFunction(r"\exp", slope=lambda x, y: y),
    "log": ScalarFunction(r"\log", "ln", slope=lambda x, y: _over(x)),
    "sqrt": ScalarFunction(r"\sqrt", slope=lambda x, y: Div(_ones(x), Mul(_TWO, y))),
    "abs": ScalarFunction(_word("abs"), slope=lambda x, y: _f("sign", x)),
    "sign": ScalarFunction(_word("sign"), "sgn", slope=lambda x, y: Zeros(*x.shape)),
    "floor": ScalarFunction(_word("floor")),
    "ceil": ScalarFunction(_word("ceil"), formula=lambda x: Neg(_f("floor", Neg(x)))),
    "relu": ScalarFunction(_word("ReLU"), slope=lambda x, y: _f("sign", y)),
    "sigmoid": ScalarFunction(r"\sigma", "sigm expit", slope=lambda x, y: _times(y, _one_minus(y)), inverse="logit"),
    "logit": ScalarFunction(_word("logit"), formula=lambda x: _f("log", Div(x, _one_minus(x))), inverse="sigmoid"),
    "softplus": ScalarFunction(_word("softplus"), formula=lambda x: _f("log", _one_plus(_f("exp", x)))),
    # Circular functions
    "sin": ScalarFunction(r"\sin", slope=lambda x, y: _f("cos", x), inverse="arcsin"),
    "cos": ScalarFunction(r"\cos", slope=lambda x, y: Neg(_f("sin", x)), inverse="arccos"),
    "tan": ScalarFunction(r"\tan", "tg", lambda x: Div(_f("sin", x), _f("cos", x)), inverse="arctan"),
    "cot": ScalarFunction(r"\cot", "ctg cotan", lambda x: Div(_f("cos", x), _f("sin", x)), inverse="arccot"),
    "sec": ScalarFunction(r"\sec", formula=lambda x: _over(_f("cos", x)), inverse="arcsec"),
    "csc": ScalarFunction(r"\csc", "cosec", lambda x: _over(_f("sin", x)), inverse="arccsc"),
    "arcsin": ScalarFunction(r"\arcsin", "asin", slope=lambda x, y: _over(_f("sqrt", _one_minus(_square(x))))),
    "arccos": ScalarFunction(r"\arccos", "acos", lambda x: _right_angle_minus(_f("arcsin", x))),
    "arctan": ScalarFunction(r"\arctan", "atan arctg", slope=lambda x, y: _over(_one_plus(_square(x)))),
    "arccot": ScalarFunction(_word("arccot"), "acot", lambda x: _right_angle_minus(_f("arctan", x))),
    "arcsec": ScalarFunction(_word("arcsec"), "asec", lambda x: _f("arccos", _over(x))),
    "arccsc": ScalarFunction(_word("arccsc"), "acsc", lambda x: _f("arcsin", _over(x))),
    # Hyperbolic functions
    "sinh": ScalarFunction(r"\sinh", "", lambda x: Div(minus(_f("exp", x), _f("exp", Neg(x))), _TWO), inverse="arsinh"),
    "cosh": ScalarFunction(r"\cosh", "", lambda x: Div(Add(_f("exp", x), _f("exp", Neg(x))), _TWO), inverse="arcosh"),
    "tanh": ScalarFunction(r"\tanh", slope=lambda x, y: _one_minus(_square(y)), inverse="artanh"),
    "coth": ScalarFunction(r"\coth", formula=lambda x: _over(_f("tanh", x))),
    "sech": ScalarFunction(_word("sech"), formula=lambda x: _over(_f("cosh", x))),
    "csch": ScalarFunction(_word("csch"), "cosech", lambda x: _over(_f("sinh", x))),
    "arsinh": ScalarFunction(
        _word("arsinh"), "arcsinh asinh", lambda x: _f("log", Add(x, _f("sqrt", _one_plus(_square(x)))))
    ),
    "arcosh": ScalarFunction(
        _word("arcosh"), "arccosh acosh", lambda x: _f("log", Add(x, _f("sqrt", minus(_square(x), _ones(x)))))
    ),
    "artanh": ScalarFunction(
        _word("artanh"), "arctanh atanh", lambda x: Div(_f("log", Div(_one_plus(x), _one_minus(x))), _TWO)
    ),
    # The gamma function and the error function, with their kin
    "gamma": ScalarFunction(r"\Gamma", slope=lambda x, y: _times(y, _f("digamma", x))),
    "digamma": ScalarFunction(r"\psi", slope=lambda x, y: _f("trigamma", x)),
    "trigamma": ScalarFunction(_word("trigamma")),
    "lgamma": ScalarFunction(_word("lgamma"), "gammaln", lambda x: _f("log", _f("gamma", x))),
    "beta": ScalarFunction(
        r"\mathrm{B}", "", lambda a, b: Div(_times(_f("gamma", a), _f("gamma", b)), _f("gamma", Add(a, b))), arity=2
    ),
    "factorial": ScalarFunction(_word("factorial"), formula=_factorial),
    "binomial": ScalarFunction(
        r"\binom", "", lambda n, k: Div(_factorial(n), _times(_factorial(k), _factorial(minus(n, k)))), arity=2
    ),
    "erf": ScalarFunction(_word("erf"), slope=lambda x, y: Mul(Div(_TWO, _f("sqrt", _PI)), _f("exp", Neg(_square(x))))),
    "erfc": ScalarFunction(_word("erfc"), formula=lambda x: _one_minus(_f("erf", x))),
    "Phi": ScalarFunction(r"\Phi", formula=lambda x: Div(_one_plus(_f("erf", Div(x, _f("sqrt", _TWO)))), _TWO)),
}
