"""The normal form and the derivative rules, against the numeric judge, on random terms."""

from collections import defaultdict
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivation import terms as t
from derivation.judges.crosscheck import screen
from derivation.judges.proof import Unsupported, differential
from derivation.judges.proof.kernel.derivatives import RULES
from derivation.judges.proof.kernel.errors import Exhausted
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents, theory_of
from derivation.judges.proof.search.readback import Readback
from tests.soundness.generator import random_term

RANDOM = (t.Expectation, t.Covariance)
a, s, A = t.Var("a"), t.Var("s"), t.Var("A", 2, 2)
NEVER_DRAWN = [
    t.MatrixExp(t.Mul(a, A)),
    t.MatrixExp(t.Mul(a, a, A)),
    t.integral(t.Mul(a, a, s), s, t.Constant(0), t.Constant(1)),
    t.integral(t.Apply("sin", t.Mul(a, s)), s, t.Neg(a), t.Mul(a, a)),
    t.integral(t.Mul(A, A, s), s, t.Constant(0), t.Constant(1)),
]
"""Terms that have a derivative rule, of kinds that the generator does not make."""


def normal_form(term, unroll):
    (sequent,) = sequents(t.Claim(t.equal(term, term)))
    with suppress(Unsupported, Exhausted):
        theory, read = theory_of(sequent, Meter(20_000), unroll=unroll)
        return Readback(theory.space).term(theory.translator.matrix(read.parts[0].lhs))
    return None


def normal_form_agrees(seed, unroll):
    term = random_term(seed)
    written = normal_form(term, unroll)
    return None if written is None else screen(t.Claim(t.equal(term, written)), seed=0)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.booleans())
def test_a_term_equals_its_normal_form(seed, unroll):
    assert normal_form_agrees(seed, unroll) is not False


def test_most_random_terms_are_compared():
    assert sum(normal_form_agrees(seed, False) is True for seed in range(40)) >= 20


def differential_agrees(term):
    variable = next((own for own in t.variables(term) if not own.indices), None)
    if variable is None:
        return None
    direction = t.Var("h", *variable.shape)
    try:
        change = differential(term, {variable: direction})
    except Unsupported:
        return None
    return screen(t.Claim(t.equal(t.Differential(term, variable, direction), change)), seed=0)


@pytest.fixture(scope="module")
def examples():
    """The terms of NEVER_DRAWN, and subterms of random terms without a running index, by their operator."""
    found = defaultdict(dict)
    for term in NEVER_DRAWN:
        found[type(term)][term] = None
    for term in (random_term(seed, depth=2) for seed in range(1000)):
        for own in t.subterms(term):
            if t.free_symbols(own) <= t.free_symbols(term):
                found[type(own)][own] = None
    return found


OPERATORS = [own for own in RULES if hasattr(t, own.__name__) and own not in (t.Opaque, *RANDOM)]


@pytest.mark.parametrize("operator", OPERATORS, ids=lambda operator: operator.__name__)
def test_each_derivative_rule_agrees_with_dual_numbers(operator, examples):
    verdicts = [differential_agrees(term) for term in list(examples[operator])[:20]]
    assert False not in verdicts
    assert True in verdicts
