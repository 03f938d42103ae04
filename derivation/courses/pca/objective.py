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
        "Take $m$ examples $x_k$, and a basis $B$ with columns $b_i$:",
        "设有 $m$ 个样本 $x_k$，基 $B$ 的各列记为 $b_i$：",
    )
    k = lecture.index("k", m)
    B, x = lecture.let("B", n, c), lecture.let("x", n, over=k)
    lecture.name_parts(B, "b")
    lecture.say("The data are centred, and the basis is orthonormal:", "数据已经中心化，基是标准正交的：")
    lecture.assume(total(k, x) == 0, eye(c) == B.T @ B, formula(c) < n)
    with lecture.scope():
        error = _best_coordinates(lecture, B, x)
    left_over, S = _variance(lecture, B, x, error)
    pictures.show(lecture, "directions")
    return left_over, B, S


def _best_coordinates(lecture: Lecture, B: Formula, x: Formula) -> Formula:
    k, i = lecture.index("k", m), lecture.index("i", c)
    lecture.say(
        r"Example $k$ gets a code $\lambda_k$, whose entry $\lambda_{ik}$ is its coordinate along $b_i$:",
        r"第 $k$ 个样本的编码是 $\lambda_k$，其分量 $\lambda_{ik}$ 是沿 $b_i$ 的坐标：",
    )
    code = lecture.let(r"\lambda", c, over=k)
    lecture.name_parts(code, r"\lambda", "entries")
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
        put(L, L.body.replace(rebuilt, rebuilt.body), r"definition of $\tilde{x}_k$", r"$\tilde{x}_k$ 的定义"),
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
        equals(by_code.T @ outer, "the factors above", "代入上面的因子").minor,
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
    lecture.say(
        r"Take all the coordinates of $\lambda_k$ at once, and set the derivative to zero:",
        r"把 $\lambda_k$ 的各个坐标合在一起，并令导数为零：",
    )
    slope = lecture.grad(in_matrices, code)
    best = lecture.solve(slope == 0, code)
    lecture.say(
        "These are the coordinates of the orthogonal projection. They give the minimum, by Pythagoras' theorem:",
        "这正是正交投影的坐标。由勾股定理，它们给出最小值：",
    )
    least = norm(x - B @ best) ** 2
    lecture.chain(
        norm(x - B @ code) ** 2,
        equals(least + norm(B @ (best - code)) ** 2, "Pythagoras", "勾股定理"),
        at_least(least, "a square is not negative", "平方非负"),
    )
    return in_matrices.replace(code, best)


def _variance(lecture: Lecture, B: Formula, x: Formula, error: Formula) -> tuple[Formula, Formula]:
    k, j, i = lecture.index("k", m), lecture.index("j", m), lecture.index("i", c)
    lecture.section("Least error is greatest variance", "误差最小即方差最大")
    lecture.say(
        "With the best codes put back, the loss depends on the data only through",
        "代回最优编码后，损失只通过下面的矩阵依赖于数据：",
    )
    S = lecture.define("S", total(k, x @ x.T) / m)
    L = lecture.define("L", error)
    left_over = lecture.chain(
        L,
        expand("multiply out", "展开").minor,
        expand("orthonormality", "标准正交性", assuming=True),
        simplify("the trace is cyclic", "迹的循环性", names=(S,)),
    )
    lecture.say(
        "This is a variance. Along any direction $u$, the examples have the variance",
        "这是一个方差。沿任意方向 $u$，样本的方差为",
    )
    with lecture.scope():
        u = lecture.let("u", n)
        lecture.chain(
            total(k, (u.T @ x - total(j, u.T @ x.at(k, j)) / m) ** 2) / m,
            equals(total(k, (u.T @ x) ** 2) / m, "the mean is zero", "均值为零"),
            simplify("definition of $S$", "$S$ 的定义", names=(S,)),
        )
    lecture.say("So the variance that the subspace keeps is", "所以子空间保留的方差为")
    lecture.chain(total(i, B[:, i].T @ S @ B[:, i]), equals(trace(B.T @ S @ B), "diagonal entries", "对角元之和"))
    with lecture.scope():
        lecture.say(
            r"The loss is the variance left in the complement, whose basis is $B_\perp$:",
            r"损失就是留在正交补中的方差。正交补的基记为 $B_\perp$：",
        )
        C = lecture.let(r"B_\perp", n, n - c)
        lecture.assume(eye(n) == B @ B.T + C @ C.T)
        lecture.chain(
            left_over,
            equals(trace(S @ (eye(n) - B @ B.T)), "the trace is cyclic", "迹的循环性").minor,
            put(eye(n) - B @ B.T, C @ C.T, "the two bases span the space", "两组基合起来张成全空间").minor,
            equals(trace(C.T @ S @ C), "the trace is cyclic", "迹的循环性"),
        )
    lecture.say("All that matters of $S$ from here on is that it is symmetric:", "此后只需用到 $S$ 的对称性：")
    lecture.chain(S.T, unfold(S), simplify("each term is symmetric", "每一项都对称", names=(S,)))
    return left_over, S
