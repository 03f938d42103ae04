"""Logistic regression: the gradient, the Hessian, and Newton's method."""

from derivation.courses.lecture import (
    Lecture,
    at_least,
    diag,
    equals,
    hadamard,
    invertible,
    log,
    ones,
    sigmoid,
    sizes,
    total,
)


def write() -> Lecture:
    m, n = sizes("m n")
    lecture = Lecture("Logistic regression", "逻辑回归")
    lecture.say(
        r"The rows of $X \in \mathbb{R}^{m \times n}$ are $m$ examples, and $y \in \mathbb{R}^m$ holds their labels, "
        r"each 0 or 1. The weights $w \in \mathbb{R}^n$ give each example a score, and the sigmoid turns it into the "
        "probability of a 1. The loss is the negative log-likelihood:",
        r"$X \in \mathbb{R}^{m \times n}$ 的各行是 $m$ 个样本，$y \in \mathbb{R}^m$ 是它们的标签，取 0 或 1。"
        r"权重 $w \in \mathbb{R}^n$ 给每个样本打分，sigmoid 函数把得分变为标签取 1 的概率。损失是负对数似然：",
    )
    X, y, w = lecture.let("X", m, n), lecture.let("y", m), lecture.let("w", n)
    z = lecture.define("z", X @ w)
    p = lecture.define("p", sigmoid(z))
    L = lecture.define("L", -(y.T @ log(p)) - (ones(m) - y).T @ log(ones(m) - p))

    lecture.section("The gradient", "梯度")
    lecture.say(
        r"Work backwards from the loss, with $\odot$ and $\oslash$ for products and quotients entry by entry:",
        r"从损失往回求导，其中 $\odot$ 与 $\oslash$ 表示逐元素的乘与除：",
    )
    lecture.grad(L, p)
    by_probability = lecture.number()
    lecture.say(
        f"The slope of the sigmoid cancels the denominators of {by_probability}, and leaves the error of each "
        f"prediction:",
        f"sigmoid 函数的导数恰好约去 {by_probability} 的分母，剩下的就是每个预测的误差：",
    )
    lecture.grad(L, z)
    lecture.number()
    lecture.say("So the gradient weighs each example by its error:", "所以梯度就是以误差为权的样本之和：")
    slope = lecture.grad(L, w)
    gradient = lecture.box()

    lecture.section("The Hessian", "Hesse 矩阵")
    lecture.say(
        f"To differentiate {gradient} again, put the slopes of the sigmoid on a diagonal:",
        f"为了对 {gradient} 再求导，把 sigmoid 的各个导数排在对角线上：",
    )
    lecture.define("S", diag(hadamard(p, ones(m) - p)))
    curvature = lecture.hessian(L, w)
    hessian = lecture.box()
    lecture.say(
        r"Along any direction $v \in \mathbb{R}^n$ the curvature is a weighted sum of squares:",
        r"沿任意方向 $v \in \mathbb{R}^n$ 的曲率是一个加权平方和：",
    )
    v, k = lecture.let("v", n), lecture.index("k", m)
    lecture.chain(
        v.T @ curvature @ v,
        equals(total(k, p[k] * (1 - p[k]) * (X[k, :] @ v) ** 2), "definition of $S$", "由 $S$ 的定义"),
        at_least(0, "each $p_k$ lies between 0 and 1", "每个 $p_k$ 都在 0 与 1 之间"),
    )
    lecture.say(
        "So the loss is convex, and any point where the gradient is zero is a global minimum. There is none if a "
        "hyperplane separates the classes: the weights then grow for ever, unless a penalty holds them.",
        "所以损失是凸的，梯度为零的点就是全局最小值点。但若两类能被超平面完全分开，这样的点并不存在：不加惩罚项的话，"
        "权重会无限增大。",
    )

    lecture.section("Newton's method", "Newton 法")
    lecture.say("Let no feature be a combination of the others, so that", "设没有哪个特征是其他特征的线性组合，于是")
    lecture.assume(invertible(curvature))
    lecture.say(
        rf"No formula solves for $w$, so we improve it by steps $d \in \mathbb{{R}}^n$. By {gradient} and {hessian}, "
        "a step makes the gradient zero, to first order, if",
        rf"$w$ 没有闭式解，所以逐步改进，每步为 $d \in \mathbb{{R}}^n$。由 {gradient} 与 {hessian}，"
        rf"要使梯度在一阶近似下为零，需要",
    )
    d = lecture.let("d", n)
    lecture.solve(slope + curvature @ d == 0, d)
    lecture.box()
    lecture.say(
        "This is a least-squares fit in which $S$ weighs the examples. Since $S$ changes with $w$, the method is "
        "called iteratively reweighted least squares.",
        "这是以 $S$ 为样本权重的最小二乘拟合。由于 $S$ 随 $w$ 变化，该方法称为迭代重加权最小二乘。",
    )
    return lecture
