"""The random claims notice a prover that has been broken on purpose, and the kernel notices a search that lies."""

import sys
from fractions import Fraction

import pytest
import sympy

from derivation import terms as t
from derivation.judges import judge, proof
from derivation.judges.proof import attempts
from derivation.judges.proof.kernel import derivatives, translation
from derivation.judges.proof.kernel.atoms import HOLE, Matrix
from derivation.judges.proof.kernel.certificates import replay
from derivation.judges.proof.kernel.errors import Rejected
from derivation.judges.proof.kernel.ledger import Instance, Summand
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.sequents import sequents, theory_of
from derivation.judges.proof.kernel.signs import NONZERO, POSITIVE
from derivation.judges.proof.kernel.theory import Equation
from derivation.judges.proof.search.recording import RecordingLedger
from tests.soundness import oracle
from tests.soundness.cases import case
from tests.soundness.generator import random_term

SMOOTH = {t.Add, t.Mul, t.Div, t.Transpose, t.Inverse, t.Trace, t.Det, t.Power, t.Hadamard, t.Sum, t.Softmax, t.Apply}


@pytest.fixture(autouse=True)
def _nothing_remembered():
    def forget():
        for name, module in list(sys.modules.items()):
            if name.startswith(("derivation.judges.proof", "derivation.judges")):
                for value in vars(module).values():
                    getattr(value, "cache_clear", tuple)()

    forget()
    yield
    forget()


def test_a_broken_kernel_rule_proves_a_false_claim_and_the_judges_disagree(monkeypatch):
    monkeypatch.setitem(translation.RULES, t.Neg, lambda reader, term: reader.poly(term.operand))
    mutants = (made.claim for made in map(case, range(1, 400, 2)) if made.origin[-1] == "sign")
    claim = next(claim for claim in mutants if proof.prove(claim))
    assert judge(claim, seed=0, audit=True).disagreement
    assert not judge(claim, seed=0).passed


def wrong_differentials(seeds):
    """The random terms whose differential, by the prover's table, is not the oracle's."""
    for seed in seeds:
        term = random_term(seed, operators=SMOOTH)
        for variable in [variable for variable in t.variables(term) if not variable.indices][:1]:
            direction = t.Var("direction", *variable.shape)
            goal = t.equal(t.Differential(term, variable, direction), proof.differential(term, {variable: direction}))
            if not all(holds for _, holds in oracle.points(t.Claim(goal), {}, seed, 2)):
                yield term


def test_the_derivative_rules_agree_with_the_oracle():
    assert list(wrong_differentials(range(150))) == []


@pytest.mark.parametrize(
    ("operator", "rule"),
    [
        (t.Inverse, lambda node, d, _: t.Mul(node, d(node.operand), node)),
        (t.Inverse, lambda node, d, _: t.Neg(t.Mul(node, node, d(node.operand)))),
        (t.Hadamard, lambda node, d, _: t.Hadamard(d(node.left), node.right)),
    ],
    ids=["a lost sign", "factors that commute", "half of the product rule"],
)
def test_a_broken_derivative_rule_is_noticed(monkeypatch, operator, rule):
    monkeypatch.setitem(derivatives.RULES, operator, rule)
    assert any(isinstance(part, operator) for part in t.subterms(next(wrong_differentials(range(1000)))))


a, b, zero = t.Var("a"), t.Var("b"), t.Constant(0)
WHOLE = ((), ((HOLE, (), 1),))


def an_equation_of_its_own(ledger, goal):
    (wanted,) = ledger.theory.parts(goal, ())
    ledger.combine([Instance(1, Equation(wanted, "forged"), (), WHOLE)])


def a_start_of_its_own(ledger, goal):
    (wanted,) = ledger.theory.parts(goal, ())
    ledger.combine([], Equation(wanted, "forged"))


def a_division_by_what_may_be_zero(ledger, goal):
    (wanted,), ((_, factors),) = ledger.theory.parts(goal, ()), ledger.theory.translator.poly(b)
    ledger.cancel(wanted, factors)


def squares_that_do_not_add_up(ledger, goal):
    poly = ledger.theory.translator.poly
    ledger.bound(poly(goal.lhs), (), poly(t.Constant(1)), [Summand((), (), poly(a))])


def a_lemma_without_its_premise(ledger, goal):
    ledger.cite("zero norm", a)


@pytest.mark.parametrize(
    ("forge", "sign", "complaint"),
    [
        (an_equation_of_its_own, "=", "not in the theory"),
        (a_start_of_its_own, "=", "not established"),
        (a_division_by_what_may_be_zero, "=", "may be zero"),
        (squares_that_do_not_add_up, ">=", "not established"),
        (a_lemma_without_its_premise, "=", "premise"),
    ],
)
def test_a_forged_certificate_is_rejected(monkeypatch, forge, sign, complaint):
    complaints = []

    def search(tactics, goal):
        with pytest.raises(Rejected, match=complaint) as rejection:
            forge(tactics.ledger, goal)
        complaints.append(rejection.value)

    monkeypatch.setattr(attempts, "search", search)
    assert proof.prove(t.Claim(t.Relation(sign, a, zero), (t.Fact(t.equal(t.Mul(a, b), zero)),))) is None
    assert complaints


def test_a_search_that_only_says_so_proves_nothing(monkeypatch):
    monkeypatch.setattr(attempts, "search", lambda tactics, goal: True)
    assert proof.prove(t.Claim(t.equal(a, b))) is None


n = sympy.Symbol("n")
A = t.Var("A", n, n)


def adding_the_goal(tactics, goal):
    (wanted,) = tactics.theory.parts(goal, ())
    tactics.theory.add_equation(wanted, "forged")


def a_step_from_a_forged_equation(tactics, goal):
    (wanted,) = tactics.theory.parts(goal, ())
    double = tactics.theory.add_equation({monomial: 2 * times for monomial, times in wanted.items()}, "forged")
    tactics.ledger.combine([Instance(Fraction(1, 2), double, (), WHOLE)])


def a_division_after_a_forged_sign(tactics, goal):
    tactics.space.learn(tactics.translator.poly(b), NONZERO, (), None)
    a_division_by_what_may_be_zero(tactics.ledger, goal)


def a_forged_sign(tactics, goal):
    tactics.space.learn(tactics.translator.poly(a), POSITIVE, (), None)


def a_forged_reading(tactics, goal):
    tactics.translator._settled[a] = Matrix({}, *tactics.translator.matrix(a)[1:])


def a_forged_size(tactics, goal):
    tactics.space.ranges.assume(((-1, -2), *tactics.translator.index(n))[::-1], None)


def a_theory_that_says_yes(tactics, goal):
    tactics.theory.support = lambda *_: []


@pytest.mark.parametrize(
    ("spoil", "goal"),
    [
        (adding_the_goal, t.equal(a, zero)),
        (a_step_from_a_forged_equation, t.equal(a, zero)),
        (a_division_after_a_forged_sign, t.equal(a, zero)),
        (a_forged_sign, t.Relation(">", a, zero)),
        (a_forged_reading, t.equal(a, zero)),
        (a_forged_size, t.Relation(">=", t.Constant(n), t.Constant(2))),
        (a_theory_that_says_yes, t.equal(a, zero)),
    ],
)
def test_a_search_that_spoils_its_theory_proves_nothing(monkeypatch, spoil, goal):
    fooled = []

    def search(tactics, read):
        spoil(tactics, read)
        fooled.append(tactics.theory.support(read) is not None)

    monkeypatch.setattr(attempts, "search", search)
    assert proof.prove(t.Claim(goal, (t.Fact(t.equal(t.Mul(a, b), zero)),))) is None
    assert any(fooled)


def test_an_atom_with_a_forged_symmetry_is_rejected():
    (sequent,) = sequents(t.Claim(t.equal(A, t.Transpose(A))))
    (spoilt, _), (fresh, read) = (theory_of(sequent, Meter(10_000), unroll=False) for _ in range(2))
    ledger, matrix = RecordingLedger(spoilt), spoilt.translator.matrix(A)
    body, axes = spoilt.space.marked(matrix), spoilt.translator.axes(A)
    spoilt.space.compound("inverse", (matrix[1:],), body, axes, [(1, 0)])
    with pytest.raises(Rejected, match="symmetry"):
        replay(ledger.certificate(), fresh, read.parts[0])
