"""Scaled dot-product attention: why it is scaled, and its backward pass."""

from derivation.courses.lecture import (
    Lecture,
    covariance,
    equals,
    eye,
    independent,
    moments,
    normal,
    ones,
    simplify,
    sizes,
    softmax,
    sqrt,
    trace,
)

m, n, d, c = sizes("m n d c")


def write() -> Lecture:
    lecture = Lecture("Attention", "注意力机制")
    lecture.say(
        "Attention compares a query with each of $n$ keys, and returns an average of their values, in which the keys "
        "that match best weigh most.",
        "注意力机制把一个查询与 $n$ 个键逐一比较，返回各键对应的值的加权平均，越匹配的键权重越大。",
    )
    with lecture.scope():
        _scaling(lecture)
    with lecture.scope():
        _one_query(lecture)
    with lecture.scope():
        _all_queries(lecture)
    return lecture


def _scaling(lecture: Lecture) -> None:
    lecture.section("Why the scores are scaled", "为什么要缩放得分")
    lecture.say(
        r"The score of a query $q \in \mathbb{R}^d$ and a key $k \in \mathbb{R}^d$ is their inner product. Before "
        "training they are much like independent noise:",
        r"查询 $q \in \mathbb{R}^d$ 与键 $k \in \mathbb{R}^d$ 的得分是它们的内积。训练之前，它们近似于相互独立的噪声：",
    )
    q, k = lecture.let("q", d), lecture.let("k", d)
    lecture.assume(independent(q, k), shown=False)
    lecture.assume(normal(q, 0, eye(d)), normal(k, 0, eye(d)))
    lecture.say("Then the variance of a score grows with the dimension:", "这时得分的方差随维数增长：")
    lecture.chain(
        covariance(k.T @ q),
        equals(trace(covariance(k) @ covariance(q)), "independent, with mean zero", "相互独立且均值为零"),
        moments("each of $d$ entries adds one", "$d$ 个分量各贡献一").then(simplify("")),
    )
    lecture.say(
        r"Large scores would give one key all the weight, and the softmax would then pass back almost no gradient. So "
        r"we divide them by $\sqrt{d}$.",
        r"得分过大会使一个键独占全部权重，softmax 就几乎传不回梯度。所以把得分除以 $\sqrt{d}$。",
    )


def _one_query(lecture: Lecture) -> None:
    lecture.section("One query", "单个查询")
    lecture.say(
        r"The keys are the rows of $K \in \mathbb{R}^{n \times d}$, and the values those of "
        r"$V \in \mathbb{R}^{n \times c}$. A query $q \in \mathbb{R}^d$ gives scores, weights and an output:",
        r"各个键是 $K \in \mathbb{R}^{n \times d}$ 的行，各个值是 $V \in \mathbb{R}^{n \times c}$ 的行。"
        r"由查询 $q \in \mathbb{R}^d$ 依次得到得分、权重与输出：",
    )
    q, K, V = lecture.let("q", d), lecture.let("K", n, d), lecture.let("V", n, c)
    s = lecture.define("s", 1 / sqrt(d) * (K @ q))
    a = lecture.define("a", softmax(s))
    o = lecture.define("o", V.T @ a)
    lecture.say(
        r"Later layers hand back the gradient $g \in \mathbb{R}^c$ of the loss in the output. To first order, then, "
        "the loss changes as",
        r"后面的层传回损失对输出的梯度 $g \in \mathbb{R}^c$。所以在一阶近似下，损失的变化与下式相同：",
    )
    g = lecture.let("g", c)
    L = lecture.define("L", g.T @ o)
    lecture.say("Each value gets that gradient in proportion to its weight:", "每个值按它的权重分得这个梯度：")
    lecture.grad(L, V)
    lecture.box()
    lecture.say(
        "The weights depend on the scores through the Jacobian of the softmax:",
        "权重通过 softmax 的 Jacobi 矩阵依赖于得分：",
    )
    lecture.grad(a, s)
    lecture.say(
        "So a score's gradient compares its own value with the output, along $g$:",
        "所以一个得分的梯度，就是沿 $g$ 的方向把它对应的值与输出相比较：",
    )
    delta = lecture.define(r"\delta", lecture.grad(L, s))
    signal = lecture.box()
    lecture.say(
        "These add up to zero, as one key gains only what the others lose:",
        "它们之和为零，因为一个键多得的权重正是其他键失去的：",
    )
    lecture.chain(ones(n).T @ delta, equals(0, "the weights add up to one", "权重之和为一"))
    lecture.say(
        f"The scores are linear in the query and in the keys, so by {signal},",
        f"得分关于查询与键都是线性的，所以由 {signal}，",
    )
    for part in (q, K):
        lecture.grad(L, part)
        lecture.box()


def _all_queries(lecture: Lecture) -> None:
    lecture.section("All the queries at once", "同时处理全部查询")
    lecture.say(
        r"Stack $m$ queries as the rows of $Q \in \mathbb{R}^{m \times d}$, and the gradients that come back as those "
        r"of $G \in \mathbb{R}^{m \times c}$. With $K \in \mathbb{R}^{n \times d}$ and "
        r"$V \in \mathbb{R}^{n \times c}$ as before, and the softmax taken along each row,",
        r"把 $m$ 个查询按行排成 $Q \in \mathbb{R}^{m \times d}$，传回的梯度按行排成 $G \in \mathbb{R}^{m \times c}$。"
        r"$K \in \mathbb{R}^{n \times d}$ 与 $V \in \mathbb{R}^{n \times c}$ 同前，softmax 按行计算：",
    )
    Q, K, V, G = lecture.let("Q", m, d), lecture.let("K", n, d), lecture.let("V", n, c), lecture.let("G", m, c)
    S = lecture.define("S", 1 / sqrt(d) * (Q @ K.T))
    A = lecture.define("A", softmax(S))
    L = lecture.define("L", trace(G.T @ A @ V))
    lecture.say("The gradient in the scores has one row for each query:", "对得分的梯度中，每个查询占一行：")
    lecture.define("D", lecture.grad(L, S))
    lecture.number()
    lecture.say("The three gradients are then one product of matrices each:", "于是三个梯度各是一个矩阵乘积：")
    for part in (Q, K, V):
        lecture.grad(L, part)
        lecture.box()
