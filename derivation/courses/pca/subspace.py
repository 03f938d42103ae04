"""The best subspace: one component, then c of them, and then the best approximation of rank c.

The spectral theorem is the one hypothesis. That the largest eigenvalues win is proved from it.
"""

from dataclasses import dataclass

from derivation.courses.lecture import (
    Formula,
    Lecture,
    Reference,
    at_least,
    at_most,
    diag,
    equals,
    eye,
    first_columns,
    formula,
    hence,
    norm,
    put,
    sizes,
    total,
    trace,
)
from derivation.courses.pca.objective import Reduced

m, n, c = sizes("m n c")


@dataclass(frozen=True)
class _Spectrum:
    """S = U diag(d) U^T, and the number of that equation."""

    S: Formula
    U: Formula
    d: Formula
    number: Reference


def write(lecture: Lecture, reduced: Reduced) -> Reference:
    """Returns the number of the equation for the least loss."""
    lecture.section("One component", "一个主成分")
    spectrum = _one_component(lecture, reduced)

    lecture.section("Several components", "多个主成分")
    lecture.say(
        rf"Now let the basis $B \in \mathbb{{R}}^{{n \times c}}$ have $c$ orthonormal columns. Any $c$ of the $u_j$ "
        f"make {reduced.slope_number} zero, so again the derivative cannot choose. We compare directly, through the "
        "share $w_j$ of each eigenvector that lies in the subspace:",
        rf"现在设基 $B \in \mathbb{{R}}^{{n \times c}}$ 有 $c$ 个标准正交的列。任取 $c$ 个 $u_j$ 都能使 "
        f"{reduced.slope_number} 为零，所以导数同样无法作出选择。"
        "我们直接比较，用 $w_j$ 表示各特征向量落在子空间中的比例：",
    )
    B = lecture.let("B", n, c)
    lecture.assume(B.T @ B == eye(c), formula(c) < n, shown=False)
    loss = reduced.loss.replace(reduced.B, B).replace(reduced.S, spectrum.S)
    least, bound = _lower_bound(lecture, spectrum, B, loss, reduced.loss_number)
    _attained(lecture, spectrum, B, loss, least)
    with lecture.scope():
        _eckart_young(lecture, spectrum.S, B, loss, least, bound, reduced.loss_number)
    return bound


def _one_component(lecture: Lecture, reduced: Reduced) -> _Spectrum:
    i = lecture.index("i", c)
    lecture.say(
        r"Let the basis be a single unit vector $b \in \mathbb{R}^n$. Of the data we now need only the symmetric "
        rf"matrix $S \in \mathbb{{R}}^{{n \times n}}$. Set {reduced.slope_number} to zero:",
        r"先设基只有一个单位向量 $b \in \mathbb{R}^n$。关于数据，此后只需用到对称矩阵 "
        rf"$S \in \mathbb{{R}}^{{n \times n}}$。令 {reduced.slope_number} 为零：",
    )
    S, b = lecture.let("S", n, n), lecture.let("b", n)
    lecture.assume(b.T @ b == 1, shown=False)
    slope = reduced.slope.replace(reduced.B[:, i], b).replace(reduced.B, b).replace(reduced.S, S)
    lecture.argue(slope == 0, hence(S @ b == lecture.simplified(S @ b + slope / 2), "rearrange", "移项整理"))
    lecture.say(
        "So $b$ is an eigenvector of $S$, and its eigenvalue is the variance $b^T S b$ that it keeps. To see which "
        r"one is best, take an orthonormal basis of eigenvectors $u_j$, the columns of "
        r"$U \in \mathbb{R}^{n \times n}$, with their eigenvalues in $d \in \mathbb{R}^n$, the largest first:",
        "所以 $b$ 是 $S$ 的特征向量，其特征值正是它保留的方差 $b^T S b$。为看出哪一个最好，"
        r"取由特征向量 $u_j$ 组成的标准正交基，排成 $U \in \mathbb{R}^{n \times n}$ 的各列，"
        r"相应的特征值从大到小排成 $d \in \mathbb{R}^n$：",
    )
    U, d = lecture.let("U", n, n), lecture.let("d", n)
    lecture.name_parts(U, "u", shown=False)
    lecture.assume(S == U @ diag(d) @ U.T, by=("given, by the spectral theorem", "由谱定理给出"))
    number = lecture.number()
    i = lecture.index("i", n)
    lecture.assume(U.T @ U == eye(n), d[i] >= d[lecture.index("j", n, low=i)])
    j = lecture.index("j", n)
    lecture.say("Then no unit vector keeps more variance than $u_1$:", "于是任何单位向量保留的方差都不超过 $u_1$：")
    share = (U[:, j].T @ b) ** 2
    lecture.chain(
        b.T @ S @ b,
        equals(total(j, d[j] * share), f"by {number}", f"由 {number}"),
        at_most(d[1] * total(j, share), "$d_1$ is the largest", "$d_1$ 最大"),
        equals(d[1], "$b$ has length one", "$b$ 的长度为一"),
        equals(U[:, 1].T @ S @ U[:, 1], f"by {number}", f"由 {number}"),
    )
    return _Spectrum(S, U, d, number)


def _lower_bound(
    lecture: Lecture, spectrum: _Spectrum, B: Formula, loss: Formula, loss_number: Reference
) -> tuple[Formula, Reference]:
    """Returns what the loss cannot go below, and the number of that inequality."""
    S, d = spectrum.S, spectrum.d
    kept, dropped, j = lecture.index("j", c), lecture.index("j", n, low=c + 1), lecture.index("j", n)
    u = spectrum.U[:, j]
    w = lecture.define("w", norm(B.T @ u) ** 2)
    lecture.say("A share is at most one, and the shares add up to $c$:", "每个比例至多为一，它们之和为 $c$：")
    outside = norm(u - B @ B.T @ u) ** 2
    lecture.chain(1 - w, equals(outside, "Pythagoras", "勾股定理"))
    at_most_one = lecture.number()
    lecture.chain(
        total(j, w),
        equals(trace(B.T @ spectrum.U @ spectrum.U.T @ B), "a sum of outer products", "外积之和").minor,
        equals(c, "$U$ and $B$ are orthonormal", "$U$ 与 $B$ 都标准正交"),
    )
    add_up = lecture.number()
    lecture.say(
        "The variance kept weighs the eigenvalues by these shares. It is greatest when the $c$ largest get them all. "
        "To prove it, measure each eigenvalue from $d_c$:",
        "保留的方差是特征值按这些比例的加权和，当比例全部分给最大的 $c$ 个时达到最大。"
        "为证明这一点，把每个特征值与 $d_c$ 相比：",
    )
    excess = d[j] - d[c]
    most = lecture.chain(
        trace(B.T @ S @ B),
        equals(total(j, d[j] * w), f"by {spectrum.number}", f"由 {spectrum.number}"),
        equals(c * d[c] + total(kept, excess * w) + total(dropped, excess * w), f"by {add_up}", f"由 {add_up}"),
        at_most(c * d[c] + total(kept, excess * w), "later eigenvalues are smaller", "其后的特征值更小"),
        equals(total(kept, d[j]) - total(kept, excess * outside), f"by {at_most_one}", f"由 {at_most_one}"),
        at_most(total(kept, d[j]), "earlier eigenvalues are larger", "其前的特征值更大"),
    )
    variance = lecture.number()
    lecture.say(
        f"So the loss {loss_number} is at least the sum of the other eigenvalues:",
        f"所以损失 {loss_number} 不小于其余特征值之和：",
    )
    lecture.recall(variance)
    least = lecture.chain(
        loss,
        at_least(loss.replace(trace(B.T @ S @ B), most), f"by {variance}", f"由 {variance}"),
        put(trace(S), total(j, d[j]), f"by {spectrum.number}", f"由 {spectrum.number}").minor,
        equals(total(dropped, d[j]), "the trace is the sum of all $d_j$", "迹是全部 $d_j$ 之和"),
    )
    return least, lecture.box()


def _attained(lecture: Lecture, spectrum: _Spectrum, B: Formula, loss: Formula, least: Formula) -> None:
    lecture.say(
        "The eigenvectors of the $c$ largest eigenvalues reach that bound, so they are the best basis:",
        "最大的 $c$ 个特征值对应的特征向量恰好达到这个下界，所以它们就是最优的基：",
    )
    best = lecture.define(r"\hat{B}", first_columns(spectrum.U, c))
    lecture.box()
    lecture.chain(loss.replace(B, best), equals(least, f"by {spectrum.number}", f"由 {spectrum.number}"))


def _eckart_young(
    lecture: Lecture, S: Formula, B: Formula, loss: Formula, least: Formula, bound: Reference, loss_number: Reference
) -> None:
    lecture.section("The best approximation of rank $c$", "最优的秩 $c$ 近似")
    lecture.say(
        r"Stack the examples as the rows of the design matrix $X \in \mathbb{R}^{m \times n}$, so that",
        r"把样本按行排成设计矩阵 $X \in \mathbb{R}^{m \times n}$，于是",
    )
    X = lecture.let("X", m, n)
    lecture.assume(S == X.T @ X / m)
    lecture.say(
        r"The rows of any matrix of rank at most $c$ lie in a subspace with some orthonormal basis $B$. So that "
        r"matrix is $Z B^T$, with their coordinates in $Z \in \mathbb{R}^{m \times c}$, and",
        r"任何秩不超过 $c$ 的矩阵，其各行都落在某个子空间中，取它的标准正交基 $B$。"
        r"于是该矩阵等于 $Z B^T$，其中 $Z \in \mathbb{R}^{m \times c}$ 是各行的坐标，并且",
    )
    Z = lecture.let("Z", m, c)
    lecture.recall(bound)
    projected = norm(X - X @ B @ B.T) ** 2 / m
    lecture.chain(
        norm(X - Z @ B.T) ** 2 / m,
        equals(projected + norm(X @ B - Z) ** 2 / m, "Pythagoras", "勾股定理"),
        at_least(projected, "a square is not negative", "平方非负").minor,
        equals(loss, f"by {loss_number}", f"由 {loss_number}"),
        at_least(least, f"by {bound}", f"由 {bound}"),
    )
    lecture.box()
    lecture.say(
        r"Both inequalities are equalities for $\hat{B}$ and its codes. So no matrix of rank $c$ "
        "comes closer to $X$ than PCA's reconstruction. This is the Eckart-Young theorem.",
        r"取 $\hat{B}$ 及其编码时两个不等式都取等号。所以没有哪个秩为 $c$ 的矩阵比 PCA 的重构更接近 $X$，"
        "这就是 Eckart-Young 定理。",
    )
    with lecture.scope(minor=True):
        lecture.say(
            "A linear autoencoder with $c$ hidden units rebuilds $X$ as a matrix of rank at most $c$ too. So "
            "whatever its encoder and decoder, it does no better than PCA.",
            "有 $c$ 个隐藏单元的线性自编码器，重构出的矩阵的秩也至多为 $c$。"
            "所以无论编码器与解码器如何选取，它都不会优于 PCA。",
        )
