"""Ridge regression, solved for the weights and again for the dual variables."""

from derivation.courses.lecture import Lecture, equals, norm, put, sizes


def write() -> Lecture:
    m, n = sizes("m n")
    lecture = Lecture("Ridge regression", "岭回归")
    lecture.say(
        r"The rows of $X \in \mathbb{R}^{m \times n}$ are $m$ examples with $n$ features each, and "
        r"$y \in \mathbb{R}^m$ holds their targets. We predict the targets by $X w$, with weights "
        r"$w \in \mathbb{R}^n$.",
        r"$X \in \mathbb{R}^{m \times n}$ 的各行是 $m$ 个样本，每个样本有 $n$ 个特征，$y \in \mathbb{R}^m$ "
        r"是它们的目标值。我们用 $X w$ 预测目标值，其中 $w \in \mathbb{R}^n$ 是权重。",
    )
    X, y, w = lecture.let("X", m, n), lecture.let("y", m), lecture.let("w", n)
    lecture.say(
        "Least squares has no unique solution when the features are dependent. The cure is a penalty on large "
        r"weights, of some strength $\alpha > 0$:",
        r"当特征线性相关时，最小二乘的解不唯一。解决的办法是对过大的权重加以惩罚，其强度为 $\alpha > 0$：",
    )
    alpha = lecture.let(r"\alpha")
    L = lecture.define("L", norm(X @ w - y) ** 2 + alpha * norm(w) ** 2)
    lecture.assume(alpha > 0, shown=False)

    lecture.section("The weights", "求解权重")
    found = lecture.minimize(L, w)
    primal = lecture.box(found[w])

    lecture.section("The dual form", "对偶形式")
    lecture.say(
        rf"The solution {primal} inverts an $n \times n$ matrix. With fewer examples than features there is a cheaper "
        rf"way. "
        r"Take as the unknown the scaled residual $a \in \mathbb{R}^m$:",
        f"解 {primal} "
        r"要对 $n \times n$ 矩阵求逆。样本少于特征时，有更省的做法。改用缩放后的残差 $a \in \mathbb{R}^m$ "
        "作未知量：",
    )
    a = lecture.let("a", m)
    residual = y - X @ w
    with lecture.scope():
        lecture.assume(alpha * a == residual)
        lecture.say(
            "At the minimum, the weights are then a combination of the examples:",
            "在最小值点，权重是各样本的线性组合：",
        )
        substitute = put(X @ w - y, -(alpha * a), "definition of $a$", "由 $a$ 的定义")
        stationary = lecture.argue(found.conditions[0], substitute)
        combination = lecture.solve(stationary, w)
    with lecture.scope():
        lecture.say("Put that back into the equation for $a$:", "把它代回 $a$ 的方程：")
        dual = lecture.solve(alpha * a == residual.replace(w, combination), a)
    lecture.say(r"So we need to invert only an $m \times m$ matrix:", r"所以只需对 $m \times m$ 矩阵求逆：")
    lecture.chain(found[w], equals(combination.replace(a, dual), "both solve the same equation", "两者满足同一方程"))
    lecture.box()
    lecture.say(
        "The examples now meet only in their inner products, in $X X^T$. To put a kernel in their place is kernel "
        "ridge regression.",
        "此时样本只以内积的形式出现在 $X X^T$ 中。把内积换成核函数，就得到核岭回归。",
    )
    return lecture
