"""Backpropagation through a network of two layers."""

from derivation.courses.lecture import Lecture, norm, sizes, tanh


def write() -> Lecture:
    n, d, c = sizes("n d c")
    lecture = Lecture("Backpropagation", "反向传播")
    lecture.say(
        r"A network takes an input $x \in \mathbb{R}^n$ through $d$ hidden units to an output, which should come "
        r"close to a target $y \in \mathbb{R}^c$. Its parameters are",
        r"网络把输入 $x \in \mathbb{R}^n$ 经过 $d$ 个隐藏单元变为输出，我们希望输出接近目标 $y \in \mathbb{R}^c$。"
        "网络的参数为",
    )
    x, y = lecture.let("x", n), lecture.let("y", c)
    W1, b1 = lecture.let("W_1", d, n), lecture.let("b_1", d)
    W2, b2 = lecture.let("W_2", c, d), lecture.let("b_2", c)

    lecture.section("The forward pass", "前向传播")
    lecture.say(
        "Each layer is computed from the one before, and the loss from the last:",
        "每一层由前一层算出，损失由最后一层算出：",
    )
    z1 = lecture.define("z_1", W1 @ x + b1)
    h = lecture.define("h", tanh(z1))
    z2 = lecture.define("z_2", W2 @ h + b2)
    L = lecture.define("L", norm(z2 - y) ** 2 / 2)

    lecture.section("The backward pass", "反向传播")
    lecture.say(
        "Start at the output. The gradient there is the error signal:", "从输出层开始。该处的梯度称为误差信号："
    )
    lecture.define(r"\delta_2", lecture.grad(L, z2))
    lecture.say("It gives the gradients of the second layer:", "由它得到第二层参数的梯度：")
    lecture.grad(L, W2)
    lecture.grad(L, b2)
    lecture.say(
        "Carry it back through the weights, and then through the activation:", "把它沿权重传回，再穿过激活函数："
    )
    lecture.grad(L, h)
    lecture.define(r"\delta_1", lecture.grad(L, z1))
    lecture.say("This second signal gives the gradients of the first layer:", "由这个误差信号得到第一层参数的梯度：")
    lecture.grad(L, W1)
    lecture.grad(L, b1)
    lecture.say(
        "Each layer's gradient is its error signal times its input, so one pass back costs about as much as one pass "
        "forward.",
        "每层的梯度都是该层的误差信号乘以该层的输入，所以反向传播一次的代价与前向传播相当。",
    )
    return lecture
