"""Softmax regression: the gradient and the Hessian of the cross-entropy."""

from derivation.courses.lecture import Lecture, at_least, equals, log, ones, simplify, sizes, softmax, total


def write() -> Lecture:
    n, c = sizes("n c")
    lecture = Lecture("Softmax regression", "Softmax 回归")
    lecture.say(
        r"An example $x \in \mathbb{R}^n$ belongs to one of $c$ classes. Its label $y \in \mathbb{R}^c$ has a one "
        "for that class and zeros elsewhere. All that we need of the label is",
        r"样本 $x \in \mathbb{R}^n$ 属于 $c$ 个类别之一。标签 $y \in \mathbb{R}^c$ 在该类处为一，其余为零。"
        "关于标签，我们只用到",
    )
    x, y = lecture.let("x", n), lecture.let("y", c)
    lecture.assume(ones(c).T @ y == 1)
    lecture.say(
        r"The weights $W \in \mathbb{R}^{c \times n}$ give each class a score, the scores give probabilities, and "
        "the loss is the cross-entropy:",
        r"权重 $W \in \mathbb{R}^{c \times n}$ 给每个类别打分，由得分得到概率，损失取交叉熵：",
    )
    W = lecture.let("W", c, n)
    z = lecture.define("z", W @ x)
    p = lecture.define("p", softmax(z))
    L = lecture.define("L", -(y.T @ log(p)))

    lecture.section("The gradient", "梯度")
    lecture.say("The Jacobian of the softmax is", "Softmax 的 Jacobi 矩阵为")
    lecture.grad(p, z)
    lecture.say("The gradient in the scores is the error of the prediction:", "对得分的梯度就是预测的误差：")
    lecture.grad(L, z)
    error = lecture.number()
    lecture.say(
        f"The gradient in the weights is the error {error} times the example:",
        f"对权重的梯度是误差 {error} 与样本的外积：",
    )
    lecture.grad(L, W)
    lecture.box()

    lecture.section("The Hessian", "Hesse 矩阵")
    lecture.say(f"Differentiate {error} in the scores once more:", f"把 {error} 再对得分求一次导：")
    hessian = lecture.hessian(L, z)
    lecture.box()
    lecture.say(
        r"Along any direction $v \in \mathbb{R}^c$, the curvature is a weighted sum of squares:",
        r"沿任意方向 $v \in \mathbb{R}^c$ 的曲率是一个加权平方和：",
    )
    v, i = lecture.let("v", c), lecture.index("i", c)
    lecture.chain(
        v.T @ hessian @ v,
        equals(total(i, p[i] * (v[i] - p.T @ v) ** 2), "the probabilities sum to one", "概率之和为一"),
        at_least(0, "probabilities are positive", "概率为正"),
    )
    lecture.say(
        "So the loss is convex in the scores, and so in the weights, on which the scores depend linearly. It is flat "
        "in one direction, since adding the same number to every score changes nothing:",
        "所以损失关于得分是凸的；得分关于权重是线性的，故损失关于权重也是凸的。它沿一个方向是平的，"
        "因为所有得分同加一个数不改变结果：",
    )
    lecture.chain(hessian @ ones(c), simplify("the probabilities sum to one", "概率之和为一"))
    return lecture
