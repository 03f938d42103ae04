"""The dual of the support vector machine, with a hard margin and with a soft one."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    at_most,
    equals,
    norm,
    put,
    simplify,
    sizes,
    total,
    unfold,
)
from derivation.terms import Relation

m, n = sizes("m n")


def write() -> Lecture:
    lecture = Lecture("The dual of the support vector machine", "支持向量机的对偶问题")
    lecture.say(
        r"Each of $m$ examples $x_i \in \mathbb{R}^n$ has a label $y_i \in \mathbb{R}$, which is 1 or $-1$. Suppose "
        r"that a hyperplane separates the classes, with the normal $w \in \mathbb{R}^n$ and the offset "
        r"$b \in \mathbb{R}$. The margin is one over the length of $w$, so the widest solves, with a constraint for "
        r"every $i$,",
        r"$m$ 个样本 $x_i \in \mathbb{R}^n$ 各有标签 $y_i \in \mathbb{R}$，取 1 或 $-1$。设可以用法向量为 "
        r"$w \in \mathbb{R}^n$、偏置为 $b \in \mathbb{R}$ 的超平面把两类分开。间隔等于 $w$ 的长度的倒数，"
        r"所以间隔最大的超平面是下面问题的解：",
    )
    i = lecture.index("i", m)
    w, b = lecture.let("w", n), lecture.let("b")
    x, y = lecture.let("x", n, over=i), lecture.let("y", over=i)
    objective, margin = norm(w) ** 2 / 2, y * (w.T @ x + b)
    lecture.pose("min", objective, w, b, subject_to=(margin >= 1,))

    lecture.section("A lower bound", "下界")
    lecture.say(
        r"Give each constraint a multiplier $\alpha_i \in \mathbb{R}$ that is not negative. The Lagrangian is",
        r"给每个约束配一个非负的乘子 $\alpha_i \in \mathbb{R}$，拉格朗日函数为",
    )
    alpha = lecture.let(r"\alpha", over=i)
    lecture.assume(alpha >= 0, shown=False)
    with lecture.scope():
        L = lecture.define("L", objective - total(i, alpha * (margin - 1)))
        with lecture.scope():
            lecture.say(
                "Wherever the constraints hold, it is at most the objective:", "只要约束成立，它就不超过目标函数："
            )
            lecture.assume(margin >= 1, shown=False)
            lecture.chain(L, unfold(L), at_most(objective, "no term of the sum is negative", "和式的每一项都非负"))
            bound = lecture.number()
        lecture.say(
            "So its least value over all $w$ and $b$ is a lower bound on the answer, whatever the multipliers.",
            "所以无论乘子取什么，它关于所有 $w$ 与 $b$ 的最小值都是原问题的下界。",
        )

        lecture.section("The dual", "对偶问题")
        lecture.say("It is linear in $b$, with the slope", "它关于 $b$ 是线性的，斜率为")
        pull = lecture.simplified(-lecture.grad(L, b))
        balance = pull == 0
        lecture.say("so it has a least value only if", "所以要使最小值存在，必须有")
        lecture.assume(balance)
        balanced = lecture.number()
        lecture.say(
            "In $w$ it is a convex quadratic, which is least where its gradient is zero:",
            "它关于 $w$ 是凸二次函数，在梯度为零处最小：",
        )
        normal = lecture.solve(lecture.grad(L, w) == 0, w)
        weights = lecture.box()
        lecture.say(
            f"Put {balanced} and {weights} back into the Lagrangian:", f"把 {balanced} 与 {weights} 代回拉格朗日函数："
        )
        lecture.assume(w == normal, shown=False)
        j, each = lecture.index("j", m), Formula(normal.term.body)
        pairs = total(i, total(j, lecture.simplified(each.T @ each.at(i, j))))
        rest = lecture.simplified(L.body.replace(w, Formula(w.matching(0))).replace(b, 0))
        dual = lecture.chain(
            L,
            equals(
                objective - w.T @ normal - b * pull + rest, "collect the terms in $w$ and $b$", "按 $w$ 与 $b$ 合并"
            ),
            put(normal, w, f"by {weights}", f"由 {weights}"),
            simplify(f"by {balanced}", f"由 {balanced}", using=[balance]),
            put(w.T @ w, pairs, f"by {weights}", f"由 {weights}"),
        )
        lecture.box()
    lecture.say("The dual problem asks for the best of these bounds:", "对偶问题就是求这些下界中最好的一个：")
    lecture.pose("max", dual, alpha, subject_to=(alpha >= 0, balance))
    lecture.say(
        "The problem is convex and its constraints are linear, so by the theorem of strong duality the best bound is "
        f"the answer itself. Then {bound} is an equality, and each term of its sum is zero: only the examples on the "
        f"margin have a part in {weights}. They are the support vectors, and any one of them gives $b$. The examples "
        "enter the dual only through inner products, for which a kernel may stand.",
        f"原问题是凸的，约束是线性的，由强对偶定理，最好的下界就是原问题的最优值。这时 {bound} 取等号，"
        f"和式的每一项都为零：只有位于间隔边界上的样本才出现在 {weights} 中。它们就是支持向量，由其中任何一个都能求出 "
        f"$b$。"
        "样本在对偶问题中只以内积的形式出现，所以可以把内积换成核函数。",
    )
    with lecture.scope():
        _soft_margin(lecture, objective, margin, alpha, dual, balance)
    return lecture


def _soft_margin(
    lecture: Lecture, objective: Formula, margin: Formula, alpha: Formula, dual: Formula, balance: Relation
) -> None:
    i = lecture.index("i", m)
    lecture.section("A soft margin", "软间隔")
    lecture.say(
        r"If the classes overlap, let each example fall short of the margin by a slack $\xi_i \in \mathbb{R}$, at a "
        r"price $C \in \mathbb{R}$. That a slack is not negative is one more constraint, with a multiplier "
        r"$\mu_i \in \mathbb{R}$:",
        r"若两类有重叠，就允许每个样本与间隔相差一个松弛量 $\xi_i \in \mathbb{R}$，单位代价为 $C \in \mathbb{R}$。"
        r"松弛量非负是又一组约束，其乘子为 $\mu_i \in \mathbb{R}$：",
    )
    C, slack, mu = lecture.let("C"), lecture.let(r"\xi", over=i), lecture.let(r"\mu", over=i)
    L = lecture.define(
        "L", objective + C * total(i, slack) - total(i, alpha * (margin - 1 + slack)) - total(i, mu * slack)
    )
    lecture.say(
        "It is linear in each slack, so that slope must be zero too:",
        "它关于每个松弛量都是线性的，所以这个斜率也必须为零：",
    )
    price = lecture.solve(lecture.grad(L, slack) == 0, mu)
    lecture.say(
        "Then the slacks drop out, and the Lagrangian of the hard margin is left:",
        "于是松弛量全部消去，剩下的正是硬间隔的拉格朗日函数：",
    )
    lecture.chain(L.body.replace(mu, price), simplify("the slacks cancel", "松弛量相消", using=()))
    lecture.say(
        r"So the dual is the same, but that $\mu_i$ must not be negative either, which caps the multipliers:",
        r"所以对偶问题不变，只是 $\mu_i$ 也须非负，这就给乘子加了上限：",
    )
    lecture.pose("max", dual, alpha, subject_to=(alpha >= 0, alpha <= lecture.simplified(price + alpha), balance))
