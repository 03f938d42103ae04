"""The measurement update of the Kalman filter."""

from derivation.courses.lecture import Lecture, definite, equals, expectation, eye, random, sizes, trace, unfold


def write() -> Lecture:
    n, m = sizes("n m")
    lecture = Lecture("The Kalman gain", "卡尔曼增益")
    lecture.say(
        r"We hold an estimate $\hat{x}$ of a state $x$. A sensor $H$ measures the state with some noise $v$, and we "
        "correct the estimate by a gain $K$ times the surprise:",
        r"我们有状态 $x$ 的一个估计 $\hat{x}$。传感器 $H$ 对状态作带噪声 $v$ 的测量，我们用增益 $K$ 乘以新息来修正估计：",
    )
    x, estimate, v = lecture.let("x", n), lecture.let(r"\hat{x}", n), lecture.let("v", m)
    H, K = lecture.let("H", m, n), lecture.let("K", n, m)
    z = lecture.define("z", H @ x + v)
    updated = lecture.define(r"\tilde{x}", estimate + K @ (z - H @ estimate))

    lecture.section("The error after the update", "更新后的误差")
    lecture.say("The new error mixes the old error with the noise:", "新的误差由原来的误差与噪声混合而成：")
    keep = eye(n) - K @ H
    lecture.chain(
        x - updated,
        unfold(updated),
        unfold(z).minor,
        equals(keep @ (x - estimate) - K @ v, "collect terms", "合并整理"),
    )
    with lecture.scope():
        lecture.say(
            "Call the old error $e$. It has the second moment $P$, the noise has $R$, and the two are uncorrelated:",
            "把原来的误差记为 $e$。它的二阶矩为 $P$，噪声的二阶矩为 $R$，且两者不相关：",
        )
        e, P, R = lecture.let("e", n), lecture.let("P", n, n), lecture.let("R", m, m)
        lecture.assume(random(e), random(v), shown=False)
        lecture.assume(expectation(e @ e.T) == P, expectation(v @ v.T) == R, expectation(e @ v.T) == 0)
        lecture.say(
            "So for any gain, the new error has this covariance, which is Joseph's form:",
            "所以对任何增益，新误差的协方差如下，称为 Joseph 形式：",
        )
        error = keep @ e - K @ v
        joseph = lecture.chain(
            expectation(error @ error.T),
            equals(keep @ P @ keep.T + K @ R @ K.T, "the cross terms vanish", "交叉项为零"),
        )

    lecture.section("The best gain", "最优增益")
    lecture.say(
        "We take both covariances to be positive definite, and minimise the total variance.",
        "设两个协方差都正定。我们最小化总方差。",
    )
    P, R = lecture.let("P", n, n), lecture.let("R", m, m)
    lecture.assume(definite(P), definite(R))
    with lecture.scope():
        gain = lecture.minimize(lecture.define("J", trace(joseph)), K)[K]

    lecture.section("The covariance at the best gain", "最优增益下的协方差")
    lecture.say("With this gain, Joseph's form shortens:", "取这个增益，Joseph 形式可以化简：")
    lecture.assume(gain == K)
    lecture.chain(
        joseph,
        equals(keep @ P + (K @ (H @ P @ H.T + R) - P @ H.T) @ K.T, "collect terms", "合并整理"),
        equals(keep @ P, "the bracket is zero at the best gain", "最优增益使括号为零"),
    )
    lecture.say(
        "The short form is cheaper. Joseph's form stays symmetric and semidefinite when the gain is rounded.",
        "简短的形式计算量小；而当增益有舍入误差时，Joseph 形式仍保持对称与半正定。",
    )
    return lecture
