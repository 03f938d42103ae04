"""The Kalman filter: its prediction, and its update by a measurement."""

from derivation.courses.lecture import (
    Lecture,
    covariance,
    definite,
    equals,
    expand,
    expectation,
    eye,
    independent,
    moments,
    normal,
    random,
    simplify,
    sizes,
    trace,
    unfold,
)

n, m = sizes("n m")


def write() -> Lecture:
    lecture = Lecture("The Kalman filter", "卡尔曼滤波")
    lecture.say(
        "The filter tracks a moving state, with an estimate and the covariance of its error. It predicts where the "
        "state goes, and then corrects the prediction by a measurement.",
        "卡尔曼滤波用一个估计值及其误差的协方差来跟踪变化的状态：先预测状态的去向，再用测量值修正预测。",
    )
    with lecture.scope():
        _prediction(lecture)

    lecture.section("The update", "更新")
    lecture.say(
        r"Now $\hat{x} \in \mathbb{R}^n$ is the prediction of the state $x \in \mathbb{R}^n$. A sensor "
        r"$H \in \mathbb{R}^{m \times n}$ measures the state, with some noise $v \in \mathbb{R}^m$. We correct the "
        r"estimate by a gain $K \in \mathbb{R}^{n \times m}$ times the surprise:",
        r"现在 $\hat{x} \in \mathbb{R}^n$ 是对状态 $x \in \mathbb{R}^n$ 的预测。传感器 "
        r"$H \in \mathbb{R}^{m \times n}$ 对状态作测量，测量带有噪声 $v \in \mathbb{R}^m$。我们用增益 "
        r"$K \in \mathbb{R}^{n \times m}$ 乘以新息来修正估计：",
    )
    x, estimate, v = lecture.let("x", n), lecture.let(r"\hat{x}", n), lecture.let("v", m)
    H, K = lecture.let("H", m, n), lecture.let("K", n, m)
    z = lecture.define("z", H @ x + v)
    updated = lecture.define(r"\tilde{x}", estimate + K @ (z - H @ estimate))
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
        general = lecture.box()

    lecture.section("The best gain", "最优增益")
    lecture.say(
        r"Suppose that $P \in \mathbb{R}^{n \times n}$ and $R \in \mathbb{R}^{m \times m}$ have full rank:",
        r"设 $P \in \mathbb{R}^{n \times n}$ 与 $R \in \mathbb{R}^{m \times m}$ 都满秩：",
    )
    P, R = lecture.let("P", n, n), lecture.let("R", m, m)
    lecture.assume(definite(P), definite(R))
    lecture.say(
        f"The best gain leaves the least total variance, which is the trace of {general}:",
        f"最优增益使总方差最小，即最小化 {general} 的迹：",
    )
    with lecture.scope():
        gain = lecture.minimize(lecture.define("J", trace(joseph)), K)[K]
        optimal = lecture.box(gain)

    lecture.section("The covariance at the best gain", "最优增益下的协方差")
    lecture.say(f"For any gain, {general} is", f"对任何增益，{general} 都等于")
    spread = lecture.chain(joseph, expand())
    lecture.say(f"With the gain {optimal},", f"取增益 {optimal}")
    best = lecture.define(r"\hat{K}", gain)
    lecture.say("all but two of these terms cancel:", "则除两项外其余各项相消：")
    lecture.chain(
        spread.replace(K, best),
        simplify(r"definition of $\hat{K}$", r"由 $\hat{K}$ 的定义"),
        equals(keep.replace(K, best) @ P, "factor", "提取公因子"),
    )
    lecture.box()
    lecture.say(
        "The short form is cheaper. Joseph's form stays symmetric and semidefinite when the gain is rounded.",
        "简短的形式计算量小；而当增益有舍入误差时，Joseph 形式仍保持对称与半正定。",
    )
    return lecture


def _prediction(lecture: Lecture) -> None:
    lecture.section("The prediction", "预测")
    lecture.say(
        r"In one step the state $x \in \mathbb{R}^n$ is multiplied by $F \in \mathbb{R}^{n \times n}$, and disturbed "
        r"by some noise $w \in \mathbb{R}^n$ of covariance $Q \in \mathbb{R}^{n \times n}$. The noise is independent "
        r"of the state, which we know only by its estimate $\hat{x} \in \mathbb{R}^n$ and the covariance "
        r"$P \in \mathbb{R}^{n \times n}$:",
        r"每过一步，状态 $x \in \mathbb{R}^n$ 被乘以 $F \in \mathbb{R}^{n \times n}$，并受到协方差为 "
        r"$Q \in \mathbb{R}^{n \times n}$ 的噪声 $w \in \mathbb{R}^n$ 的扰动。噪声与状态相互独立；关于状态，"
        r"我们只知道估计值 $\hat{x} \in \mathbb{R}^n$ 与协方差 $P \in \mathbb{R}^{n \times n}$：",
    )
    x, estimate, w = lecture.let("x", n), lecture.let(r"\hat{x}", n), lecture.let("w", n)
    F, P, Q = lecture.let("F", n, n), lecture.let("P", n, n), lecture.let("Q", n, n)
    lecture.assume(independent(x, w), shown=False)
    lecture.assume(normal(x, estimate, P), normal(w, 0, Q))
    lecture.say(
        "The prediction is the mean of the next state, and the noise adds to its covariance:",
        "预测值是下一时刻状态的均值，而噪声使协方差增大：",
    )
    lecture.chain(expectation(F @ x + w), moments("the noise has mean zero", "噪声的均值为零"))
    lecture.box()
    lecture.chain(covariance(F @ x + w), moments("independent variances add", "独立变量的方差相加"))
    lecture.box()
