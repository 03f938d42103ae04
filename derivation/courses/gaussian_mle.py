"""The maximum-likelihood mean and covariance of a Gaussian."""

from sympy import pi

from derivation.courses.lecture import Lecture, definite, det, inv, log, simplify, sizes, total


def write() -> Lecture:
    m, n = sizes("m n")
    lecture = Lecture("Maximum likelihood for a Gaussian", "高斯分布的最大似然估计")
    lecture.say(
        r"We see $m$ points $x_k \in \mathbb{R}^n$, and fit to them a normal distribution with the parameters "
        r"$\mu \in \mathbb{R}^n$ and $\Sigma \in \mathbb{R}^{n \times n}$, where",
        r"观测到 $m$ 个点 $x_k \in \mathbb{R}^n$，我们用参数为 $\mu \in \mathbb{R}^n$ 和 "
        r"$\Sigma \in \mathbb{R}^{n \times n}$ 的正态分布去拟合它们，其中",
    )
    k = lecture.index("k", m)
    mu, Sigma, x = lecture.let(r"\mu", n), lecture.let(r"\Sigma", n, n), lecture.let("x", n, over=k)
    lecture.assume(definite(Sigma))
    lecture.say("The log-likelihood is the sum of their log-densities:", "对数似然是各点的对数密度之和：")
    distance = (x - mu).T @ inv(Sigma) @ (x - mu)
    likelihood = -(m * n / 2 * log(2 * pi)) - m / 2 * log(det(Sigma)) - total(k, distance) / 2
    ell = lecture.define(r"\ell", likelihood)

    lecture.section("The mean", "均值")
    with lecture.scope():
        mean = lecture.maximize(ell, mu)[mu]
        best = lecture.box(mean)

    lecture.section("The covariance", "协方差")
    lecture.say(
        rf"The best mean {best} does not depend on $\Sigma$, so we fix it there. The data then enter only through",
        rf"最优均值 {best} 与 $\Sigma$ 无关，所以可以把它固定下来。这时数据只通过下面的量起作用：",
    )
    centre = lecture.define(r"\bar{x}", mean)
    S = lecture.define("S", total(k, (x - centre) @ (x - centre).T) / m)
    lecture.say("and the log-likelihood becomes", "对数似然化为")
    shorter = lecture.chain(likelihood.replace(mu, centre), simplify("the trace is cyclic", "迹的循环性", names=(S,)))
    lecture.say("With more points than dimensions, in general position,", "当点数多于维数且各点处于一般位置时，")
    lecture.assume(definite(S))
    lecture.box(lecture.maximize(shorter, Sigma)[Sigma])
    return lecture
