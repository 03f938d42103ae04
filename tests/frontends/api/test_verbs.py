import subprocess
import sys
from dataclasses import replace
from functools import reduce

import pytest
import sympy
from sympy import Eq, Identity, MatrixSymbol, Q, Sum, Symbol, Trace, ZeroMatrix

import derivation
from derivation import DerivationError
from derivation import terms as t
from derivation.writing import calculus
from derivation.writing.handout import Chain

m, n, c = sympy.symbols("m n c", integer=True, positive=True)
A, B, X = MatrixSymbol("A", n, n), MatrixSymbol("B", n, c), MatrixSymbol("X", m, n)
x, y, w, lam = (MatrixSymbol(name, size, 1) for name, size in (("x", n), ("y", m), ("w", n), ("lambda", c)))
a, b, i, j = sympy.symbols("a b i j")
r = x - B * lam
ORTHONORMAL = Eq(B.T * B, Identity(c))


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, derivation; print(sorted({'sympy', 'numpy', 'flint'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_every_public_name_exists_and_no_other():
    assert all(callable(getattr(derivation, name)) for name in derivation.__all__)
    assert not hasattr(derivation, "disprove")


def test_the_best_coordinates():
    best = derivation.minimize(r.T * r, wrt=lam, assume=[ORTHONORMAL])
    assert best.solution == B.T * x
    assert best.solutions == {lam: B.T * x}
    assert best.verdict == "proved"
    assert r"\lambda" in best.latex()
    assert best._repr_markdown_() == best.markdown()
    assert derivation.prove(Eq(best.value, x.T * x - x.T * B * B.T * x, evaluate=False), assume=ORTHONORMAL)


def test_a_changed_objective_changes_the_solution():
    alpha = Symbol("alpha", positive=True)
    best = derivation.minimize(r.T * r + alpha * lam.T * lam, wrt=lam, assume=[ORTHONORMAL])
    assert derivation.prove(Eq(best.solution, B.T * x / (1 + alpha), evaluate=False), assume=ORTHONORMAL)


def test_several_unknowns_give_a_tuple():
    assert derivation.minimize((a - 1) ** 2 + (a - b) ** 2, wrt=[a, b]).solution == (1, 1)


def test_a_constraint():
    best = derivation.minimize(w.T * w, wrt=w, subject_to=Eq(X * w, y))
    assert best.solution == X.T * (X * X.T).I * y


def test_no_maximum_gives_no_solution():
    best = derivation.maximize(x.T * x, wrt=x)
    assert (best.outcome, best.solution) == ("none", None)


def test_latex_gives_sympy_too():
    best = derivation.minimize(r"\|y - X w\|^2", wrt="w", let=[X, y, w])
    assert best.solution == (X.T * X).I * X.T * y
    assert derivation.grad(r"x^T x", wrt="x", let=r"x \in R^n").result == 2 * MatrixSymbol("x", Symbol("n"), 1)


@pytest.mark.parametrize(
    ("function", "variable", "expected"),
    [
        (r.T * r, B, -2 * r * lam.T),
        (sympy.log(sympy.Determinant(A)), A, A.I.T),
        (Trace(A * A) + Trace(B * B.T * A), A, 2 * A.T + B * B.T),
        (Sum(x[i, 0] ** 2, (i, 0, n - 1)), x, 2 * x),
        (x.T * x, x[j, 0], 2 * x[j, 0]),
        (A * x, x, A),
        (a**3 * (x.T * x)[0, 0], a, 3 * a**2 * Trace(x * x.T)),
    ],
    ids=str,
)
def test_gradients(function, variable, expected):
    result = derivation.grad(function, wrt=variable).result
    assert getattr(result, "shape", ()) == getattr(expected, "shape", ())
    assert derivation.prove(Eq(result, expected, evaluate=False))


def test_a_result_that_the_judges_reject_is_not_given_out(monkeypatch):
    right = calculus.grad

    def slipping(*arguments):
        found = right(*arguments)
        *before, chain = found.pieces
        wrong = replace(chain.links[-1], term=t.Neg(found.result))
        return replace(found, result=wrong.term, pieces=(*before, Chain(chain.start, (wrong,))))

    monkeypatch.setattr(calculus, "grad", slipping)
    with pytest.raises(DerivationError, match="the judges reject"):
        _ = derivation.grad(x.T * x, wrt=x).result


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        (Eq(B.T * B * lam, lam), [ORTHONORMAL], "proved"),
        (Eq(B.T * B * lam, lam), [], "conditional"),
        (Eq(B * B.T, Identity(n)), [ORTHONORMAL, c < n], "refuted"),
        (Eq(A[i, j], A[j, i]), Q.symmetric(A), "proved"),
        (Q.ge(x.T * A * x, 0), Q.positive_definite(A), "proved"),
        (sympy.Implies(Eq(B.T * r, ZeroMatrix(c, 1)), Eq(lam, B.T * x)), ORTHONORMAL, "proved"),
        (Eq(sympy.Derivative(Trace(B.T * B), B), 2 * B, evaluate=False), ORTHONORMAL, "proved"),
        (Eq(B, 2 * B), [ORTHONORMAL, Eq(B, ZeroMatrix(n, c))], "unread"),
        (Eq(B.T * B * lam, lam), "B^T B = I", "proved"),
        (r"\|B \lambda\|^2 = \|\lambda\|^2 = \lambda^T \lambda", [ORTHONORMAL, Q.ge(lam.T * lam, 0)], "proved"),
        ("B B = B", ORTHONORMAL, "ill-shaped"),
    ],
    ids=str,
)
def test_verdicts(claim, assume, verdict):
    ruling = derivation.prove(claim, assume=assume)
    assert ruling.verdict == verdict
    assert bool(ruling) == (verdict == "proved")
    assert verdict in repr(ruling)
    assert verdict in ruling._repr_html_()


def test_a_symbols_own_assumption_is_used():
    positive = Symbol("a", positive=True)
    assert derivation.prove(Q.positive_definite(B.T * B + positive * Identity(c)))
    assert not derivation.prove(Q.positive_definite(B.T * B + a * Identity(c)))


def test_a_derivative_goes_through_a_definition():
    result = derivation.grad(lam.T * lam, wrt=x, let=Eq(lam, B.T * x)).result
    assert derivation.prove(Eq(result, 2 * B * B.T * x, evaluate=False))


def test_definitions_may_be_a_dictionary():
    assert derivation.prove(Eq(w.T * w, x.T * A.T * A * x), let={w: A * x})


def test_beside_latex_results_keep_the_users_names():
    data, theta = MatrixSymbol("data", m, n), MatrixSymbol("theta_old", n, 1)
    assert derivation.grad(y.T * data * theta, wrt=data, assume="n > 1").result == y * theta.T


def test_beside_latex_a_symbol_does_not_become_the_identity():
    with pytest.raises(DerivationError, match="rename it"):
        derivation.prove(Eq(MatrixSymbol("I", n, n) * x, x), assume="n > 1")


def test_check_reads_files_and_folders(tmp_path):
    (tmp_path / "right.md").write_text(r"$$(A B)^T = B^T A^T$$")
    (tmp_path / "wrong.tex").write_text(r"\[ (A + B)^T = A^T - B^T \]")
    assert [step.verdict for step in derivation.check(tmp_path / "right.md").steps] == ["proved"]
    report = derivation.check(tmp_path)
    assert (len(report.steps), len(report.findings)) == (2, 1)
    assert "wrong.tex" in repr(report)
    assert "<math" in report._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: derivation.prove(Eq(B.T * x, 0)), "ZeroMatrix"),
        (lambda: derivation.prove(A * x == x), "not lhs == rhs"),
        (lambda: derivation.prove(None), "NoneType"),
        (lambda: derivation.prove(Eq(A, A.T), let=Eq(A * A, A)), "put .* in `assume`"),
        (lambda: derivation.grad(x.T * x, wrt=[]), "at least one"),
        (lambda: derivation.grad(r.T * r, wrt=[x, lam]), "one variable"),
        (lambda: derivation.grad(A * A, wrt=A), "not a matrix"),
        (lambda: derivation.minimize(A * x, wrt=x), "must be a scalar"),
        (lambda: derivation.check("no such file.md"), "no such file.md"),
        (lambda: derivation.check("notes.md", layout="diagonal"), "unknown layout"),
        (lambda: derivation.grad(Symbol("$<b>") * a, wrt=a), "cannot be typeset"),
        (
            lambda: derivation.prove(Eq(reduce(lambda e, _: sympy.Transpose(e), range(400), A), A, evaluate=False)),
            "nested",
        ),
        (lambda: derivation.derive("astrology"), "astrology"),
    ],
)
def test_bad_input_gets_a_message(call, message):
    with pytest.raises(DerivationError, match=message):
        call()
