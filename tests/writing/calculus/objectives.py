"""Objectives as a user types them, each with the result that a textbook gives."""

from dataclasses import dataclass

from derivation.meaning import read_problem
from derivation.writing import calculus


@dataclass(frozen=True)
class Objective:
    verb: str
    expression: str
    wrt: str
    expected: str = ""  # the derivative, the solutions, or the matrices of the eigenproblem
    given: str = ""  # declarations and definitions
    assume: str = ""
    subject_to: str = ""
    outcome: str = "global"
    needs: int = 0  # how many more assumptions it takes
    wanted: str | None = None  # of the eigenvalues

    def textbook(self):
        """The expected terms, read with the shapes of the problem."""
        return self.problem(self.expected).unknowns[len(self.wrt.split("; ")) :]

    def problem(self, more=""):
        lists = (f"{self.wrt}; {more}", self.given, self.assume, self.subject_to)
        wrt, let, assume, subject_to = ([part for part in text.split("; ") if part] for text in lists)
        return read_problem(self.expression, wrt=wrt, let=let, assume=assume, subject_to=subject_to)

    def derive(self):
        problem, verb = self.problem(), getattr(calculus, self.verb)
        if self.verb in ("grad", "hessian"):
            return verb(problem.expression, problem.unknowns[0], problem.facts)
        return verb(problem.expression, problem.unknowns, problem.facts, problem.constraints)


def real(**shapes):
    """real(X="m n", w="n", alpha="") declares a matrix, a vector and a scalar."""
    names = {name: "\\" * (len(name.split("_")[0]) > 1) + name for name in shapes}
    sizes = {name: r" \times ".join(shape.split()) for name, shape in shapes.items()}
    return "; ".join(
        rf"{names[name]} \in \mathbb{{R}}" + (f"^{{{size}}}" if size else "") for name, size in sizes.items()
    )


def matrix(rows):
    return r"\begin{bmatrix} " + rows.replace("; ", r"\\").replace(" ", " & ") + r" \end{bmatrix}"


DATA = real(X="m n", y="m", w="n")
BASIS = real(B="n c", x="n", z="c")
EXAMPLES = real(B="n c", x_k="n", z_k="c")
LABELLED = real(x_i="n", y_i="", w="n")
NETWORK = real(x="n", y="c", U="d n", V="c d", b="d") + r"; a = U x + b; h = \tanh(a); o = V h"
GAUSSIAN = r"-\frac{m}{2} \log\det(\Sigma) - \frac{1}{2} \sum_{k=1}^m (x_k - \mu)^T \Sigma^{-1} (x_k - \mu)"
RECONSTRUCTION = r"\frac{1}{m} \sum_{k=1}^m \|x_k - B z_k\|^2"
LOGISTIC = r"\sum_{i=1}^m \log(1 + \exp(-y_i w^T x_i))"
CROSS_ENTROPY = r"-\sum_{i=1}^m (y_i \log \sigma(w^T x_i) + (1 - y_i) \log(1 - \sigma(w^T x_i)))"
SOFTMAX = r"-y^T \log(\operatorname{softmax}(z))"
SOFTMAX_JACOBIAN = (
    r"\operatorname{diag}(\operatorname{softmax}(z)) - \operatorname{softmax}(z) \operatorname{softmax}(z)^T"
)
SLOPE = r"\frac{m \sum_i x_i y_i - (\sum_i x_i) (\sum_i y_i)}{m \sum_i x_i^2 - (\sum_i x_i)^2}".replace(
    "sum_i", "sum_{i=1}^m"
)
MEAN = r"\frac{1}{m} \sum_{k=1}^m x_k"

O = Objective
DERIVATIVES = {
    "least squares": O("grad", r"\|y - X w\|^2", "w", "2 X^T (X w - y)", DATA),
    "least squares, twice": O("hessian", r"\|y - X w\|^2", "w", "2 X^T X", DATA),
    "ridge": O("grad", r"\|X w - y\|^2 + \lambda \|w\|^2", "w", r"2 X^T (X w - y) + 2 \lambda w", DATA),
    "a quadratic form": O("grad", r"x^T A x", "x", "(A + A^T) x", real(A="n n", x="n")),
    "a symmetric form": O("grad", r"x^T A x", "x", "2 A x", real(A="n n", x="n"), "A = A^T"),
    "a code": O("grad", r"\|x - B z\|^2", "z", "2 (z - B^T x)", BASIS, "B^T B = I"),
    "a basis": O("grad", r"\|x - B z\|^2", "B", "2 (B z - x) z^T", BASIS, "B^T B = I"),
    "a constraint holds only at the point": O("grad", r"\operatorname{tr}(B^T B)", "B", "2 B", BASIS, "B^T B = I"),
    "an entry": O("grad", r"\|x - B z\|^2", "z_i", "2 (z_i - B_{:,i}^T x)", BASIS, "B^T B = I"),
    "a member": O("grad", RECONSTRUCTION, "z_k", r"\frac{2}{m} (z_k - B^T x_k)", EXAMPLES, "B^T B = I"),
    "a sum over examples": O("grad", RECONSTRUCTION, "B", r"-\frac{2}{m} \sum_{k=1}^m (x_k - B z_k) z_k^T", EXAMPLES),
    "through a family": O(
        "grad",
        r"\frac{1}{m} \sum_{k=1}^m \|x_k - u_k\|^2",
        "B",
        r"-\frac{2}{m} \sum_{k=1}^m (x_k - u_k) z_k^T",
        EXAMPLES + "; u_k = B z_k",
    ),
    "by a name": O("grad", r"\|y - o\|^2", "h", "2 V^T (o - y)", NETWORK),
    "the last layer": O("grad", r"\frac{1}{2} \|o - y\|^2", "V", "(o - y) h^T", NETWORK),
    "the first layer": O(
        "grad", r"\frac{1}{2} \|o - y\|^2", "U", r"((V^T (o - y)) \odot (\mathbf{1} - h \odot h)) x^T", NETWORK
    ),
    "a Jacobian": O(
        "grad",
        r"\tanh(A x)",
        "x",
        r"\operatorname{diag}(\mathbf{1} - \tanh(A x) \odot \tanh(A x)) A",
        real(A="m n", x="n"),
    ),
    "the Jacobian of softmax": O("grad", r"\operatorname{softmax}(z)", "z", SOFTMAX_JACOBIAN, real(z="c")),
    "softmax": O("grad", SOFTMAX, "z", r"\operatorname{softmax}(z) - y", real(z="c", y="c"), r"\mathbf{1}^T y = 1"),
    "softmax, twice": O("hessian", SOFTMAX, "z", SOFTMAX_JACOBIAN, real(z="c", y="c"), r"\mathbf{1}^T y = 1"),
    "softmax regression": O(
        "grad",
        r"-y^T \log(p)",
        "W",
        "(p - y) x^T",
        real(W="c n", x="n", y="c") + r"; z = W x; p = \operatorname{softmax}(z)",
        r"\mathbf{1}^T y = 1",
    ),
    "logistic": O("grad", LOGISTIC, "w", r"-\sum_{i=1}^m \frac{y_i}{1 + \exp(y_i w^T x_i)} x_i", LABELLED),
    "cross-entropy": O("grad", CROSS_ENTROPY, "w", r"\sum_{i=1}^m (\sigma(w^T x_i) - y_i) x_i", LABELLED),
    "cross-entropy, twice": O(
        "hessian", CROSS_ENTROPY, "w", r"\sum_{i=1}^m \sigma(w^T x_i) (1 - \sigma(w^T x_i)) x_i x_i^T", LABELLED
    ),
    "log-sum-exp": O(
        "grad",
        r"\log(\mathbf{1}^T \exp(A x))",
        "x",
        r"\frac{A^T \exp(A x)}{\mathbf{1}^T \exp(A x)}",
        real(A="m n", x="n"),
    ),
    "entries": O("grad", r"\log \sum_{i=1}^n \exp(x_i)", "x", r"\frac{\exp(x)}{\sum_{i=1}^n \exp(x_i)}", real(x="n")),
    "rows": O("grad", r"\sum_{i=1}^m \exp(X_{i,:} w)", "w", r"X^T \exp(X w)", DATA),
    "entries, twice": O(
        "hessian", r"\sum_{i=1}^n x_i \log(x_i)", "x", r"\operatorname{diag}(\mathbf{1} \oslash x)", real(x="n")
    ),
    "a log-determinant": O("grad", r"\log\det(X)", "X", "(X^{-1})^T", real(X="n n")),
    "an inverse": O("grad", r"a^T X^{-1} b", "X", "-(X^{-1})^T a b^T (X^{-1})^T", real(X="n n", a="n", b="n")),
    "a trace": O("grad", r"\operatorname{tr}(A X B X^T)", "X", "A X B + A^T X B^T", real(X="m n", A="m m", B="n n")),
    "a norm": O("grad", r"\|x - a\|", "x", r"\frac{x - a}{\|x - a\|}", real(x="n", a="n")),
    "a quotient": O(
        "grad",
        r"\frac{x^T A x}{x^T x}",
        "x",
        r"\frac{2 A x}{x^T x} - \frac{2 x^T A x}{(x^T x)^2} x",
        real(A="n n", x="n"),
        "A = A^T",
    ),
    "a mask": O(
        "grad",
        r"\|M \odot (A - U V^T)\|_F^2",
        "U",
        r"2 (M \odot M \odot (U V^T - A)) V",
        real(M="m n", A="m n", U="m k", V="n k"),
    ),
    "a scalar": O("grad", r"(A + t B)^{-1}", "t", "-(A + t B)^{-1} B (A + t B)^{-1}", real(A="n n", B="n n", t="")),
    "terms that cancel": O("grad", r"2 (y^T X w - y^T X w)", "w", "0 w", DATA),
    "a constant": O("grad", r"y^T y", "w", "0 w", DATA),
}
EXTREMA = {
    "least squares": O("minimize", r"\|y - X w\|^2", "w", "(X^T X)^{-1} X^T y", DATA, needs=1),
    "ridge": O(
        "minimize", r"\|y - X w\|^2 + \lambda \|w\|^2", "w", r"(X^T X + \lambda I)^{-1} X^T y", DATA, r"\lambda > 0"
    ),
    "ridge, unsigned": O(
        "minimize",
        r"\frac{1}{m} \|y - X w\|^2 + \lambda \|w\|^2",
        "w",
        r"(X^T X + m \lambda I)^{-1} X^T y",
        DATA,
        needs=1,
    ),
    "weighted": O("minimize", r"(y - X w)^T W (y - X w)", "w", "(X^T W X)^{-1} X^T W y", DATA, r"W \succ 0", needs=1),
    "weighted by a vector": O(
        "minimize",
        r"(y - X w)^T \operatorname{diag}(a) (y - X w)",
        "w",
        r"(X^T \operatorname{diag}(a) X)^{-1} X^T \operatorname{diag}(a) y",
        DATA + "; " + real(a="m"),
        needs=2,
    ),
    "weighted examples": O(
        "minimize",
        r"\sum_{i=1}^m a_i (y_i - w^T x_i)^2",
        "w",
        r"(\sum_{i=1}^m a_i x_i x_i^T)^{-1} \sum_{i=1}^m a_i y_i x_i",
        LABELLED + "; " + real(a_i=""),
        "a_i > 0",
        needs=1,
    ),
    "generalised ridge": O(
        "minimize",
        r"\|y - X w\|^2 + \|G (w - v)\|^2",
        "w",
        "(X^T X + G^T G)^{-1} (X^T y + G^T G v)",
        DATA + "; " + real(G="k n"),
        needs=1,
    ),
    "a Gaussian prior": O(
        "minimize",
        r"(y - X w)^T R^{-1} (y - X w) + w^T P^{-1} w",
        "w",
        "(X^T R^{-1} X + P^{-1})^{-1} X^T R^{-1} y",
        DATA,
        r"R \succ 0; P \succ 0",
    ),
    "kernel ridge": O(
        "minimize",
        r"\|y - K a\|^2 + \lambda a^T K a",
        "a",
        r"(K + \lambda I)^{-1} y",
        real(K="m m", a="m"),
        r"K \succ 0; \lambda > 0",
    ),
    "an intercept": O(
        "minimize",
        r"\|y - X w - b \mathbf{1}\|^2",
        "w; b",
        r"(X^T X)^{-1} X^T y; \frac{1}{m} \mathbf{1}^T y",
        DATA + "; " + real(b=""),
        r"X^T \mathbf{1} = 0",
        needs=1,
    ),
    "many outputs": O(
        "minimize",
        r"\|Y - X W\|_F^2 + \lambda \|W\|_F^2",
        "W",
        r"(X^T X + \lambda I)^{-1} X^T Y",
        real(X="m n", W="n c"),
        r"\lambda > 0",
    ),
    "a factor": O(
        "minimize",
        r"\|A - U V^T\|_F^2 + \lambda \|U\|_F^2",
        "U",
        r"A V (V^T V + \lambda I)^{-1}",
        real(A="m n", U="m k"),
        r"\lambda > 0",
    ),
    "the other factor": O("minimize", r"\|A - U V^T\|_F^2", "V", "A^T U (U^T U)^{-1}", real(A="m n", U="m k"), needs=1),
    "two-sided": O(
        "minimize",
        r"\|C - A X B\|_F^2",
        "X",
        "(A^T A)^{-1} A^T C B^T (B B^T)^{-1}",
        real(A="m n", X="n k", B="k p"),
        needs=2,
    ),
    "a projection": O("minimize", r"\|x - B z\|^2", "z", "B^T x", BASIS, "B^T B = I"),
    "a shrunk code": O(
        "minimize",
        r"\|x - B z\|^2 + \alpha \|z\|^2",
        "z",
        r"\frac{1}{1 + \alpha} B^T x",
        BASIS,
        r"B^T B = I; \alpha > 0",
    ),
    "codes": O("minimize", RECONSTRUCTION, "z_k", "B^T x_k", EXAMPLES, "B^T B = I"),
    "a dictionary": O(
        "minimize", RECONSTRUCTION, "B", r"(\sum_{k=1}^m x_k z_k^T) (\sum_{k=1}^m z_k z_k^T)^{-1}", EXAMPLES, needs=1
    ),
    "the mean": O("minimize", r"\sum_{k=1}^m \|x_k - \mu\|^2", r"\mu", MEAN, real(x_k="n", mu="n")),
    "a line search": O(
        "minimize",
        r"\frac{1}{2} (x - t g)^T A (x - t g) - b^T (x - t g)",
        "t",
        r"\frac{g^T A x - g^T b}{g^T A g}",
        real(A="n n", x="n", g="n", t=""),
        r"A \succ 0",
        needs=1,
    ),
    "a quadratic": O(
        "minimize", r"\frac{1}{2} x^T A x - b^T x", "x", "A^{-1} b", real(A="n n", x="n"), "A = A^T", needs=1
    ),
    "any quadratic": O("minimize", r"x^T A x - b^T x", "x", "(A + A^T)^{-1} b", real(A="n n", x="n"), needs=1),
    "the Kalman gain": O(
        "minimize",
        r"\operatorname{tr}((I - K H) P (I - K H)^T + K R K^T)",
        "K",
        "P H^T (H P H^T + R)^{-1}",
        real(K="n m", H="m n"),
        r"P \succ 0; R \succ 0",
    ),
    "mean and variance": O(
        "maximize",
        r"\mu^T w - \frac{\gamma}{2} w^T \Sigma w",
        "w",
        r"\frac{1}{\gamma} \Sigma^{-1} \mu",
        real(w="n", mu="n", gamma=""),
        r"\Sigma \succ 0; \gamma > 0",
    ),
    "a Gaussian": O(
        "maximize",
        GAUSSIAN,
        r"\mu; \Sigma",
        rf"{MEAN}; \frac{{1}}{{m}} \sum_{{l=1}}^m (x_l - {MEAN}) (x_l - {MEAN})^T",
        real(x_k="n", mu="n", Sigma="n n"),
        r"\Sigma \succ 0",
        outcome="local",
        needs=1,
    ),
    "a precision": O(
        "maximize", r"\log\det(P) - \operatorname{tr}(S P)", "P", "S^{-1}", real(P="n n"), r"S \succ 0; P \succ 0"
    ),
    "a noise variance": O(
        "maximize",
        r"-\frac{m}{2} \log(v) - \frac{1}{2 v} \|y - X w\|^2",
        "w; v",
        r"(X^T X)^{-1} X^T y; \frac{1}{m} \|y - X (X^T X)^{-1} X^T y\|^2",
        DATA + "; " + real(v=""),
        "v > 0",
        outcome="local",
        needs=2,
    ),
    "a deviation": O(
        "maximize",
        r"-m \log(s) - \frac{q}{2 s^2}",
        "s",
        r"\sqrt{\frac{q}{m}}",
        real(s="", q="", m=""),
        "s > 0; q > 0; m > 0",
        outcome="local",
    ),
    "Bernoulli": O(
        "maximize", r"a \log(p) + b \log(1 - p)", "p", r"\frac{a}{a + b}", real(a="", b="", p=""), "a > 0; b > 0"
    ),
    "Poisson": O("maximize", r"a t - b \exp(t)", "t", r"\log(\frac{a}{b})", real(a="", b="", t=""), "a > 0; b > 0"),
    "minimum norm": O("minimize", r"\|x\|^2", "x", "A^T (A A^T)^{-1} b", real(A="m n", x="n"), "", "A x = b", needs=1),
    "onto a plane": O(
        "minimize",
        r"\|x - p\|^2",
        "x",
        r"p + \frac{b - a^T p}{a^T a} a",
        real(a="n", x="n", b=""),
        "",
        "a^T x = b",
        needs=1,
    ),
    "a portfolio": O(
        "minimize",
        r"w^T \Sigma w",
        "w",
        r"\frac{\Sigma^{-1} \mathbf{1}}{\mathbf{1}^T \Sigma^{-1} \mathbf{1}}",
        real(w="n"),
        r"\Sigma \succ 0",
        r"\mathbf{1}^T w = 1",
    ),
    "constrained least squares": O(
        "minimize",
        r"\|y - X w\|^2",
        "w",
        "(X^T X)^{-1} (X^T y + C^T (C (X^T X)^{-1} C^T)^{-1} (d - C (X^T X)^{-1} X^T y))",
        DATA + "; " + real(C="k n"),
        "",
        "C w = d",
        needs=2,
    ),
    "a direction": O("maximize", r"a^T x", "x", r"\frac{a}{\|a\|}", real(a="n", x="n"), "", "x^T x = 1", needs=1),
    "multinomial": O(
        "maximize",
        r"c^T \log(p)",
        "p",
        r"\frac{c}{\mathbf{1}^T c}",
        real(c="n", p="n"),
        "c > 0",
        r"\mathbf{1}^T p = 1",
    ),
    "Procrustes": O(
        "minimize",
        r"\|A - Q B\|_F^2",
        "Q",
        "A B^T (B A^T A B^T)^{-1/2}",
        real(Q="n n", B="n m"),
        "",
        "Q^T Q = I",
        needs=1,
    ),
    "a component": O(
        "maximize", r"b^T S b", "b", "S", real(b="n"), "S = S^T", "b^T b = 1", "eigenproblem", wanted="largest"
    ),
    "total least squares": O(
        "minimize", r"\|X w\|^2", "w", "X^T X", DATA, "", r"\|w\| = 1", "eigenproblem", wanted="smallest"
    ),
    "components": O(
        "maximize",
        r"\operatorname{tr}(B^T S B)",
        "B",
        "S",
        BASIS,
        "S = S^T",
        "B^T B = I",
        "eigenproblem",
        wanted="largest",
    ),
    "codes and basis": O(
        "minimize",
        RECONSTRUCTION,
        "z_k; B",
        r"\frac{1}{m} \sum_{k=1}^m x_k x_k^T",
        EXAMPLES,
        "",
        "B^T B = I",
        "eigenproblem",
        wanted="largest",
    ),
    "an embedding": O(
        "minimize",
        r"\operatorname{tr}(Y^T A Y)",
        "Y",
        "A; D",
        real(Y="n c"),
        r"A = A^T; D \succ 0",
        "Y^T D Y = I",
        "eigenproblem",
        wanted="smallest",
    ),
    "a Rayleigh quotient": O(
        "maximize",
        r"\frac{w^T A w}{w^T M w}",
        "w",
        "A; M",
        real(w="n"),
        r"A = A^T; M \succ 0",
        outcome="eigenproblem",
        wanted="largest",
    ),
    "Fisher": O(
        "maximize",
        r"\frac{(w^T d)^2}{w^T S w}",
        "w",
        "d d^T; S",
        real(w="n", d="n"),
        r"S \succ 0",
        outcome="eigenproblem",
        wanted="largest",
    ),
    "canonical correlation": O(
        "maximize",
        r"a^T C b",
        "a; b",
        "C Q^{-1} C^T; P",
        real(a="n", b="m", C="n m"),
        r"P \succ 0; Q \succ 0",
        "a^T P a = 1; b^T Q b = 1",
        "eigenproblem",
        needs=1,
        wanted="largest",
    ),
    "mean squared error": O(
        "minimize",
        r"\mathbb{E}[(y - w^T x)^2]",
        "w",
        r"(\mathbb{E}[x x^T])^{-1} \mathbb{E}[y x]",
        real(x="n", w="n", y=""),
        r"x \sim \mathcal{N}(0, S); y \sim \mathcal{N}(0, 1)",
        needs=1,
    ),
    "logistic": O("minimize", LOGISTIC, "w", "", LABELLED, outcome="no closed form"),
    "lasso": O("minimize", r"\|y - X w\|^2 + \lambda \|w\|_1", "w", "", DATA, outcome="no closed form", needs=1),
    "Sylvester": O(
        "minimize", r"\|A X - C\|_F^2 + \|X B\|_F^2", "X", "", real(A="m n", X="n k", B="k p"), outcome="no closed form"
    ),
    "linear": O("minimize", r"a^T x", "x", "", real(a="n", x="n"), outcome="none"),
    "the wrong way": O("maximize", r"\|y - X w\|^2", "w", "", DATA, outcome="none"),
    "a cubic": O("maximize", r"x^3 - 3 a x", "x", r"-\sqrt{a}", real(x="", a=""), "a > 0", outcome="local"),
    "a line": O(
        "minimize",
        r"\sum_{i=1}^m (y_i - a x_i - b)^2",
        "a; b",
        f"{SLOPE}; \\frac{{1}}{{m}} (\\sum_{{l=1}}^m y_l - {SLOPE} \\sum_{{l=1}}^m x_l)",
        real(a="", b="", x_i="", y_i=""),
        needs=1,
    ),
    "a variance": O(
        "maximize",
        r"-\frac{m}{2} \log(2 \pi s^2) - \frac{1}{2 s^2} \sum_{k=1}^m x_k^2",
        "s^2",
        r"\frac{1}{m} \sum_{k=1}^m x_k^2",
        real(s="", x_k=""),
        outcome="local",
        needs=1,
    ),
    "mixture weights": O(
        "maximize",
        r"\sum_{k=1}^c N_k \log(p_k)",
        "p_k",
        r"\frac{N_k}{\sum_{j=1}^c N_j}",
        real(p_k="", N_k=""),
        "N_k > 0",
        r"\sum_{k=1}^c p_k = 1",
    ),
    "a correlation": O(
        "maximize",
        r"\frac{a^T C b}{\sqrt{a^T P a \, b^T Q b}}",
        "a; b",
        "C Q^{-1} C^T; P",
        real(a="n", b="m", C="n m"),
        r"P \succ 0; Q \succ 0",
        outcome="eigenproblem",
        needs=1,
        wanted="largest",
    ),
    "the nearest symmetric matrix": O(
        "minimize", r"\|X - A\|_F^2", "X", r"\frac{1}{2} (A + A^T)", real(X="n n"), "", "X = X^T"
    ),
    "a secant": O(
        "minimize", r"\|X\|_F^2", "X", r"\frac{1}{s^T s} y s^T", real(X="m n", s="n"), "", "X s = y", needs=1
    ),
    "numbers": O("minimize", rf"\|{matrix('1 0; 1 1; 1 2')} x - {matrix('1; 2; 3')}\|^2", "x", matrix("1; 1")),
    "singular numbers": O(
        "minimize", rf"\|{matrix('1 1; 2 2')} x - {matrix('1; 3')}\|^2", "x", outcome="no closed form"
    ),
    "an indefinite form": O("minimize", f"x^T {matrix('1 0; 0 -1')} x", "x", outcome="none"),
    "entropy": O(
        "maximize",
        r"-\sum_{i=1}^n p_i \log(p_i)",
        "p_i",
        r"\frac{1}{n}",
        real(p_i=""),
        "",
        r"\sum_{i=1}^n p_i = 1",
    ),
    "a kink": O("minimize", r"\|x - a\|", "x", "a", real(x="n")),
    "a saddle": O("minimize", "x^2 - y^2", "y", "", real(x="", y=""), outcome="none"),
    "an offset": O("minimize", r"\|(I - B B^T)(x - u)\|^2", "u", "x", BASIS + "; " + real(u="n"), "B^T B = I"),
}
