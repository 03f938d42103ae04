"""Bayesian linear regression: the posterior of the weights, and the distribution of a prediction."""

from derivation.courses.lecture import (
    Lecture,
    covariance,
    equals,
    expectation,
    independent,
    inv,
    moments,
    norm,
    normal,
    sizes,
)


def write() -> Lecture:
    m, n = sizes("m n")
    lecture = Lecture("Bayesian linear regression", "贝叶斯线性回归")
    with lecture.scope():
        lecture.say(
            r"The targets $y \in \mathbb{R}^m$ are $X w$ plus Gaussian noise of precision $\beta > 0$, where the rows "
            r"of $X \in \mathbb{R}^{m \times n}$ are the examples. The prior of the weights $w \in \mathbb{R}^n$ is "
            r"Gaussian about zero, with precision $\alpha > 0$. By Bayes' rule the posterior is proportional to the "
            "likelihood times the prior. So, but for a constant, its negative logarithm is",
            r"目标值 $y \in \mathbb{R}^m$ 等于 $X w$ 加上精度为 $\beta > 0$ 的高斯噪声，其中 "
            r"$X \in \mathbb{R}^{m \times n}$ 的各行是样本。权重 $w \in \mathbb{R}^n$ 的先验是均值为零、精度为 "
            r"$\alpha > 0$ 的高斯分布。由贝叶斯公式，后验正比于似然与先验之积，所以除去一个常数，它的负对数为",
        )
        X, y, w = lecture.let("X", m, n), lecture.let("y", m), lecture.let("w", n)
        alpha, beta = lecture.let(r"\alpha"), lecture.let(r"\beta")
        lecture.assume(alpha > 0, beta > 0, shown=False)
        J = lecture.define("J", beta * norm(y - X @ w) ** 2 / 2 + alpha * norm(w) ** 2 / 2)

        lecture.section("The posterior", "后验分布")
        lecture.say(
            "A Gaussian peaks at its mean, so we look for the peak:", "高斯分布的峰值位于均值处，所以先求峰值的位置："
        )
        peak = lecture.solve(lecture.grad(J, w) == 0, w)
        lecture.say("Its precision is the curvature of the negative logarithm:", "它的精度矩阵就是负对数的曲率：")
        precision = lecture.hessian(J, w)
        lecture.say("So the mean and the covariance should be", "所以均值与协方差应当是")
        mean = lecture.define(r"\mu", peak)
        first = lecture.box()
        spread = lecture.define(r"\Sigma", inv(precision))
        second = lecture.box()
        lecture.say("To confirm it, complete the square:", "配方即可验证：")
        lecture.chain(
            J,
            equals(
                (w - mean).T @ inv(spread) @ (w - mean) / 2 + J.body.replace(w, mean),
                r"the gradient is zero at $\mu$",
                r"梯度在 $\mu$ 处为零",
            ),
        )
        lecture.say(
            r"Only the first term holds $w$, and it is the exponent of just that Gaussian. The mean is the "
            r"solution of ridge regression with the penalty $\alpha / \beta$. More data add to the precision, and so "
            "narrow the posterior.",
            r"只有第一项含 $w$，而它正是该高斯分布的指数。均值就是惩罚系数为 $\alpha / \beta$ 的岭回归的解。"
            "数据越多，精度越大，后验就越集中。",
        )

    lecture.section("A prediction", "预测")
    lecture.say(
        rf"Now let $w \in \mathbb{{R}}^n$ follow the posterior, with $\mu \in \mathbb{{R}}^n$ from {first} and "
        rf"$\Sigma \in \mathbb{{R}}^{{n \times n}}$ from {second}. A new example $x \in \mathbb{{R}}^n$ has noise "
        r"$\epsilon \in \mathbb{R}$ of its own, again of precision $\beta > 0$:",
        rf"现在设 $w \in \mathbb{{R}}^n$ 服从后验分布，其中 $\mu \in \mathbb{{R}}^n$ 由 {first} 给出，"
        rf"$\Sigma \in \mathbb{{R}}^{{n \times n}}$ 由 {second} 给出。新样本 $x \in \mathbb{{R}}^n$ 有它自己的噪声 "
        r"$\epsilon \in \mathbb{R}$，精度仍为 $\beta > 0$：",
    )
    w, mean, spread = lecture.let("w", n), lecture.let(r"\mu", n), lecture.let(r"\Sigma", n, n)
    x, noise, beta = lecture.let("x", n), lecture.let(r"\epsilon"), lecture.let(r"\beta")
    lecture.assume(beta > 0, independent(w, noise), shown=False)
    lecture.assume(normal(w, mean, spread), normal(noise, 0, 1 / beta))
    lecture.say(
        "Its target is a sum of independent Gaussians, and so a Gaussian, with",
        "它的目标值是独立高斯变量之和，因而也服从高斯分布，且",
    )
    target = x.T @ w + noise
    lecture.chain(expectation(target), moments("the noise has mean zero", "噪声的均值为零"))
    lecture.box()
    lecture.chain(covariance(target), moments("independent variances add", "独立变量的方差相加"))
    lecture.box()
    lecture.say(
        "One term is the noise, which no data can remove. The other is our doubt about the weights, which is greatest "
        "in the directions where the examples vary least.",
        "其中一项是噪声，再多的数据也无法消除；另一项来自权重的不确定性，在样本变化最小的方向上最大。",
    )
    return lecture
