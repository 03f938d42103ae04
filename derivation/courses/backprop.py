"""Backpropagation through a network of two layers."""

from derivation.courses.lecture import Formula, Lecture, norm, sizes, tanh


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
    first = lecture.number()
    lecture.say(
        f"The signal {first} gives the gradients of the second layer:", f"由误差信号 {first} 得到第二层参数的梯度："
    )
    _gradients(lecture, L, W2, b2)
    lecture.say("Carry it back through the weights:", "把它沿权重传回：")
    lecture.grad(L, h)
    hidden = lecture.number()
    with lecture.scope():
        lecture.say(
            r"The activation acts on each entry $t \in \mathbb{R}$ alone, and its slope is given by its own value:",
            r"激活函数分别作用于每个分量 $t \in \mathbb{R}$，它的导数可以用函数值本身表示：",
        )
        t = lecture.let("t")
        lecture.grad(tanh(t), t)
        slope = lecture.number()
    lecture.say(
        f"The forward pass has left those values in $h$. So multiply {hidden} by {slope}, entry by entry:",
        f"前向传播已经把这些函数值存在 $h$ 中。所以把 {hidden} 与 {slope} 逐元素相乘：",
    )
    lecture.define(r"\delta_1", lecture.grad(L, z1))
    second = lecture.number()
    lecture.say(
        f"The signal {second} gives the gradients of the first layer:", f"由误差信号 {second} 得到第一层参数的梯度："
    )
    _gradients(lecture, L, W1, b1)
    lecture.say(
        "Each layer's gradient is its error signal times its input, so one pass back costs about as much as one pass "
        "forward.",
        "每层的梯度都是该层的误差信号乘以该层的输入，所以反向传播一次的代价与前向传播相当。",
    )
    return lecture


def _gradients(lecture: Lecture, loss: Formula, *parameters: Formula) -> None:
    for parameter in parameters:
        lecture.grad(loss, parameter)
        lecture.box()
