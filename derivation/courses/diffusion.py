"""The forward process of a diffusion model: many steps at once, and one step back given the start."""

from derivation.courses.lecture import (
    Lecture,
    covariance,
    expectation,
    eye,
    independent,
    moments,
    norm,
    normal,
    sizes,
    sqrt,
    together,
    unfold,
)

(n,) = sizes("n")


def write() -> Lecture:
    lecture = Lecture("The forward process of a diffusion model", "扩散模型的前向过程")
    lecture.say(
        r"A diffusion model turns an example $x_0 \in \mathbb{R}^n$ into noise, step by step, and learns to undo the "
        r"steps. Step $t$ keeps a share $\alpha_t \in \mathbb{R}$ of the variance, and fills the rest with fresh "
        r"noise. Let $\bar{\alpha}_{t-1} \in \mathbb{R}$ be the product of the shares of all the steps before it:",
        r"扩散模型把样本 $x_0 \in \mathbb{R}^n$ 一步步变成噪声，再学习如何逐步还原。第 $t$ 步保留比例为 "
        r"$\alpha_t \in \mathbb{R}$ 的方差，其余用新的噪声补足。设 $\bar{\alpha}_{t-1} \in \mathbb{R}$ "
        r"是此前各步的比例之积：",
    )
    start, share, kept = lecture.let("x_0", n), lecture.let(r"\alpha_t"), lecture.let(r"\bar{\alpha}_{t-1}")
    lecture.assume(share > 0, share < 1, kept > 0, kept < 1)

    lecture.section("Many steps at once", "一次走完多步")
    with lecture.scope():
        lecture.say(
            r"We show by induction that the earlier steps act as one step with the share $\bar{\alpha}_{t-1}$. Suppose "
            r"so, with the noise $\eta \in \mathbb{R}^n$, and let step $t$ add the independent noise "
            r"$\epsilon \in \mathbb{R}^n$:",
            r"用归纳法证明：此前各步合起来相当于比例为 $\bar{\alpha}_{t-1}$ 的一步。假设确实如此，其噪声为 "
            r"$\eta \in \mathbb{R}^n$；再设第 $t$ 步加入与之独立的噪声 $\epsilon \in \mathbb{R}^n$：",
        )
        old, fresh = lecture.let(r"\eta", n), lecture.let(r"\epsilon", n)
        lecture.assume(independent(old, fresh), shown=False)
        lecture.assume(normal(old, 0, eye(n)), normal(fresh, 0, eye(n)))
        lecture.say(
            "Write $u$ for the example $x_{t-1}$ before that step, and $v$ for $x_t$ after it:",
            "把这一步之前的样本 $x_{t-1}$ 记为 $u$，之后的 $x_t$ 记为 $v$：",
        )
        before = lecture.define("u", sqrt(kept) * start + sqrt(1 - kept) * old)
        after = lecture.define("v", sqrt(share) * before + sqrt(1 - share) * fresh)
        lecture.say(
            "A sum of independent Gaussians is a Gaussian, so two moments fix it:",
            "独立高斯变量之和仍是高斯的，所以由两个矩完全确定：",
        )
        lecture.chain(
            expectation(after), moments("the noise has mean zero", "噪声的均值为零"), together("simplify", "化简")
        )
        lecture.box()
        lecture.chain(
            covariance(after),
            moments("independent variances add", "独立变量的方差相加"),
            together("collect terms", "合并整理"),
        )
        lecture.box()
        lecture.say(
            r"That is again one step, with the share $\alpha_t \bar{\alpha}_{t-1}$. So training can jump from $x_0$ to "
            r"any "
            "step with a single draw of noise. As the product of the shares falls to zero, only standard noise is "
            "left.",
            r"这仍然相当于一步，比例为 $\alpha_t \bar{\alpha}_{t-1}$。所以训练时只需抽一次噪声，就能从 $x_0$ "
            r"跳到任何一步。"
            "当各比例之积趋于零时，剩下的只有标准高斯噪声。",
        )

    lecture.section("One step back", "回退一步")
    lecture.say(
        r"Given $x_0$ and the example $v \in \mathbb{R}^n$ after the step, where was $u \in \mathbb{R}^n$? By Bayes' "
        "rule its density is proportional to that of the step times that of the jump. With their precisions $a$ "
        "and $b$, and but for a constant, its negative logarithm is $J$:",
        r"已知 $x_0$ 以及这一步之后的样本 $v \in \mathbb{R}^n$，之前的 $u \in \mathbb{R}^n$ 在哪里？由贝叶斯公式，"
        "它的密度正比于这一步的密度与此前各步的密度之积。把两者的精度记为 $a$ 与 $b$，除去一个常数，其负对数就是 $J$：",
    )
    before, after = lecture.let("u", n), lecture.let("v", n)
    step, jump = lecture.define("a", 1 / (1 - share)), lecture.define("b", 1 / (1 - kept))
    J = lecture.define(
        "J", step * norm(after - sqrt(share) * before) ** 2 / 2 + jump * norm(before - sqrt(kept) * start) ** 2 / 2
    )
    lecture.say(
        "This is a quadratic in $u$, so the density is Gaussian. Its mean is where the gradient is zero:",
        "它是 $u$ 的二次函数，所以该密度是高斯的。均值位于梯度为零处：",
    )
    peak = lecture.solve(lecture.grad(J, before) == 0, before)
    lecture.say("In terms of the shares, that is", "用各个比例表示，就是")
    lecture.chain(peak, unfold(step, jump).minor, together())
    mean = lecture.box()
    lecture.say(
        "Its precision, the inverse of its covariance, is the Hessian:", "它的精度矩阵（协方差的逆）就是 Hesse 矩阵："
    )
    lecture.chain(lecture.hessian(J, before), unfold(step, jump).minor, together())
    lecture.box()
    lecture.say(
        f"To generate, we do not have $x_0$. A network estimates it from $v$, or estimates the noise, which comes to "
        f"the same, and the estimate goes into {mean}.",
        f"生成时并不知道 $x_0$，所以用网络从 $v$ 估计它（或者等价地估计噪声），再把估计值代入 {mean}。",
    )
    return lecture
