"""Probabilistic PCA: the model, its maximum-likelihood parameters, and the posterior of a code."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    at_least,
    covariance,
    det,
    diag,
    equals,
    eye,
    formula,
    hence,
    independent,
    inv,
    log,
    moments,
    norm,
    normal,
    put,
    simplify,
    sizes,
    total,
    trace,
)

n, c = sizes("n c")


def write() -> Lecture:
    lecture = Lecture("Probabilistic PCA", "概率主成分分析")
    lecture.say(
        r"A centred example is made from a hidden code by the loadings $W \in \mathbb{R}^{n \times c}$, and noise of "
        r"variance $v > 0$ is added to each feature.",
        r"中心化的样本由隐编码经载荷矩阵 $W \in \mathbb{R}^{n \times c}$ 生成，每个特征再加上方差为 $v > 0$ 的噪声。",
    )
    W, v = lecture.let("W", n, c), lecture.let("v")
    lecture.assume(v > 0, shown=False)
    with lecture.scope():
        lecture.say(
            r"The code $z \in \mathbb{R}^c$ and the noise $\epsilon \in \mathbb{R}^n$ are independent, and",
            r"编码 $z \in \mathbb{R}^c$ 与噪声 $\epsilon \in \mathbb{R}^n$ 相互独立，且",
        )
        z, noise = lecture.let("z", c), lecture.let(r"\epsilon", n)
        lecture.assume(independent(z, noise), shown=False)
        lecture.assume(normal(z, 0, eye(c)), normal(noise, 0, v * eye(n)))
        lecture.say(
            "So the example is Gaussian, with mean zero and the covariance", "所以样本服从均值为零的高斯分布，协方差为"
        )
        model = lecture.chain(covariance(W @ z + noise), moments("independent variances add", "独立变量的方差相加"))
        lecture.box()

    lecture.section("The likelihood", "似然")
    with lecture.scope():
        lecture.say(
            r"The data enter only through their covariance $S \in \mathbb{R}^{n \times n}$, which is symmetric. But "
            "for a constant and a factor, the negative log-likelihood is $J$:",
            r"数据只通过对称的样本协方差 $S \in \mathbb{R}^{n \times n}$ 起作用。除去常数与一个因子，负对数似然就是 "
            r"$J$：",
        )
        S = lecture.let("S", n, n)
        lecture.assume(S.T == S, shown=False)
        C = lecture.define("C", model)
        J = lecture.define("J", _misfit(C, S))
        lecture.say("Differentiate by the loadings:", "对载荷矩阵求导：")
        slope = lecture.grad(J, W)
        lecture.say("At a stationary point,", "在驻点处，")
        lecture.argue(slope == 0, hence(W == lecture.simplified(W - C @ slope / 2), "multiply by $C$", "左乘 $C$"))
        lecture.say(
            "Tipping and Bishop showed that at every such point the model's covariance shares its eigenvectors with "
            "the data's. We go on from there.",
            "Tipping 与 Bishop 证明了：在每个这样的点上，模型的协方差与样本协方差有相同的特征向量。下面由此出发。",
        )
    with lecture.scope():
        _eigenvalues(lecture, v)
    with lecture.scope():
        _loadings(lecture, model, W, v)
    _codes(lecture, W, v)
    return lecture


def _eigenvalues(lecture: Lecture, v: Formula) -> None:
    j = lecture.index("j", n)
    lecture.section("The best variances", "最优的方差")
    lecture.say(
        r"In that basis both matrices are diagonal. Let the data have the variances $d \in \mathbb{R}^n$ there, and "
        r"the model $g \in \mathbb{R}^n$:",
        r"在这组基下两个矩阵都是对角阵。设数据在各方向上的方差为 $d \in \mathbb{R}^n$，模型的方差为 "
        r"$g \in \mathbb{R}^n$：",
    )
    d, g = lecture.let("d", n), lecture.let("g", n)
    lecture.assume(formula(c) < n, d[j] > 0, g[j] > 0)
    lecture.say(
        "The negative log-likelihood then has one term for each direction:", "于是负对数似然中每个方向各占一项："
    )
    each = log(g[j]) + d[j] / g[j]
    lecture.chain(_misfit(diag(g), diag(d)), equals(total(j, each), "diagonal matrices", "都是对角阵"))
    terms = lecture.number()
    lecture.say(
        f"Along the $c$ directions of the loadings, the model's variance is free. Its term of {terms} is least at "
        "the variance of the data:",
        f"沿载荷所在的 $c$ 个方向，模型的方差可以自由选取。{terms} 中相应的项在它等于数据的方差时最小：",
    )
    with lecture.scope():
        matched = lecture.solve(lecture.grad(each, g[j]) == 0, g[j])
        lecture.say("No other value does better:", "其他取值都不会更好：")
        least, ratio = lecture.simplified(each.replace(g[j], matched)), matched / g[j]
        lecture.chain(
            each,
            equals(least + (ratio - 1 - log(ratio)), "regroup", "重新组合"),
            at_least(least, "the tangent of the logarithm", "对数的切线不等式"),
        )
    lecture.say(
        "All the other directions share the variance $v$. Tipping and Bishop showed that it is best to leave them the "
        "smallest of the data's variances, which we put last. With the sum $R$ of those, their terms add up to $G$:",
        "其余方向共用同一个方差 $v$。Tipping 与 Bishop 证明了，最好把数据的方差中最小的那些留给它们，"
        "我们把这些排在最后。记这些方差之和为 $R$，则相应各项之和为 $G$：",
    )
    lost = lecture.define("R", total(lecture.index("j", n, low=c + 1), d[j]))
    shared = lecture.define("G", (n - c) * log(v) + lost / v)
    lecture.chain(
        total(lecture.index("j", n, low=c + 1), each.replace(g[j], v)), equals(shared, "count the terms", "数出项数")
    )
    lecture.say("Set its derivative to zero:", "令它的导数为零：")
    lecture.solve(lecture.grad(shared, v) == 0, v)
    lecture.box()
    lecture.say(
        "By the same tangent this is the minimum: the noise is the mean of the variances that are left out.",
        "由同一个切线不等式，这就是最小值点：噪声方差等于被舍弃的方差的平均值。",
    )


def _loadings(lecture: Lecture, model: Formula, W: Formula, v: Formula) -> None:
    lecture.section("The best loadings", "最优的载荷")
    lecture.say(
        r"Let the columns of $U \in \mathbb{R}^{n \times c}$ be the eigenvectors that are kept, and stretch them by "
        r"the lengths $s \in \mathbb{R}^c$:",
        r"设 $U \in \mathbb{R}^{n \times c}$ 的各列是保留的特征向量，把它们分别伸长到长度 $s \in \mathbb{R}^c$：",
    )
    U, s = lecture.let("U", n, c), lecture.let("s", c)
    lecture.assume(U.T @ U == eye(c), W == U @ diag(s))
    lecture.say(
        "Along these, the model's variance is the square of the length, plus the noise:",
        "沿这些方向，模型的方差等于长度的平方加上噪声：",
    )
    along = lecture.chain(
        U.T @ model @ U,
        put(W, U @ diag(s), "the loadings", "代入载荷").minor,
        simplify("orthonormality", "标准正交性", using=[U.T @ U == eye(c)]),
    )
    lecture.say(
        r"It must equal the variance $d \in \mathbb{R}^c$ of the data there, which exceeds the noise:",
        r"它应当等于数据沿这些方向的方差 $d \in \mathbb{R}^c$，而后者大于噪声方差：",
    )
    d, j = lecture.let("d", c), lecture.index("j", c)
    lecture.assume(d[j] > v, s[j] > 0)
    lecture.solve(
        lecture.argue(along[j, j] == d[j], put(along[j, j], s[j] ** 2 + v, "take the entry", "取该对角元")), s[j]
    )
    lecture.box()
    lecture.say(
        "So the loadings are the principal components, each shortened for the noise. Any rotation of the code gives "
        "the same model.",
        "所以载荷就是各个主成分，只是因噪声而有所缩短。把编码任意旋转，得到的模型不变。",
    )


def _codes(lecture: Lecture, W: Formula, v: Formula) -> None:
    lecture.section("The code of an example", "样本的编码")
    lecture.say(
        r"Given an example $x \in \mathbb{R}^n$, the code $z \in \mathbb{R}^c$ is Gaussian. Its mean is its most "
        "probable value, which minimises",
        r"给定样本 $x \in \mathbb{R}^n$，编码 $z \in \mathbb{R}^c$ 服从高斯分布。它的均值就是最可能的取值，"
        r"即下式的最小值点：",
    )
    x, z = lecture.let("x", n), lecture.let("z", c)
    H = lecture.define("H", norm(x - W @ z) ** 2 + v * norm(z) ** 2)
    lecture.solve(lecture.grad(H, z) == 0, z)
    lecture.box()
    lecture.say(
        "The noise shrinks the code towards zero. As it vanishes, this becomes the orthogonal projection of PCA.",
        "噪声使编码向零收缩。当噪声趋于零时，它就变成 PCA 的正交投影。",
    )


def _misfit(model: Formula, data: Formula) -> Formula:
    """The negative log-likelihood of a centred Gaussian, from its covariance and that of the data."""
    return log(det(model)) + trace(inv(model) @ data)
