"""The mean squared error, the best coordinates, the variance that is lost, and the derivative by a basis vector."""

from dataclasses import dataclass

from derivation.courses.lecture import (
    Formula,
    Lecture,
    Reference,
    at_least,
    equals,
    expand,
    eye,
    formula,
    norm,
    partial,
    put,
    simplify,
    sizes,
    total,
    trace,
    unfold,
)
from derivation.courses.pca.figures import Pictures

m, n, c = sizes("m n c")


@dataclass(frozen=True)
class Reduced:
    """The problem that is left when the codes are the best ones, in terms of the basis B and the covariance S."""

    B: Formula
    S: Formula
    loss: Formula
    loss_number: Reference
    slope: Formula  # the derivative by column i of the basis
    slope_number: Reference


def loss(x: Formula, reconstruction: Formula, code: Formula) -> Formula:
    """What one example costs. All that follows is derived from this."""
    return norm(x - reconstruction) ** 2


def write(lecture: Lecture, pictures: Pictures) -> Reduced:
    lecture.section("The objective", "目标函数")
    lecture.say(
        r"The examples $x_k \in \mathbb{R}^n$ are centred: their mean has been subtracted. The columns $b_i$ of "
        r"$B \in \mathbb{R}^{n \times c}$ are an orthonormal basis of the subspace:",
        r"样本 $x_k \in \mathbb{R}^n$ 已经中心化，即减去了均值。$B \in \mathbb{R}^{n \times c}$ 的各列 $b_i$ "
        "是子空间的一组标准正交基：",
    )
    k, i = lecture.index("k", m), lecture.index("i", c)
    B, x = lecture.let("B", n, c), lecture.let("x", n, over=k)
    lecture.name_parts(B, "b", shown=False)
    lecture.assume(total(k, x) == 0, B.T @ B == eye(c), formula(c) < n)
    lecture.say(
        r"Example $k$ gets a code $\lambda_k \in \mathbb{R}^c$, whose entry $\lambda_{ik}$ is its coordinate along "
        "$b_i$. From the code we rebuild the example, and measure the mean squared error:",
        r"第 $k$ 个样本的编码是 $\lambda_k \in \mathbb{R}^c$，其分量 $\lambda_{ik}$ 是沿 $b_i$ 的坐标。"
        "由编码重构样本，并计算均方误差：",
    )
    code = lecture.let(r"\lambda", c, over=k)
    lecture.name_parts(code, r"\lambda", "entries", shown=False)
    rebuilt = lecture.define(r"\tilde{x}", B @ code)
    L = lecture.define("L", total(k, loss(x, rebuilt, code)) / m)
    with lecture.scope(minor=True):
        lecture.say("The reconstruction is a combination of the basis vectors:", "重构就是各基向量的线性组合：")
        lecture.chain(rebuilt, equals(total(i, code[i] * B[:, i]), "column by column", "逐列展开"))

    by_basis, by_basis_number = _derivatives(lecture, L, rebuilt, B, code)
    best, best_number = _best_codes(lecture, L, rebuilt, B, x, code)

    def at_best(term: Formula) -> Formula:
        return term.replace(rebuilt, rebuilt.body).replace(code, best)

    S, left_over, loss_number = _variance(lecture, B, x, at_best(L.body), best_number)
    pictures.show(lecture, "directions")
    lecture.say(
        f"It remains to choose the basis. With the best codes, the derivative {by_basis_number} becomes",
        f"剩下的问题是如何选基。代入最优编码，导数 {by_basis_number} 化为",
    )
    slope = lecture.chain(
        at_best(by_basis).replace(best[i], B[:, i].T @ x),
        simplify("definition of $S$", "由 $S$ 的定义", names=(S,), using=()),
    )
    slope_number = lecture.number()
    lecture.say(
        "Every basis of a subspace rebuilds the same points, so we lose nothing by taking an orthonormal one. At the "
        "minimum this derivative is therefore zero, as if there were no constraint.",
        "同一个子空间的任何一组基都能重构出同样的点，所以限定标准正交基并无损失。"
        "因此在最小值点，这个导数必为零，就像没有约束一样。",
    )
    return Reduced(B, S, left_over, loss_number, slope, slope_number)


def _derivatives(
    lecture: Lecture, L: Formula, rebuilt: Formula, B: Formula, code: Formula
) -> tuple[Formula, Reference]:
    """Returns the derivative by a basis vector, and its number."""
    k, i = lecture.index("k", m), lecture.index("i", c)
    lecture.say(
        r"The codes and the basis reach the error only through $\tilde{x}_k$, so we start there:",
        r"编码与基都只通过 $\tilde{x}_k$ 影响误差，所以先对它求导：",
    )
    outer = lecture.grad(L, rebuilt)
    outer_number = lecture.number()
    with lecture.scope(minor=True):
        lecture.say("The other factors of the chain rule are", "链式法则中的其余因子为")
        by_code, by_basis = lecture.grad(rebuilt, code[i]), lecture.grad(rebuilt, B[:, i])
        lecture.say(r"A coordinate $\lambda_{ik}$ moves only one example:", r"坐标 $\lambda_{ik}$ 只影响一个样本：")
        lecture.chain(
            partial(L, code[i]),
            equals(partial(rebuilt, code[i]).T @ partial(L, rebuilt), "chain rule", "链式法则"),
            equals(by_code.T @ outer, f"by {outer_number}", f"由 {outer_number}"),
        )
    lecture.say(
        r"A basis vector $b_i$ moves every $\tilde{x}_k$, with the weight $\lambda_{ik}$:",
        r"基向量 $b_i$ 以权重 $\lambda_{ik}$ 影响每一个 $\tilde{x}_k$：",
    )
    slope = lecture.chain(
        partial(L, B[:, i]),
        equals(total(k, partial(rebuilt, B[:, i]).T @ partial(L, rebuilt)), "chain rule", "链式法则").minor,
        equals(total(k, by_basis.T @ outer), "the factors above", "代入上面的因子").minor,
        simplify(f"chain rule, with {outer_number}", f"链式法则及 {outer_number}", using=()),
    )
    return slope, lecture.number()


def _best_codes(
    lecture: Lecture, L: Formula, rebuilt: Formula, B: Formula, x: Formula, code: Formula
) -> tuple[Formula, Reference]:
    lecture.section("The best coordinates", "最优坐标")
    lecture.say(
        r"Hold the basis fixed, differentiate by a code $\lambda_k$, and set the derivative to zero:",
        r"固定基，对编码 $\lambda_k$ 求导，再令导数为零：",
    )
    stationary = lecture.argue(
        lecture.grad(L, code) == 0,
        unfold(rebuilt).minor,
        expand("orthonormality", "标准正交性", using=[B.T @ B == eye(c)]),
    )
    best = lecture.solve(stationary, code)
    number = lecture.box()
    lecture.say(
        "These are the coordinates of the orthogonal projection, which is the closest point of the subspace.",
        "这正是正交投影的坐标，而正交投影是子空间中最近的点。",
    )
    with lecture.scope(minor=True):
        lecture.say("Any other code adds an error of its own:", "其他任何编码都会带来额外的误差：")
        least = loss(x, B @ best, best)
        lecture.chain(
            loss(x, B @ code, code),
            equals(least + norm(B @ (best - code)) ** 2, "Pythagoras", "勾股定理"),
            at_least(least, "a square is not negative", "平方非负"),
        )
    return best, number


def _variance(
    lecture: Lecture, B: Formula, x: Formula, error: Formula, codes: Reference
) -> tuple[Formula, Formula, Reference]:
    """Returns the covariance, the loss in terms of it, and the number of that equation."""
    k, j, i = lecture.index("k", m), lecture.index("j", m), lecture.index("i", c)
    lecture.section("Least error is greatest variance", "误差最小即方差最大")
    lecture.say(
        f"With the codes {codes} put back, the loss depends on the data only through their covariance $S$:",
        f"代回最优编码 {codes} 后，损失只通过协方差矩阵 $S$ 依赖于数据：",
    )
    S = lecture.define("S", total(k, x @ x.T) / m)
    left_over = lecture.chain(
        error,
        expand("multiply out", "展开").minor,
        expand("orthonormality", "标准正交性", using=[B.T @ B == eye(c)]),
        simplify("the trace is cyclic", "迹的循环性", names=(S,)),
    )
    number = lecture.box()
    lecture.say(
        "The first term is the total variance, which is fixed. The second is the variance of the coordinates, so the "
        "least error is the greatest variance kept.",
        "第一项是总方差，它是固定的；第二项是各坐标的方差之和。所以误差最小就是保留的方差最大。",
    )
    with lecture.scope(minor=True):
        lecture.say("Indeed, the coordinate along $b_i$ has the variance", "事实上，沿 $b_i$ 的坐标的方差为")
        along = B[:, i].T @ x
        spread = lecture.chain(
            total(k, (along - total(j, along.at(k, j)) / m) ** 2) / m,
            equals(total(k, along**2) / m, "the mean is zero", "均值为零"),
            simplify("definition of $S$", "由 $S$ 的定义", names=(S,)),
        )
        lecture.say("and these add up to the second term:", "它们之和正是第二项：")
        lecture.chain(total(i, spread), equals(trace(B.T @ S @ B), "diagonal entries", "对角元之和"))
        _complement(lecture, B, S, left_over)
    return S, left_over, number


def _complement(lecture: Lecture, B: Formula, S: Formula, left_over: Formula) -> None:
    lecture.say(
        r"The rest of the variance lies in the complement, with its basis "
        r"$B_\perp \in \mathbb{R}^{n \times (n - c)}$. From",
        r"其余的方差留在正交补中，正交补的基记为 $B_\perp \in \mathbb{R}^{n \times (n - c)}$。由",
    )
    C = lecture.let(r"B_\perp", n, n - c)
    lecture.assume(B @ B.T + C @ C.T == eye(n))
    lecture.say("we see that the loss is just that variance:", "可知损失正是这部分方差：")
    lecture.chain(
        left_over,
        equals(trace(S @ (eye(n) - B @ B.T)), "the trace is cyclic", "迹的循环性"),
        put(eye(n) - B @ B.T, C @ C.T, "the two bases span the space", "两组基合起来张成全空间"),
        equals(trace(C.T @ S @ C), "the trace is cyclic", "迹的循环性"),
    )
