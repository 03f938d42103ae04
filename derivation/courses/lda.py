"""Fisher's linear discriminant for two classes."""

from derivation.courses.lecture import Lecture, at_most, definite, equals, simplify, sizes, unfold


def write() -> Lecture:
    (n,) = sizes("n")
    lecture = Lecture("Linear discriminant analysis", "线性判别分析")
    lecture.say(
        r"Two classes have the centres $\mu_1 \in \mathbb{R}^n$ and $\mu_2 \in \mathbb{R}^n$. We project them onto "
        r"a direction $w \in \mathbb{R}^n$, along which they should be easy to tell apart. The scatter within the "
        r"classes is $S_W \in \mathbb{R}^{n \times n}$, and",
        r"两个类的中心分别为 $\mu_1 \in \mathbb{R}^n$ 和 $\mu_2 \in \mathbb{R}^n$。我们把它们投影到方向 "
        r"$w \in \mathbb{R}^n$ 上，希望沿该方向容易区分两类。类内散度为 $S_W \in \mathbb{R}^{n \times n}$，且",
    )
    first, second = lecture.let(r"\mu_1", n), lecture.let(r"\mu_2", n)
    within, w = lecture.let("S_W", n, n), lecture.let("w", n)
    lecture.assume(definite(within))

    lecture.section("Fisher's criterion", "Fisher 准则")
    lecture.say("The scatter between the classes is", "类间散度为")
    between = lecture.define("S_B", (first - second) @ (first - second).T)
    lecture.say(
        "since it gives the squared distance between the projected centres:", "因为它给出投影后两个中心的距离的平方："
    )
    gap = lecture.chain(
        (w.T @ first - w.T @ second) ** 2, equals(w.T @ between @ w, "definition of $S_B$", "由 $S_B$ 的定义")
    )
    lecture.say(
        "A good direction makes that distance large against the spread within the classes:",
        "好的方向应使这个距离相对于类内的分散程度尽量大：",
    )
    J = lecture.define("J", gap / (w.T @ within @ w))
    criterion = lecture.number()
    with lecture.scope():
        lecture.say(
            r"Only the direction matters. For any factor $t \in \mathbb{R}$ but zero,",
            r"起作用的只有方向。对任何不为零的因子 $t \in \mathbb{R}$，",
        )
        t = lecture.let("t")
        lecture.chain(J.body.replace(w, t * w), simplify("the factor cancels", "因子相消", names=(between,)))

    lecture.section("The best direction", "最优方向")
    lecture.say(
        "So we may scale $w$ until the denominator is one, and maximise the numerator:",
        "所以可以缩放 $w$ 使分母为一，再最大化分子：",
    )
    with lecture.scope():
        lecture.maximize(lecture.define("N", gap), w, subject_to=(w.T @ within @ w == 1,))

    lecture.section("The eigenvector in closed form", "特征向量的闭式解")
    lecture.say(
        "Whatever $w$ is, the left side of the eigenproblem points along the difference of the centres:",
        "无论 $w$ 取什么，特征值问题的左边都沿着两个中心之差的方向：",
    )
    apart = first - second
    lecture.chain(between @ w, equals((apart.T @ w) * apart, "definition of $S_B$", "由 $S_B$ 的定义"))
    lecture.say(
        "So does the right side, then. As the length of $w$ does not matter, we may drop the scalar factors:",
        "所以右边也沿着这个方向。由于 $w$ 的长度无关紧要，可以略去标量因子：",
    )
    best = lecture.solve(within @ w == apart, w)
    lecture.say("So the best direction is", "所以最优方向为")
    best = lecture.define(r"\hat{w}", best)
    lecture.box()
    lecture.say(f"There the criterion {criterion} has the value", f"此时准则 {criterion} 的值为")
    value = lecture.chain(J.body.replace(w, best), unfold(best).minor, simplify("the inverses cancel", "逆矩阵相消"))
    lecture.say("and no direction does better:", "而且任何方向都不会更好：")
    lecture.chain(J, at_most(value, "Cauchy-Schwarz inequality", "Cauchy-Schwarz 不等式").cited)
    return lecture
