"""The best subspace: the Lagrangian, the eigenvectors, and the loss that remains."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    apply,
    at_least,
    diag,
    eigenvalue,
    equals,
    eye,
    formula,
    hence,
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
        "It remains to choose $B$, for a given symmetric matrix $S$:", "剩下的问题是：给定对称矩阵 $S$，如何选取 $B$。"
    )
    B, S = lecture.let("B", n, c), lecture.let("S", n, n)
    lecture.name_parts(B, "b")
    lecture.assume(S.T == S, formula(c) < n)
    lecture.say("We minimise the loss, keeping the basis orthonormal:", "在基标准正交的约束下最小化损失：")
    L = lecture.define("L", loss.replace(basis, B).replace(covariance, S))
    with lecture.scope():
        found = lecture.minimize(L, B, subject_to=(eye(c) == B.T @ B,))
        _rotation(lecture, B, S, found.multiplier)
    _ranking(lecture, B, S, L)
    pictures.show(lecture, "spectrum")


def _rotation(lecture: Lecture, B: Formula, S: Formula, multiplier: Formula) -> None:
    lecture.say(
        "To see this, diagonalise the multiplier. By the spectral theorem there are a rotation $Q$ and numbers $d_i$,",
        "为看清这一点，把乘子对角化。由谱定理，存在旋转 $Q$ 和数 $d_i$，",
    )
    Q, d = lecture.let("Q", c, c), lecture.let("d", c)
    lecture.say("such that", "使得")
    lecture.assume(eye(c) == Q.T @ Q, multiplier @ Q == Q @ diag(d))
    lecture.say(
        "Turn the basis by $Q$. It stays orthonormal, and its projection is the same:",
        "用 $Q$ 旋转基。它仍然标准正交，投影也不变：",
    )
    turned = lecture.define("C", B @ Q)
    lecture.chain(turned.T @ turned, unfold(turned), simplify("orthonormality", "标准正交性"))
    lecture.chain(turned @ turned.T, unfold(turned), equals(B @ B.T, "$Q$ is square", "$Q$ 是方阵"))
    lecture.say("In the new basis the multiplier is diagonal:", "在新的基下，乘子是对角阵：")
    lecture.chain(
        S @ turned,
        unfold(turned).minor,
        equals(B @ multiplier @ Q, "stationarity", "驻点条件"),
        equals(B @ Q @ diag(d), "choice of $Q$", "$Q$ 的取法").minor,
        equals(turned @ diag(d), "definition of $C$", "$C$ 的定义"),
    )
    lecture.say(
        "So we may as well take that basis for $B$. Then each $b_i$ is an eigenvector:",
        "所以不妨就把这组基取作 $B$。这时每个 $b_i$ 都是特征向量：",
    )


def _ranking(lecture: Lecture, B: Formula, S: Formula, L: Formula) -> None:
    i = lecture.index("i", c)
    with lecture.scope():
        d = lecture.let("d", c)
        lecture.argue(
            B @ diag(d) == S @ B,
            apply(lambda side: side[:, i], "take column $i$", "取第 $i$ 列").minor,
            hence(S @ B[:, i] == d[i] * B[:, i], "one column at a time", "逐列来看"),
        )
    lecture.say(
        r"Which eigenvectors? Write $\lambda_i(S)$ for the $i$-th largest eigenvalue. For every orthonormal basis,",
        r"应当取哪些特征向量？用 $\lambda_i(S)$ 表示第 $i$ 大的特征值。对任何标准正交基，",
    )
    lecture.assume(eye(c) == B.T @ B)
    every, kept, dropped = lecture.index("j", n), lecture.index("j", c), lecture.index("j", n, low=c + 1)
    spectrum = eigenvalue(S, every)
    lecture.chain(
        L,
        unfold(L),
        at_least(trace(S) - total(kept, spectrum), "Ky Fan's theorem", "Ky Fan 定理").cited,
        put(trace(S), total(every, spectrum), "spectral theorem", "谱定理").cited,
        equals(total(dropped, spectrum), "the first $c$ terms cancel", "前 $c$ 项相消"),
    )
    lecture.say(
        "The eigenvectors of the $c$ largest eigenvalues reach this bound. If",
        "前 $c$ 个最大特征值的特征向量恰好达到这个下界。若",
    )
    lecture.assume(S @ B[:, i] == eigenvalue(S, i) * B[:, i])
    lecture.say("then the loss is the sum of the eigenvalues that are left out:", "则损失就是被舍弃的特征值之和：")
    b = B[:, kept]
    lecture.chain(
        L,
        equals(trace(S) - total(kept, b.T @ S @ b), "diagonal entries", "对角元之和"),
        equals(trace(S) - total(kept, spectrum), "unit eigenvectors", "单位特征向量"),
        equals(total(dropped, spectrum), "spectral theorem", "谱定理").cited,
    )
