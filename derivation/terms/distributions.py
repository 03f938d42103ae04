"""The named distributions, in one table: parameters, support, density, mean and covariance, all as terms."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

import sympy

from derivation.terms.base import SCALAR, Node, Term
from derivation.terms.claims import Proposition, Relation, equal
from derivation.terms.functions import scalar_function
from derivation.terms.nodes import (
    Add,
    Apply,
    Constant,
    Det,
    Diag,
    Div,
    Inner,
    Inverse,
    Mul,
    Named,
    Neg,
    Ones,
    Power,
    Product,
    Trace,
    Transpose,
    Zeros,
    entry,
    minus,
)
from derivation.terms.traversal import free_symbols, fresh_index

_0, _1, _2, _HALF, _PI = map(Constant, (0, 1, 2, sympy.S.Half, sympy.pi))


class Parameter(Enum):
    """What a parameter may be."""

    NUMBER = auto()
    POSITIVE = auto()
    PROBABILITY = auto()
    COUNT = auto()
    CENTRE = auto()  # any value of the variable's shape
    SPREAD = auto()  # a positive definite matrix, with a row for each of the variable's
    WEIGHTS = auto()  # a positive column of the variable's shape
    PROBABILITIES = auto()  # the same, with a sum of 1

    def conditions(self, value: Term) -> tuple[Proposition, ...]:
        zero = Zeros(*value.shape)
        if self in (Parameter.NUMBER, Parameter.CENTRE) or isinstance(value, Constant):
            return ()
        positive = Relation("succ" if self is Parameter.SPREAD and value.shape != SCALAR else ">", value, zero)
        if self is Parameter.PROBABILITY:
            return positive, Relation("<", value, _1)
        return (positive, equal(_sum(value), _1)) if self is Parameter.PROBABILITIES else (positive,)


@dataclass(frozen=True)
class Support:
    """Of a scalar: the real or the whole numbers between two ends, of which None is infinite."""

    low: Term | None = None
    high: Term | None = None
    is_whole: bool = False


@dataclass(frozen=True)
class Law:
    """Each function takes the parameters, and `density` the point before them."""

    symbol: str
    parameters: tuple[Parameter, ...]
    density: Callable[..., Term]  # on the support
    mean: Callable[..., Term]
    covariance: Callable[..., Term] | None  # None for a law of matrices
    support: Callable[..., Support] | None = None  # None for a law that only vectors or matrices have
    needs: Callable[..., tuple[Proposition, ...]] = lambda *_: ()  # of the parameters together, and for two moments
    below: Callable[..., Term] | None = None  # the distribution function on the support, where it has a closed form

    def conditions(self, *values: Term) -> tuple[Proposition, ...]:
        own = (each for kind, value in zip(self.parameters, values, strict=True) for each in kind.conditions(value))
        return (*own, *self.needs(*values))

    def at(self, point: Term, *values: Term) -> Named:
        return Named(self.symbol, self.density(point, *values), (), (point, *values))


def _exp(x: Term) -> Term:
    return Apply("exp", x)


def _gamma(x: Term) -> Term:
    return Apply("gamma", x)


def _factorial(x: Term) -> Term:
    return _gamma(Add(x, _1))


def _sum(column: Term) -> Term:
    return Inner(Ones(*column.shape), column)


def _over_entries(factor: Callable[..., Term], *columns: Term) -> Term:
    k = fresh_index(sympy.Symbol("k"), frozenset().union(*map(free_symbols, columns)))
    return Product(factor(*(entry(column, k) for column in columns)), k, 1, columns[0].shape.rows)


def _distance(x: Term, centre: Term, spread: Term) -> Term:
    return Mul(Transpose(minus(x, centre)), Inverse(spread), minus(x, centre))


def _volume(scale: Term, spread: Term) -> Term:
    """The root of the determinant of `scale` times `spread`."""
    if spread.shape == SCALAR:
        return Apply("sqrt", Mul(scale, spread))
    return Apply("sqrt", Mul(Power(scale, Constant(spread.shape.rows)), Det(spread)))


def _normal(x: Term, mean: Term, covariance: Term) -> Term:
    kernel = _exp(Mul(Constant(-sympy.S.Half), _distance(x, mean, covariance)))
    return Div(kernel, _volume(Mul(_2, _PI), covariance))


def _student(x: Term, freedom: Term, centre: Term, spread: Term) -> Term:
    half = Mul(_HALF, Add(freedom, Constant(x.shape.rows)))
    kernel = Power(Add(_1, Div(_distance(x, centre, spread), freedom)), Neg(half))
    return Div(Mul(_gamma(half), kernel), Mul(_gamma(Mul(_HALF, freedom)), _volume(Mul(freedom, _PI), spread)))


def _wishart(x: Term, scale: Term, freedom: Term) -> Term:
    size = x.shape.rows
    j = fresh_index(sympy.Symbol("j"), free_symbols(x) | free_symbols(freedom))
    gammas = Product(_gamma(Mul(_HALF, Add(freedom, Constant(1 - j)))), j, 1, size)
    volume = Power(Mul(Power(_2, Constant(size)), Det(scale)), Mul(_HALF, freedom))
    power = Power(Det(x), Mul(_HALF, minus(freedom, Constant(size + 1))))
    kernel = Mul(power, _exp(Neg(Mul(_HALF, Trace(Mul(Inverse(scale), x))))))
    return Div(kernel, Mul(volume, Power(_PI, Constant(size * (size - 1) / 4)), gammas))


def _successes(k: Term, n: Term, p: Term) -> Term:
    return Mul(Power(p, k), Power(minus(_1, p), minus(n, k)))


def _how_many(first: Term, last: Term) -> Term:
    return Add(minus(last, first), _1)


def _one_hot_covariance(p: Term) -> Term:
    return minus(Diag(p), Mul(p, Transpose(p)))


def _gamma_density(x: Term, shape: Term, rate: Term) -> Term:
    return Div(Mul(Power(rate, shape), Power(x, minus(shape, _1)), _exp(Neg(Mul(rate, x)))), _gamma(shape))


def _beta(x: Term, a: Term, b: Term) -> Term:
    kernel = Mul(Power(x, minus(a, _1)), Power(minus(_1, x), minus(b, _1)))
    return Div(Mul(_gamma(Add(a, b)), kernel), Mul(_gamma(a), _gamma(b)))


def _dirichlet(x: Term, weights: Term) -> Term:
    kernel = _over_entries(lambda own, weight: Div(Power(own, minus(weight, _1)), _gamma(weight)), x, weights)
    return Mul(_gamma(_sum(weights)), kernel)


_P = Parameter
LAWS = {
    "normal": Law(
        r"\mathcal{N}",
        (_P.CENTRE, _P.SPREAD),
        _normal,
        lambda m, s: m,
        lambda m, s: s,
        lambda *_: Support(),
        below=lambda x, m, s: scalar_function("Phi", Div(minus(x, m), Apply("sqrt", s))),
    ),
    "bernoulli": Law(
        r"\operatorname{Bernoulli}",
        (_P.PROBABILITY,),
        lambda x, p: _successes(x, _1, p),
        lambda p: p,
        lambda p: Mul(p, minus(_1, p)),
        lambda p: Support(_0, _1, is_whole=True),
    ),
    "binomial": Law(
        r"\operatorname{Binomial}",
        (_P.COUNT, _P.PROBABILITY),
        lambda k, n, p: Mul(Div(_factorial(n), Mul(_factorial(k), _factorial(minus(n, k)))), _successes(k, n, p)),
        lambda n, p: Mul(n, p),
        lambda n, p: Mul(n, p, minus(_1, p)),
        lambda n, p: Support(_0, n, is_whole=True),
    ),
    "categorical": Law(
        r"\operatorname{Categorical}",
        (_P.PROBABILITIES,),
        lambda x, p: _over_entries(Power, p, x),
        lambda p: p,
        _one_hot_covariance,
    ),
    "multinomial": Law(
        r"\operatorname{Multinomial}",
        (_P.COUNT, _P.PROBABILITIES),
        lambda x, n, p: Mul(_factorial(n), _over_entries(lambda k, own: Div(Power(own, k), _factorial(k)), x, p)),
        lambda n, p: Mul(n, p),
        lambda n, p: Mul(n, _one_hot_covariance(p)),
    ),
    "poisson": Law(
        r"\operatorname{Poisson}",
        (_P.POSITIVE,),
        lambda k, rate: Div(Mul(Power(rate, k), _exp(Neg(rate))), _factorial(k)),
        lambda rate: rate,
        lambda rate: rate,
        lambda rate: Support(_0, is_whole=True),
    ),
    "geometric": Law(
        r"\operatorname{Geometric}",
        (_P.PROBABILITY,),
        lambda k, p: _successes(_1, k, p),
        lambda p: Div(_1, p),
        lambda p: Div(minus(_1, p), Power(p, _2)),
        lambda p: Support(_1, is_whole=True),
    ),
    "failures": Law(
        r"\operatorname{Geometric}_0",
        (_P.PROBABILITY,),
        lambda k, p: Mul(p, Power(minus(_1, p), k)),
        lambda p: Div(minus(_1, p), p),
        lambda p: Div(minus(_1, p), Power(p, _2)),
        lambda p: Support(_0, is_whole=True),
    ),
    "equally-likely": Law(
        r"\operatorname{DiscreteUniform}",
        (_P.NUMBER, _P.NUMBER),
        lambda k, a, b: Div(_1, _how_many(a, b)),
        lambda a, b: Div(Add(a, b), _2),
        lambda a, b: Div(minus(Power(_how_many(a, b), _2), _1), Constant(12)),
        lambda a, b: Support(a, b, is_whole=True),
    ),
    "uniform": Law(
        r"\operatorname{Uniform}",
        (_P.NUMBER, _P.NUMBER),
        lambda x, a, b: Div(_1, minus(b, a)),
        lambda a, b: Div(Add(a, b), _2),
        lambda a, b: Div(Power(minus(b, a), _2), Constant(12)),
        Support,
        lambda a, b: (Relation("<", a, b),),
        below=lambda x, a, b: Div(minus(x, a), minus(b, a)),
    ),
    "exponential": Law(
        r"\operatorname{Exponential}",
        (_P.POSITIVE,),
        lambda x, rate: Mul(rate, _exp(Neg(Mul(rate, x)))),
        lambda rate: Div(_1, rate),
        lambda rate: Div(_1, Power(rate, _2)),
        lambda rate: Support(_0),
        below=lambda x, rate: minus(_1, _exp(Neg(Mul(rate, x)))),
    ),
    "laplace": Law(
        r"\operatorname{Laplace}",
        (_P.NUMBER, _P.POSITIVE),
        lambda x, m, b: Div(_exp(Neg(Div(Apply("abs", minus(x, m)), b))), Mul(_2, b)),
        lambda m, b: m,
        lambda m, b: Mul(_2, Power(b, _2)),
        lambda *_: Support(),
    ),
    "gamma": Law(
        r"\operatorname{Gamma}",
        (_P.POSITIVE, _P.POSITIVE),
        _gamma_density,
        Div,
        lambda shape, rate: Div(shape, Power(rate, _2)),
        lambda *_: Support(_0),
    ),
    "chi-squared": Law(
        r"\chi^2",
        (_P.POSITIVE,),
        lambda x, k: _gamma_density(x, Mul(_HALF, k), _HALF),
        lambda k: k,
        lambda k: Mul(_2, k),
        lambda k: Support(_0),
    ),
    "beta": Law(
        r"\operatorname{Beta}",
        (_P.POSITIVE, _P.POSITIVE),
        _beta,
        lambda a, b: Div(a, Add(a, b)),
        lambda a, b: Div(Mul(a, b), Mul(Power(Add(a, b), _2), Add(a, b, _1))),
        lambda *_: Support(_0, _1),
    ),
    "dirichlet": Law(
        r"\operatorname{Dirichlet}",
        (_P.WEIGHTS,),
        _dirichlet,
        lambda weights: Div(weights, _sum(weights)),
        lambda weights: Div(_one_hot_covariance(Div(weights, _sum(weights))), Add(_sum(weights), _1)),
    ),
    "student": Law(
        r"\operatorname{Student}",
        (_P.POSITIVE, _P.CENTRE, _P.SPREAD),
        _student,
        lambda freedom, centre, spread: centre,
        lambda freedom, centre, spread: Mul(Div(freedom, minus(freedom, _2)), spread),
        lambda *_: Support(),
        lambda freedom, *_: (Relation(">", freedom, _2),),
    ),
    "wishart": Law(
        r"\mathcal{W}", (_P.SPREAD, _P.POSITIVE), _wishart, lambda scale, freedom: Mul(freedom, scale), None
    ),
}
_BY_SYMBOL = {law.symbol: law for law in LAWS.values()}


@lru_cache(maxsize=4096)
def law_of(term: Node) -> Law | None:
    """The law whose density this term is. Its arguments are then the point and the parameters."""
    if not (isinstance(term, Named) and (law := _BY_SYMBOL.get(term.name))):
        return None
    return law if len(term.arguments) == len(law.parameters) + 1 and law.at(*term.arguments) == term else None
