"""Projecting onto a given subspace, and why the data are centred first."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    apply,
    at_least,
    equals,
    expand,
    eye,
    formula,
    inv,
    invertible,
    norm,
    rank,
    simplify,
    sizes,
    total,
    trace,
    unfold,
)
from derivation.courses.pca.figures import Pictures

m, n, c = sizes("m n c")


def write(lecture: Lecture, pictures: Pictures) -> None:
    lecture.section("Projection onto a subspace", "向子空间的投影")
    lecture.say(
        r"Let the columns of $B \in \mathbb{R}^{n \times c}$ be any basis of a subspace. A point of the subspace is "
        r"$B \lambda$, with the coordinates $\lambda \in \mathbb{R}^c$. We look for the one that stands for a given "
        r"point $x \in \mathbb{R}^n$. The subspace is smaller than the whole space, and the columns of a basis are "
        "independent:",
        r"设 $B \in \mathbb{R}^{n \times c}$ 的各列是某个子空间的任意一组基。子空间中的点可写成 $B \lambda$，"
        r"其坐标为 $\lambda \in \mathbb{R}^c$。我们要在其中找一个点来代表给定的点 $x \in \mathbb{R}^n$。"
        "子空间比全空间小，而基的各列线性无关：",
    )
    B, x, code = lecture.let("B", n, c), lecture.let("x", n), lecture.let(r"\lambda", c)
    with lecture.scope():
        _any_basis(lecture, B, x, code)
    pictures.show(lecture, "projection")
    lecture.say("From now on the basis is orthonormal:", "此后取标准正交基：")
    lecture.assume(formula(c) < n, shown=False)
    lecture.assume(B.T @ B == eye(c))
    with lecture.scope():
        _decomposition(lecture, B, x, code)
    _centring(lecture, B)


def _any_basis(lecture: Lecture, B: Formula, x: Formula, code: Formula) -> None:
    lecture.assume(formula(c) < n, invertible(B.T @ B))
    lecture.say(
        "The projection of $x$ is the point whose residual is orthogonal to every basis vector. That fixes its "
        "coordinates:",
        "$x$ 的投影是这样一个点：它的残差与每个基向量都垂直。由此可以解出坐标：",
    )
    coordinates = lecture.solve(B.T @ (x - B @ code) == 0, code)
    lecture.say(
        "So the projection is a matrix $P$ times $x$:",
        "所以投影等于某个矩阵 $P$ 乘以 $x$：",
    )
    P = lecture.define("P", B @ inv(B.T @ B) @ B.T)
    lecture.chain(B @ coordinates, simplify("definition of $P$", "由 $P$ 的定义", names=(P,)))
    lecture.say(
        "This matrix is symmetric,",
        "这个矩阵是对称的，",
    )
    lecture.chain(P.T, unfold(P), simplify("transpose each factor", "逐个转置因子", names=(P,)))
    lecture.say("and idempotent: to project twice is to project once.", "也是幂等的：投影两次与投影一次相同。")
    lecture.chain(P @ P, unfold(P), simplify("the inner factors cancel", "中间的因子相消", names=(P,)))
    lecture.say("The residual is indeed orthogonal to the subspace:", "残差确实垂直于子空间：")
    lecture.chain(B.T @ (x - P @ x), unfold(P), simplify("the inverse cancels", "逆矩阵相消"))
    lecture.say(
        "The residuals $x - P x$ fill the orthogonal complement, so its dimension is the rank of $I - P$, which is a "
        "projection too:",
        "所有残差 $x - P x$ 构成正交补，所以正交补的维数就是 $I - P$ 的秩，而 $I - P$ 也是投影：",
    )
    lecture.chain(
        rank(eye(n) - P),
        equals(trace(eye(n) - P), "a projection's rank is its trace", "投影的秩等于迹"),
        unfold(P).minor,
        simplify("the trace is cyclic", "迹的循环性"),
    )


def _decomposition(lecture: Lecture, B: Formula, x: Formula, code: Formula) -> None:
    lecture.say(
        r"Complete it by an orthonormal basis $B_\perp \in \mathbb{R}^{n \times (n - c)}$ of the complement, with "
        r"the coordinates $\psi \in \mathbb{R}^{n - c}$:",
        r"再取正交补的一组标准正交基 $B_\perp \in \mathbb{R}^{n \times (n - c)}$，相应的坐标记为 "
        r"$\psi \in \mathbb{R}^{n - c}$：",
    )
    C, psi = lecture.let(r"B_\perp", n, n - c), lecture.let(r"\psi", n - c)
    lecture.assume(C.T @ C == eye(n - c), B.T @ C == 0, B @ B.T + C @ C.T == eye(n))
    lecture.say(
        "Every point is then the sum of a part in the subspace and a part in the complement,",
        "于是每个点都是子空间中的一部分与正交补中的一部分之和，",
    )
    lecture.chain(
        x,
        equals((B @ B.T + C @ C.T) @ x, "the two bases span the space", "两组基合起来张成全空间"),
        expand(),
    )
    lecture.say(
        "and in only one way, since any such sum reveals its coordinates:", "而且分解是唯一的，因为坐标被完全确定："
    )
    for basis, name in ((B, "B"), (C, r"B_\perp")):
        lecture.argue(
            x == B @ code + C @ psi,
            apply(basis.T.__matmul__, f"multiply by ${name}^T$", f"左乘 ${name}^T$").minor,
            simplify("orthonormality", "标准正交性"),
        )


def _centring(lecture: Lecture, B: Formula) -> None:
    lecture.section("Why we centre the data", "为什么要中心化")
    lecture.say(
        r"A subspace passes through the origin, but $m$ raw examples $y_k \in \mathbb{R}^n$ need not lie near it. "
        r"So we shift the subspace by an offset $\mu \in \mathbb{R}^n$.",
        r"子空间总是经过原点，而 $m$ 个原始样本 $y_k \in \mathbb{R}^n$ 未必在原点附近。所以把子空间平移 "
        r"$\mu \in \mathbb{R}^n$。",
    )
    k, j = lecture.index("k", m), lecture.index("j", m)
    mu, y = lecture.let(r"\mu", n), lecture.let("y", n, over=k)
    lecture.say(
        r"Let $R$ take a point to its residual, let $J$ be the mean squared residual, and let $\bar{y}$ be the mean:",
        r"用 $R$ 把一个点变为它的残差，$J$ 表示残差平方的平均，$\bar{y}$ 表示均值：",
    )
    R = lecture.define("R", eye(n) - B @ B.T)
    J = lecture.define("J", total(k, norm(R @ (y - mu)) ** 2) / m)
    mean = lecture.define(r"\bar{y}", total(j, y.at(k, j)) / m)
    lecture.say("The gradient is zero at the mean, whatever the subspace:", "无论子空间如何选取，梯度在均值处都为零：")
    lecture.grad(J, mu)
    lecture.say("No other offset does better:", "其他平移都不会更好：")
    at_mean = total(k, norm(R @ (y - mean)) ** 2) / m
    lecture.chain(
        J,
        equals(at_mean + norm(R @ (mean - mu)) ** 2, "the cross term sums to zero", "交叉项之和为零"),
        at_least(at_mean, "a square is not negative", "平方非负"),
    )
    lecture.say(
        "So we subtract the mean from every example. What is left sums to zero:",
        "所以把每个样本都减去均值，结果之和为零：",
    )
    lecture.chain(total(k, y - mean), unfold(mean).minor, simplify("each sum has $m$ terms", "每个和式都有 $m$ 项"))
