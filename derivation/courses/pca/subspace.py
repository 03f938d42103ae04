"""The best subspace: the Lagrangian, the eigenvectors, and the loss that remains."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    at_least,
    diag,
    eigenvalue,
    equals,
    eye,
    formula,
    put,
    simplify,
    sizes,
    total,
    trace,
    unfold,
)
from derivation.courses.pca.figures import Pictures

n, c = sizes("n c")


def write(lecture: Lecture, pictures: Pictures, loss: Formula, basis: Formula, covariance: Formula) -> None:
    lecture.section("The best subspace", "最优子空间")
    lecture.say(
        r"It remains to choose the basis $B \in \mathbb{R}^{n \times c}$, for a given matrix "
        r"$S \in \mathbb{R}^{n \times n}$. As before,",
        r"剩下的问题是：给定矩阵 $S \in \mathbb{R}^{n \times n}$，如何选取基 $B \in \mathbb{R}^{n \times c}$。同前，",
    )
    B, S = lecture.let("B", n, c), lecture.let("S", n, n)
    lecture.name_parts(B, "b")
    lecture.say("and", "且")
    lecture.assume(S.T == S, formula(c) < n)
    lecture.say("We minimise the loss, keeping the basis orthonormal:", "在基标准正交的约束下最小化损失：")
    L = lecture.define("L", loss.replace(basis, B).replace(covariance, S))
    with lecture.scope():
        found = lecture.minimize(L, B, subject_to=(B.T @ B == eye(c),))
        lecture.assume(B.T @ B == eye(c), *found.conditions, shown=False)
        _rotation(lecture, B, S, found.multiplier)
    _ranking(lecture, B, S, L)
    pictures.show(lecture, "spectrum")


def _rotation(lecture: Lecture, B: Formula, S: Formula, multiplier: Formula) -> None:
    lecture.say(
        "To see this, diagonalise the multiplier, which is symmetric. By the spectral theorem there are a rotation "
        r"$Q \in \mathbb{R}^{c \times c}$ and a vector $d \in \mathbb{R}^c$ such that",
        r"为看清这一点，把对称的乘子对角化。由谱定理，存在旋转 $Q \in \mathbb{R}^{c \times c}$ 和向量 "
        r"$d \in \mathbb{R}^c$，使得",
    )
    Q, d = lecture.let("Q", c, c), lecture.let("d", c)
    lecture.assume(Q.T @ Q == eye(c), multiplier @ Q == Q @ diag(d))
    lecture.say(
        "Turn the basis by $Q$:",
        "用 $Q$ 旋转基：",
    )
    turned = lecture.define("C", B @ Q)
    lecture.say(
        "It stays orthonormal, and its projection is the same, so the loss is too:",
        "它仍然标准正交，投影不变，因而损失也不变：",
    )
    lecture.chain(turned.T @ turned, unfold(turned), simplify("orthonormality", "标准正交性"))
    lecture.chain(turned @ turned.T, unfold(turned), equals(B @ B.T, "$Q$ is square", "$Q$ 是方阵"))
    lecture.say("In the new basis the multiplier is diagonal:", "在新的基下，乘子是对角阵：")
    lecture.chain(
        S @ turned,
        unfold(turned).minor,
        equals(B @ multiplier @ Q, "stationarity", "驻点条件"),
        equals(B @ Q @ diag(d), "choice of $Q$", "$Q$ 的取法").minor,
        equals(turned @ diag(d), "definition of $C$", "由 $C$ 的定义"),
    )


def _ranking(lecture: Lecture, B: Formula, S: Formula, L: Formula) -> None:
    i = lecture.index("i", c)
    lecture.assume(B.T @ B == eye(c), shown=False)
    with lecture.scope():
        lecture.say(
            r"So we may as well take that basis for $B$. Then, for some $d \in \mathbb{R}^c$,",
            r"所以不妨就把这组基取作 $B$。这时对某个 $d \in \mathbb{R}^c$ 有",
        )
        d = lecture.let("d", c)
        lecture.assume(S @ B == B @ diag(d))
        lecture.say(
            "Column by column, this says that each $b_i$ is an eigenvector:",
            "逐列来看，这说明每个 $b_i$ 都是特征向量：",
        )
        lecture.chain(S @ B[:, i], equals(d[i] * B[:, i], "take column $i$", "取第 $i$ 列"))
        lecture.say(
            "The loss is then the total variance less their eigenvalues:",
            "这时损失等于总方差减去它们的特征值：",
        )
        lecture.chain(
            L,
            unfold(L).minor,
            equals(trace(S) - total(i, B[:, i].T @ S @ B[:, i]), "diagonal entries", "对角元之和"),
            equals(trace(S) - total(i, d[i]), "unit eigenvectors", "单位特征向量"),
        )
    lecture.say(
        r"So we take the $c$ largest eigenvalues. Write $\lambda_i(S)$ for the $i$-th largest. That choice reaches "
        "the following bound, which holds for every basis that meets the constraint:",
        r"所以应取最大的 $c$ 个特征值。用 $\lambda_i(S)$ 表示第 $i$ 大的特征值。这样的取法恰好达到下面的下界，"
        "而该下界对满足约束的任何基都成立：",
    )
    every, dropped = lecture.index("i", n), lecture.index("i", n, low=c + 1)
    spectrum = eigenvalue(S, i)
    lecture.chain(
        L,
        at_least(trace(S) - total(i, spectrum), "Ky Fan's theorem", "Ky Fan 定理").cited,
        put(trace(S), total(every, spectrum), "spectral theorem", "谱定理").cited,
        equals(total(dropped, spectrum), "the first $c$ terms cancel", "前 $c$ 项相消"),
    )
    lecture.say("The least loss is the sum of the eigenvalues that are left out.", "最小损失就是被舍弃的特征值之和。")
