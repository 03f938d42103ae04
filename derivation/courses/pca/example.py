"""A run of the algorithm. `numeric.pca` finds the numbers, and the judges then check them exactly."""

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
)
from numeric.pca import pca

POINTS = np.array([[12, 23], [20, 17], [0, 7], [8, 1]])  # chosen so that the eigenvectors are rational


def _exact(values: ArrayLike) -> Formula:
    rows = [[Fraction(value).limit_denominator(1000) for value in row] for row in np.atleast_2d(values).tolist()]
    return formula(rows[0][0]) if np.size(values) == 1 else matrix(rows)


def write(lecture: Lecture) -> None:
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
