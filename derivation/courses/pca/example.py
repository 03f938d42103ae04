"""The algorithm, and a run of it. `numeric.pca` finds the numbers, and the judges then check them exactly."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from derivation.courses.lecture import (
    Formula,
    Lecture,
    equals,
    formula,
    matrix,
    norm,
    ones,
    sizes,
)
from numeric.pca import pca

m, n, c = sizes("m n c")
POINTS = np.array([[12, 23], [20, 17], [0, 7], [8, 1]])  # chosen so that the eigenvectors are rational


def write(lecture: Lecture) -> None:
    with lecture.scope():
        _algorithm(lecture)
    with lecture.scope():
        _worked(lecture)


def _algorithm(lecture: Lecture) -> None:
    lecture.section("The algorithm", "算法")
    lecture.recipe(
        (
            "Subtract the mean from each example, and stack the results as the rows of $X$.",
            "把每个样本减去均值，再按行排成 $X$。",
        ),
        (
            "Find the eigenvectors of the $c$ largest eigenvalues of $S$: from the Gram matrix if features outnumber "
            "examples, or by an SVD of $X$ where accuracy matters.",
            "求 $S$ 的前 $c$ 个最大特征值的特征向量：特征多于样本时借助 Gram 矩阵，对精度要求高时对 $X$ 作奇异值分解。",
        ),
        ("Put them, at unit length, into the columns of $B$.", "把它们单位化，作为 $B$ 的各列。"),
    )
    lecture.say(
        r"Then one product of $X \in \mathbb{R}^{m \times n}$ and $B \in \mathbb{R}^{n \times c}$ encodes all the "
        "examples. The new design matrix has $m$ rows and $c$ columns:",
        r"最后把 $X \in \mathbb{R}^{m \times n}$ 与 $B \in \mathbb{R}^{n \times c}$ 相乘，就一次编码了所有样本。"
        "新的设计矩阵有 $m$ 行 $c$ 列：",
    )
    X, B = lecture.let("X", m, n), lecture.let("B", n, c)
    reduced = lecture.define("X'", X @ B)
    k = lecture.index("k", m)
    lecture.say("Its row $k$ is the code of example $k$:", "它的第 $k$ 行就是第 $k$ 个样本的编码：")
    lecture.chain(reduced[k, :].T, equals(B.T @ X[k, :].T, "row by row", "逐行来看"))


def _exact(values: ArrayLike) -> Formula:
    rows = [[Fraction(value).limit_denominator(1000) for value in row] for row in np.atleast_2d(values).tolist()]
    return formula(rows[0][0]) if np.size(values) == 1 else matrix(rows)


def _worked(lecture: Lecture) -> None:
    count, fit = len(POINTS), pca(POINTS, components=2)
    centred, best = POINTS - fit.mean, fit.basis[:, :1]
    arithmetic = ("arithmetic", "计算")
    lecture.section("A worked example", "数值例子")
    lecture.say(
        f"We reduce {count} points in the plane to one number each.", f"把平面上的 {count} 个点各压缩成一个数。"
    )
    Y = lecture.define("Y", _exact(POINTS))
    lecture.say(
        "Their mean is",
        "它们的均值为",
    )
    mean = lecture.chain(Y.T @ ones(count) / count, equals(_exact(fit.mean[:, None]), *arithmetic))
    lecture.say("Subtract it from each row, and form the covariance:", "从每一行中减去均值，再计算协方差矩阵：")
    X = lecture.define("X", Y - ones(count) @ mean.T, equals(_exact(centred), *arithmetic))
    S = lecture.define("S", X.T @ X / count, equals(_exact(centred.T @ centred / count), *arithmetic))
    lecture.say("Its two eigenvectors, at unit length, and their eigenvalues are", "它的两个单位特征向量及其特征值为")
    for direction, variance in zip(fit.components, fit.variances, strict=True):
        vector = _exact(direction[:, None])
        lecture.chain(S @ vector, equals(_exact(variance) * vector, *arithmetic))
    lecture.say(
        "Keep the first:",
        "保留第一个：",
    )
    B = lecture.define("B", _exact(best))
    lecture.say(
        "The codes, and the centred points that they decode to, are", "各点的编码，以及解码得到的（中心化的）点为"
    )
    codes = lecture.define("X'", X @ B, equals(_exact(centred @ best), *arithmetic))
    lecture.chain(codes @ B.T, equals(_exact(centred @ best @ best.T), *arithmetic))
    lecture.say("The mean squared error is the eigenvalue that was left out:", "均方误差正是被舍弃的那个特征值：")
    lecture.chain(norm(X - codes @ B.T) ** 2 / count, equals(_exact(fit.variances[1]), *arithmetic))
