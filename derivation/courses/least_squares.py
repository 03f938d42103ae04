"""Least squares: the normal equations, and the fit as a projection."""

from derivation.courses.lecture import Lecture, inv, norm, simplify, sizes, trace, unfold


def write() -> Lecture:
    m, n = sizes("m n")
    lecture = Lecture("Least squares", "最小二乘法")
    lecture.say(
        r"The rows of $X \in \mathbb{R}^{m \times n}$ are $m$ examples with $n$ features each, and "
        r"$y \in \mathbb{R}^m$ holds their targets. We predict the targets by $X w$, with weights "
        r"$w \in \mathbb{R}^n$.",
        r"$X \in \mathbb{R}^{m \times n}$ 的各行是 $m$ 个样本，每个样本有 $n$ 个特征，$y \in \mathbb{R}^m$ "
        r"是它们的目标值。我们用 $X w$ 预测目标值，其中 $w \in \mathbb{R}^n$ 是权重。",
    )
    X, y, w = lecture.let("X", m, n), lecture.let("y", m), lecture.let("w", n)
    lecture.say("The loss is the sum of the squared errors:", "损失是误差的平方和：")
    L = lecture.define("L", norm(X @ w - y) ** 2)

    lecture.section("The normal equations", "正规方程")
    best = lecture.minimize(L, w)[w]
    solution = lecture.box(best)

    lecture.section("The fit is a projection", "拟合就是投影")
    lecture.say(
        f"By {solution} the best predictions are linear in $y$, through the hat matrix:",
        f"由 {solution}，最优预测关于 $y$ 是线性的，其矩阵称为帽子矩阵：",
    )
    H = lecture.define("H", X @ inv(X.T @ X) @ X.T)
    lecture.chain(X @ best, simplify("definition of $H$", "由 $H$ 的定义", names=(H,)))
    lecture.say("It is symmetric and idempotent, so it is an orthogonal projection:", "它对称且幂等，所以是正交投影：")
    lecture.chain(H.T, unfold(H), simplify("transpose each factor", "逐个转置因子", names=(H,)))
    lecture.chain(H @ H, unfold(H), simplify("the inner factors cancel", "中间的因子相消", names=(H,)))
    lecture.say("The residual is orthogonal to every feature:", "残差与每个特征都垂直：")
    lecture.chain(X.T @ (y - H @ y), unfold(H), simplify("the inverse cancels", "逆矩阵相消"))
    lecture.say("The trace counts the degrees of freedom of the fit:", "它的迹就是拟合的自由度：")
    lecture.chain(trace(H), unfold(H), simplify("the trace is cyclic", "迹的循环性"))
    return lecture
