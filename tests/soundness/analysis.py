"""Numbered claims of scalar analysis and complex algebra whose truth is known, written as LaTeX.

    python -m tests.soundness.analysis --claims 2000

An even number gives a true claim: its right side is what a random left side was built from, or is confirmed by mpmath.
The next odd number gives the same claim with a right side that differs from that one at typical points.
"""

import argparse
import random
import sys
import time

import mpmath
import sympy
from sympy import Rational, atan, cos, erf, exp, log, oo, sin, sqrt

from derivation.meaning import read_claim
from tests.soundness.run import faults, put_to_judges, summary

x, a, b = sympy.symbols("x a b", real=True)
k = sympy.Symbol("k", integer=True, nonnegative=True)
POSITIVE = ("a > 0",)


def tex(expression):
    return sympy.latex(expression, inv_trig_style="full", ln_notation=True)


def number(rng):
    return rng.choice((1, 2, 3, -1, -2, Rational(1, 2), Rational(-1, 3)))


def smooth(rng):
    """A function of x that is smooth on the whole line, and may hold a."""

    def factor():
        u = number(rng) * rng.choice((x, x, a * x, x + a))
        return rng.choice((u, u**2, u**3, exp(u), sin(u), cos(u), atan(u), log(1 + u**2), sqrt(1 + u**2), erf(u)))

    return rng.choice((lambda: factor(), lambda: factor() + factor(), lambda: x * factor()))()


def finite_integral(rng):
    primitive, (low, high) = smooth(rng), rng.choice(((0, 1), (-1, 2), (0, b), (b, 1), (2, 0)))
    integral = rf"\int_{{{tex(low)}}}^{{{tex(high)}}} \left({tex(primitive.diff(x))}\right) dx"
    return integral, primitive.subs(x, high) - primitive.subs(x, low), ()


def infinite_integral(rng):
    power, low = rng.randrange(3), rng.choice((0, 1))
    primitive = number(rng) * rng.choice(
        (x**power * exp(-a * x), x**power * exp(-a * x**2), 1 / (x + a) ** (power + 1))
    )
    return rf"\int_{low}^\infty \left({tex(primitive.diff(x))}\right) dx", -primitive.subs(x, low), POSITIVE


def kinked_integral(rng):
    """The formula that holds where the kink lies inside the range, which the assumption says."""
    scale = number(rng)
    body, value = rng.choice(((r"|x - a|", a**2 - a + Rational(1, 2)), (r"\max(x, a)", (1 + a**2) / 2)))
    return rf"\int_0^1 ({tex(scale)}) {body} \, dx", scale * value, ("0 < a < 1",)


def differentiated_integral(rng):
    primitive, high = smooth(rng), rng.choice((1, a, a**2))
    integral = rf"\frac{{d}}{{da}} \int_0^{{{tex(high)}}} \left({tex(primitive.diff(x))}\right) dx"
    return integral, (primitive.subs(x, high) - primitive.subs(x, 0)).diff(a), ()


def limit(rng):
    function, point = smooth(rng), rng.choice((0, 0, 1, b))
    quotient = rf"\frac{{{tex(function - function.subs(x, point))}}}{{{tex(x - point)}}}"
    return rf"\lim_{{x \to {tex(point)}}} {quotient}", function.diff(x).subs(x, point), ()


def series(rng):
    low, scale = rng.randrange(3), number(rng)
    term, first, total, facts = rng.choice(
        (
            (r"a^k", a**k, 1 / (1 - a), ("0 < a < 1",)),
            (r"k a^k", k * a**k, a / (1 - a) ** 2, ("0 < a < 1",)),
            (r"\frac{a^k}{k!}", a**k / sympy.factorial(k), exp(a), ()),
            (r"\frac{1}{(k + 1)(k + 2)}", 1 / ((k + 1) * (k + 2)), 1, ()),
            (r"\frac{(-1)^k}{2 k + 1}", (-1) ** k / (2 * k + 1), sympy.pi / 4, ()),
        )
    )
    value = total - sum(first.subs(k, index) for index in range(low))
    at = {a: Rational(1, 3)}
    member = sympy.lambdify(k, first.subs(at), "mpmath")
    with mpmath.workdps(30):
        summed = mpmath.nsum(lambda index: member(mpmath.mpf(int(index))), [low, mpmath.inf])
    assert abs(float(summed) - float(sympy.sympify(value).subs(at))) < 1e-12
    return rf"\sum_{{k={low}}}^\infty ({tex(scale)}) {term}", scale * value, facts


def expansion(rng):
    function, order = smooth(rng), rng.randrange(2, 5)
    polynomial = sum(function.diff(x, n).subs(x, 0) * x**n / sympy.factorial(n) for n in range(order))
    return tex(function), polynomial, (), rf" + O(x^{order})"


def gamma(rng):
    shift = rng.randrange(1, 4)
    return rf"\frac{{\Gamma(a + {shift})}}{{\Gamma(a)}}", sympy.expand(sympy.rf(a, shift)), POSITIVE


def complex_number(rng):
    z, w = a + number(rng) * sympy.I * b, number(rng) + sympy.I * a
    text, value = rng.choice(
        (
            (r"\left|({z}) ({w})\right|^2", z * w * sympy.conjugate(z * w)),
            (r"\operatorname{{Re}}\left(\frac{{{z}}}{{{w}}}\right)", sympy.re(z / w)),
            (r"\operatorname{{Im}}\left(({z})^3\right)", sympy.im(z**3)),
            (r"\operatorname{{Re}}\left(e^{{{z}}} \overline{{{w}}}\right)", sympy.re(exp(z) * sympy.conjugate(w))),
        )
    )
    return text.format(z=tex(z), w=tex(w)), sympy.expand(value), (r"a \ne 0",)


KINDS = (
    finite_integral,
    infinite_integral,
    kinked_integral,
    differentiated_integral,
    limit,
    series,
    expansion,
    gamma,
    complex_number,
)


def written(number_):
    """The claim and its assumptions."""
    rng, kind = random.Random(number_ // 2), KINDS[number_ // 2 % len(KINDS)]
    left, right, facts, *rest = kind(rng)
    if number_ % 2:
        slips = (Rational(1, 7), Rational(1, 10**9), x if kind is expansion else a, right if right != 0 else 1)
        right = right + rng.choice(slips)
    assert not sympy.sympify(right).has(oo, sympy.nan)
    return f"{left} = {tex(right)}{''.join(rest)}", facts


def trial(number_):
    text, facts = written(number_)
    start, truth = time.process_time(), number_ % 2 == 0
    claim = read_claim(text, let=[r"a, b \in \mathbb{R}"], assume=facts)
    record = {**put_to_judges(claim, truth), "alone": not truth}
    return {"number": number_, **record, "digest": text, "seconds": time.process_time() - start}


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    options = parser.parse_args(arguments)
    records = [trial(number_) for number_ in range(options.first, options.first + options.claims)]
    for record in records:
        if faults(record) or record["verdict"] == "unread":
            print(f"claim {record['number']} is {record['verdict']}: {record['digest']}\n  {record['reason']}")
    print(summary(records))
    return int(any(map(faults, records)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
