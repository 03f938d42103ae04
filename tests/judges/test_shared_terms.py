"""Definitions that each use the last one twice make a term of 2^k leaves. Nothing may walk it as a tree."""

import pytest
import sympy

from derivation import terms as t
from derivation.judges import judge
from derivation.results import Step, Verdict
from derivation.rules.hints import advise, repair
from derivation.syntax.latex import parse

n = sympy.Symbol("n")
W, x = t.Var("W", n, n), t.Var("x", n)


def layers(count):
    found = [x]
    for k in range(count):
        found.append(t.Named(f"h_{{{k + 1}}}", t.Add(found[-1], t.Mul(W, found[-1]))))
    return found


@pytest.mark.parametrize("count", [40, 200])
def test_a_right_step_passes_and_a_wrong_one_gets_its_hints(count):
    *_, before, last = layers(count)
    right = judge(t.Claim(t.equal(last, t.Mul(t.Add(t.Identity(n), W), before))), seed=0)
    assert right.passed
    assert not right.proof or right.proof.explain()
    wrong = t.Claim(t.equal(last, t.Mul(W, before)))
    assert advise(Step("", "=", "", Verdict.REFUTED, ""), wrong, judge(wrong, seed=0), seed=0).witness
    assert repair(parse("u = W v")[0].sides, "u = W v", lambda *sides: [wrong], seed=0) is None


def test_reductions_and_derivatives_end():
    length = t.Inner(layers(40)[-1], x)
    assert not judge(t.Claim(t.UpToConstant(length, t.Inner(x, x), (x,))), seed=0).passed
    assert not judge(t.Claim(t.equal(t.Optimum("argmin", length, (x,), ()), t.Ones(n, 1))), seed=0).passed
    wrong = t.Claim(t.equal(t.Derivative(length, x), x))
    assert advise(Step("", "=", "", Verdict.REFUTED, ""), wrong, judge(wrong, seed=0), seed=0).witness
