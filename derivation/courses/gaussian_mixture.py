"""Expectation-maximisation for a mixture of Gaussians."""

from derivation.courses.lecture import (
    Lecture,
    Reference,
    at_most,
    definite,
    det,
    equals,
    inv,
    log,
    sizes,
    total,
    trace,
)

m, n, K = sizes("m n K")


def write() -> Lecture:
    lecture = Lecture("EM for a mixture of Gaussians", "高斯混合模型的 EM 算法")
    lecture.say(
        "Each point comes from one of $K$ Gaussians, and we do not see which. Its likelihood is a sum over them, and "
        "the logarithm of a sum has no maximum in closed form. EM maximises a lower bound instead, in two steps that "
        "each have one.",
        "每个点来自 $K$ 个高斯分布之一，但我们不知道是哪一个。它的似然是各分量之和，而和式的对数没有闭式的最大值点。"
        "EM 算法改为最大化一个下界，分两步进行，每一步都有闭式解。",
    )
    with lecture.scope():
        bound = _expectation(lecture)
    with lecture.scope():
        _maximisation(lecture, bound)
    lecture.say(
        "The E step raises the bound until it touches the log-likelihood, and the M step raises it further. So no "
        "round lowers the likelihood. The rounds may still end at a local maximum, or shrink a component onto a "
        "single point, so it pays to start them several times.",
        "E 步把下界抬高到与对数似然相等，M 步再把它进一步抬高，所以每一轮迭代都不会使似然下降。"
        "不过迭代可能停在局部极大值，也可能使某个分量收缩到单个点上，因此最好多取几个初值。",
    )
    return lecture


def _expectation(lecture: Lecture) -> Reference:
    k, j = lecture.index("k", K), lecture.index("j", K)
    lecture.section("The E step", "E 步")
    lecture.say(
        r"Take one point. Let $q_k \in \mathbb{R}$ be the weight of component $k$ times its density there, and share "
        r"the point out among the components by any responsibilities $r_k \in \mathbb{R}$:",
        r"先看一个点。设 $q_k \in \mathbb{R}$ 是第 $k$ 个分量的权重乘以它在该点的密度，"
        r"并按任意一组责任度 $r_k \in \mathbb{R}$ 把这个点分给各分量：",
    )
    q, r = lecture.let("q", over=k), lecture.let("r", over=k)
    lecture.assume(total(k, r) == 1, r > 0, q > 0)
    lecture.say("The likelihood of the point is", "该点的似然为")
    p = lecture.define("p", total(j, q.at(k, j)))
    lecture.say(
        "A logarithm is at most its argument less one, and that gives a lower bound on the log-likelihood:",
        "对数不超过其真数减一，由此得到对数似然的一个下界：",
    )
    below = total(k, r * log(q / r))
    lecture.chain(
        below,
        equals(log(p) + total(k, r * log(q / (r * p))), "the $r_k$ add up to one", "各 $r_k$ 之和为一"),
        at_most(log(p) + total(k, r * (q / (r * p) - 1)), "the tangent of the logarithm", "对数的切线不等式"),
        equals(log(p), "both sums are one", "两个和式都等于一"),
    )
    bound = lecture.number()
    lecture.say(
        "The tangent touches where the argument is one. So the best responsibilities are the posterior probabilities "
        "of the components:",
        "切线在真数为一处与曲线相切，所以最好的责任度就是各分量的后验概率：",
    )
    lecture.solve(q / (r * p) == 1, r)
    lecture.box()
    return bound


def _maximisation(lecture: Lecture, bound: Reference) -> None:
    lecture.section("The M step", "M 步")
    lecture.say(
        f"Now hold the responsibilities fixed, and add up the bounds {bound} of all $m$ points. The logarithm acts on "
        "each product alone, so the sum falls apart: a part for each Gaussian, and a part for the weights.",
        f"现在固定责任度，把全部 $m$ 个点的下界 {bound} 相加。这时对数直接作用在各个乘积上，"
        "所以总和分成互不相干的几部分：每个高斯分量各一部分，权重一部分。",
    )
    with lecture.scope():
        _one_component(lecture)
    with lecture.scope():
        _weights(lecture)


def _one_component(lecture: Lecture) -> None:
    i, j = lecture.index("i", m), lecture.index("j", m)
    lecture.subsection("The mean of a component", "一个分量的均值")
    lecture.say(
        r"Take one component, with the mean $\mu \in \mathbb{R}^n$ and the covariance "
        r"$\Sigma \in \mathbb{R}^{n \times n}$. It has the responsibility $r_i \in \mathbb{R}$ for the point "
        r"$x_i \in \mathbb{R}^n$:",
        r"取一个分量，其均值为 $\mu \in \mathbb{R}^n$，协方差为 $\Sigma \in \mathbb{R}^{n \times n}$，"
        r"它对点 $x_i \in \mathbb{R}^n$ 的责任度为 $r_i \in \mathbb{R}$：",
    )
    mu, Sigma = lecture.let(r"\mu", n), lecture.let(r"\Sigma", n, n)
    r, x = lecture.let("r", over=i), lecture.let("x", n, over=i)
    lecture.assume(definite(Sigma), r > 0)
    lecture.say(
        "Call its share of all the points $N$. Its part $G$ of the bound is, but for a constant, a weighted "
        "log-likelihood:",
        "把它分得的点数记为 $N$。除去常数，它在下界中的部分 $G$ 是一个加权的对数似然：",
    )
    N = lecture.define("N", total(j, r.at(i, j)))
    G = lecture.define("G", -(total(i, r * (log(det(Sigma)) + (x - mu).T @ inv(Sigma) @ (x - mu))) / 2))
    with lecture.scope():
        lecture.box(lecture.maximize(G, mu)[mu])

    lecture.subsection("Its covariance", "该分量的协方差")
    lecture.say(
        r"With $\mu$ at that value, the points enter only through their weighted scatter $S$:",
        r"把 $\mu$ 固定在这个值上，各点就只通过加权散度 $S$ 起作用：",
    )
    S = lecture.define("S", 1 / N * total(i, r * (x - mu) @ (x - mu).T))
    lecture.chain(G, equals(-(N * (log(det(Sigma)) + trace(inv(Sigma) @ S)) / 2), "the trace is cyclic", "迹的循环性"))
    lecture.say(
        "The factor in front does not move the maximum. Suppose that the points do not all lie in a hyperplane:",
        "前面的因子不影响最大值点。设各点不全在同一个超平面上：",
    )
    with lecture.scope():
        lecture.assume(definite(S))
        lecture.box(lecture.maximize(-log(det(Sigma)) - trace(inv(Sigma) @ S), Sigma)[Sigma])


def _weights(lecture: Lecture) -> None:
    k = lecture.index("k", K)
    lecture.subsection("The weights", "权重")
    lecture.say(
        r"Component $k$ has the weight $w_k \in \mathbb{R}$, and the share $N_k \in \mathbb{R}$ of the points:",
        r"第 $k$ 个分量的权重为 $w_k \in \mathbb{R}$，分得的点数为 $N_k \in \mathbb{R}$：",
    )
    w, N = lecture.let("w", over=k), lecture.let("N", over=k)
    lecture.assume(N > 0, w > 0)
    lecture.say("Their part of the bound is", "它们在下界中的部分为")
    F = lecture.define("F", total(k, N * log(w)))
    lecture.box(lecture.maximize(F, w, subject_to=(total(k, w) == 1,))[w])
