"""The measurement update of the Kalman filter."""

from derivation.courses.lecture import (
    Lecture,
    definite,
    equals,
    expand,
    expectation,
    eye,
    random,
    simplify,
    sizes,
    trace,
    unfold,
)


def write() -> Lecture:
    n, m = sizes("n m")
    lecture = Lecture("The Kalman gain", "卡尔曼增益")
    lecture.say(
        r"We hold an estimate $\hat{x} \in \mathbb{R}^n$ of a state $x \in \mathbb{R}^n$. A sensor "
        r"$H \in \mathbb{R}^{m \times n}$ measures the state, with some noise $v \in \mathbb{R}^m$. We correct the "
        r"estimate by a gain $K \in \mathbb{R}^{n \times m}$ times the surprise:",
        r"我们有状态 $x \in \mathbb{R}^n$ 的一个估计 $\hat{x} \in \mathbb{R}^n$。传感器 "
        r"$H \in \mathbb{R}^{m \times n}$ 对状态作测量，测量带有噪声 $v \in \mathbb{R}^m$。我们用增益 "
        r"$K \in \mathbb{R}^{n \times m}$ 乘以新息来修正估计：",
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
            r"Call the old error $e \in \mathbb{R}^n$. Its second moment is $P \in \mathbb{R}^{n \times n}$, that "
            r"of the noise is $R \in \mathbb{R}^{m \times m}$, and their product averages to zero:",
            r"把原来的误差记为 $e \in \mathbb{R}^n$。它的二阶矩为 $P \in \mathbb{R}^{n \times n}$，噪声的二阶矩为 "
            r"$R \in \mathbb{R}^{m \times m}$，两者乘积的期望为零：",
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
            simplify("the cross terms vanish", "交叉项为零"),
        )

    lecture.section("The best gain", "最优增益")
    lecture.say(
        r"Suppose that $P \in \mathbb{R}^{n \times n}$ and $R \in \mathbb{R}^{m \times m}$ have full rank:",
        r"设 $P \in \mathbb{R}^{n \times n}$ 与 $R \in \mathbb{R}^{m \times m}$ 都满秩：",
    )
    P, R = lecture.let("P", n, n), lecture.let("R", m, m)
    lecture.assume(definite(P), definite(R))
    lecture.say("The best gain is the one that leaves the least total variance,", "最优增益使总方差最小，即最小化")
    with lecture.scope():
        gain = lecture.minimize(lecture.define("J", trace(joseph)), K)[K]

    lecture.section("The covariance at the best gain", "最优增益下的协方差")
    lecture.say("For any gain,", "对任何增益，")
    spread = lecture.chain(joseph, expand())
    lecture.say("With the best gain,", "取最优增益")
    best = lecture.define(r"\hat{K}", gain)
    lecture.say("all but two of these terms cancel:", "则除两项外其余各项相消：")
    lecture.chain(
        spread.replace(K, best),
        simplify(r"definition of $\hat{K}$", r"由 $\hat{K}$ 的定义"),
        equals(keep.replace(K, best) @ P, "factor", "提取公因子"),
    )
    lecture.say(
        "The short form is cheaper. Joseph's form stays symmetric and semidefinite when the gain is rounded.",
        "简短的形式计算量小；而当增益有舍入误差时，Joseph 形式仍保持对称与半正定。",
    )
    return lecture
