"""The mean squared error, its derivatives, the best coordinates, and the variance that is lost."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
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


def loss(x: Formula, reconstruction: Formula, code: Formula) -> Formula:
    """What one example costs. All that follows is derived from this."""
    return norm(x - reconstruction) ** 2


def write(lecture: Lecture, pictures: Pictures) -> tuple[Formula, Formula, Formula]:
    """The loss at the best codes, and the B and S in which it is written."""
    lecture.section("The objective", "目标函数")
    lecture.say(
        r"Take $m$ examples $x_k \in \mathbb{R}^n$, and a basis $B \in \mathbb{R}^{n \times c}$ with the columns "
        "$b_i$:",
        r"设有 $m$ 个样本 $x_k \in \mathbb{R}^n$，基 $B \in \mathbb{R}^{n \times c}$ 的各列记为 $b_i$：",
    )
    k = lecture.index("k", m)
    B, x = lecture.let("B", n, c), lecture.let("x", n, over=k)
    lecture.name_parts(B, "b")
    lecture.say("The data are centred, and the basis is orthonormal:", "数据已经中心化，基是标准正交的：")
    lecture.assume(total(k, x) == 0, B.T @ B == eye(c), formula(c) < n)
    with lecture.scope():
        error = _best_coordinates(lecture, B, x)
    left_over, S = _variance(lecture, B, x, error)
    pictures.show(lecture, "directions")
    return left_over, B, S


def _best_coordinates(lecture: Lecture, B: Formula, x: Formula) -> Formula:
    k = lecture.index("k", m)
    lecture.say(
        r"Example $k$ gets a code $\lambda_k \in \mathbb{R}^c$, whose entry $\lambda_{ik}$ is its coordinate along "
        "$b_i$:",
        r"第 $k$ 个样本的编码是 $\lambda_k \in \mathbb{R}^c$，其分量 $\lambda_{ik}$ 是沿 $b_i$ 的坐标：",
    )
    code = lecture.let(r"\lambda", c, over=k)
    lecture.name_parts(code, r"\lambda", "entries")
    with lecture.scope():
        in_matrices = _partial_derivatives(lecture, B, x, code)
    lecture.say(
        r"To solve for a whole code $\lambda_k$ at once, take the loss in its matrix form,",
        r"为了一次解出整个编码 $\lambda_k$，取损失的矩阵形式",
    )
    L = lecture.define("L", in_matrices)
    lecture.say("differentiate,", "求导，")
    slope = lecture.grad(L, code)
    lecture.say("and set the derivative to zero:", "再令导数为零：")
    best = lecture.solve(slope == 0, code)
    lecture.say(
        "These are the coordinates of the orthogonal projection. They give the minimum, by Pythagoras' theorem:",
        "这正是正交投影的坐标。由勾股定理，它们给出最小值：",
    )
    least = loss(x, B @ best, best)
    lecture.chain(
        loss(x, B @ code, code),
        equals(least + norm(B @ (best - code)) ** 2, "Pythagoras", "勾股定理"),
        at_least(least, "a square is not negative", "平方非负"),
    )
    return in_matrices.replace(code, best)


def _partial_derivatives(lecture: Lecture, B: Formula, x: Formula, code: Formula) -> Formula:
    """Returns the loss in its matrix form."""
    k, i = lecture.index("k", m), lecture.index("i", c)
    lecture.say(
        "From the code we rebuild the example, and measure the mean squared error:", "由编码重构样本，并计算均方误差："
    )
    rebuilt = lecture.define(r"\tilde{x}", total(i, code[i] * B[:, i]))
    L = lecture.define("L", total(k, loss(x, rebuilt, code)) / m)
    lecture.say(
        "The same loss can be written with the basis vectors, or with their matrix:",
        "同一个损失也可以用基向量或基矩阵写出：",
    )
    in_matrices = lecture.chain(
        L,
        put(L, L.body.replace(rebuilt, rebuilt.body), r"definition of $\tilde{x}_k$", r"由 $\tilde{x}_k$ 的定义"),
        put(rebuilt.body, B @ code, "a combination of columns", "各列的线性组合"),
    )

    lecture.section("The best coordinates", "最优坐标")
    lecture.say(
        r"The codes and the basis reach the error through $\tilde{x}_k$, so we use the chain rule. Its factors are",
        r"编码与基都通过 $\tilde{x}_k$ 影响误差，所以使用链式法则。各个因子为",
    )
    outer = lecture.grad(L, rebuilt)
    by_code, by_basis = lecture.grad(rebuilt, code[i]), lecture.grad(rebuilt, B[:, i])
    lecture.say(r"A coordinate $\lambda_{ik}$ moves only one example:", r"坐标 $\lambda_{ik}$ 只影响一个样本：")
    lecture.chain(
        partial(L, code[i]),
        equals(partial(rebuilt, code[i]).T @ partial(L, rebuilt), "chain rule", "链式法则"),
        equals(by_code.T @ outer, "the factors above", "代入上面的因子"),
        put(rebuilt, B @ code, "matrix form", "矩阵形式").minor,
        simplify("orthonormality", "标准正交性"),
    )
    lecture.say(
        "A basis vector $b_i$ moves them all, so its derivative is a sum:",
        "基向量 $b_i$ 影响所有样本，所以要对样本求和：",
    )
    lecture.chain(
        partial(L, B[:, i]),
        equals(total(k, partial(rebuilt, B[:, i]).T @ partial(L, rebuilt)), "chain rule", "链式法则"),
        equals(total(k, by_basis.T @ outer), "the factors above", "代入上面的因子").minor,
        simplify("collect terms", "合并整理"),
    )
    return in_matrices


def _variance(lecture: Lecture, B: Formula, x: Formula, error: Formula) -> tuple[Formula, Formula]:
    k, j, i = lecture.index("k", m), lecture.index("j", m), lecture.index("i", c)
    lecture.section("Least error is greatest variance", "误差最小即方差最大")
    lecture.say(
        "With the best codes put back, the loss depends on the data only through their covariance,",
        "代回最优编码后，损失只通过协方差矩阵依赖于数据：",
    )
    S = lecture.define("S", total(k, x @ x.T) / m)
    lecture.say("Indeed, what is left of the loss is", "事实上，此时的损失为")
    left_over = lecture.chain(
        error,
        expand("multiply out", "展开").minor,
        expand("orthonormality", "标准正交性", using=[B.T @ B == eye(c)]),
        simplify("the trace is cyclic", "迹的循环性", names=(S,)),
    )
    with lecture.scope():
        lecture.say(
            r"This is a difference of variances. Along any direction $u \in \mathbb{R}^n$, the examples have the "
            "variance",
            r"这是两个方差之差。沿任意方向 $u \in \mathbb{R}^n$，样本的方差为",
        )
        u = lecture.let("u", n)
        lecture.chain(
            total(k, (u.T @ x - total(j, u.T @ x.at(k, j)) / m) ** 2) / m,
            equals(total(k, (u.T @ x) ** 2) / m, "the mean is zero", "均值为零"),
            simplify("definition of $S$", "由 $S$ 的定义", names=(S,)),
        )
    lecture.say("So the variance that the subspace keeps is", "所以子空间保留的方差为")
    lecture.chain(total(i, B[:, i].T @ S @ B[:, i]), equals(trace(B.T @ S @ B), "diagonal entries", "对角元之和"))
    with lecture.scope():
        lecture.say(
            r"The total $\operatorname{tr}(S)$ is fixed, so the least error is the greatest variance kept. The rest "
            r"lies in the complement, with its basis $B_\perp \in \mathbb{R}^{n \times (n - c)}$. From",
            r"总方差 $\operatorname{tr}(S)$ 是固定的，所以误差最小就是保留的方差最大。其余的方差留在正交补中，"
            r"正交补的基记为 $B_\perp \in \mathbb{R}^{n \times (n - c)}$。由",
        )
        C = lecture.let(r"B_\perp", n, n - c)
        lecture.assume(B @ B.T + C @ C.T == eye(n))
        lecture.say("we see that the loss is just that variance:", "可知损失正是这部分方差：")
        lecture.chain(
            left_over,
            equals(trace(S @ (eye(n) - B @ B.T)), "the trace is cyclic", "迹的循环性").minor,
            put(eye(n) - B @ B.T, C @ C.T, "the two bases span the space", "两组基合起来张成全空间").minor,
            equals(trace(C.T @ S @ C), "the trace is cyclic", "迹的循环性"),
        )
    lecture.say("All that matters of $S$ from here on is that it is symmetric:", "此后只需用到 $S$ 的对称性：")
    lecture.chain(S.T, unfold(S), simplify("each term is symmetric", "每一项都对称", names=(S,)))
    return left_over, S
