"""How to choose the number of components, when to standardise, and the algorithm with its code."""

import inspect

from derivation.courses.lecture import Lecture, Reference, expand, sizes, total
from derivation.courses.pca import listing
from derivation.courses.pca.figures import Pictures

m, n, c = sizes("m n c")


def write(lecture: Lecture, pictures: Pictures, least_loss: Reference) -> None:
    lecture.section("In practice", "实际使用")
    with lecture.scope():
        _choosing(lecture, least_loss)
    pictures.show(lecture, "spectrum")
    with lecture.scope():
        _standardising(lecture)
    _algorithm(lecture)


def _choosing(lecture: Lecture, least_loss: Reference) -> None:
    lecture.subsection("How to choose $c$", "如何选取 $c$")
    lecture.say(
        rf"By {least_loss}, the eigenvalues $d \in \mathbb{{R}}^n$ give the loss for every $c$ at once. The share of "
        "the variance that is kept is",
        rf"由 {least_loss}，从特征值 $d \in \mathbb{{R}}^n$ 可以一次得到每个 $c$ 的损失。保留下来的方差所占的比例为",
    )
    d = lecture.let("d", n)
    kept, j = lecture.index("j", c), lecture.index("j", n)
    lecture.define(r"\rho", total(kept, d[j]) / total(j, d[j]))
    lecture.say(
        r"Take the least $c$ at which $\rho$ is enough, say 0.95, or plot the eigenvalues and stop where they level "
        "off. If the codes feed another model, choose $c$ by that model's error on held-out data.",
        r"可以取使 $\rho$ 足够大（例如 0.95）的最小的 $c$，也可以画出特征值，在曲线变平处截断。"
        "如果编码要交给别的模型使用，就按那个模型在验证数据上的误差来选 $c$。",
    )


def _standardising(lecture: Lecture) -> None:
    lecture.subsection("When to standardise", "何时标准化")
    lecture.say(
        r"PCA depends on the units. Multiply the features of $X \in \mathbb{R}^{m \times n}$ by the factors "
        r"$a \in \mathbb{R}^n$, and the variance of each grows by the square of its factor:",
        r"PCA 依赖于单位。把 $X \in \mathbb{R}^{m \times n}$ 的各个特征分别乘以因子 $a \in \mathbb{R}^n$，"
        "每个特征的方差就乘上相应因子的平方：",
    )
    X, a, j = lecture.let("X", m, n), lecture.let("a", n), lecture.index("j", n)
    k = lecture.index("k", m)
    lecture.chain(total(k, (a[j] * X[k, j]) ** 2) / m, expand("take out the factor", "提出因子"))
    lecture.say(
        "A length in millimetres thus counts a million times as much as in metres. Where the units differ, divide "
        "each feature by its standard deviation, and drop any that is constant. Where they are the same, as for "
        "pixels, do not: that would inflate the features that hold only noise.",
        "所以同一个长度用毫米表示，分量是用米表示时的一百万倍。各特征的单位不同时，应把每个特征除以它的标准差，"
        "并去掉取常值的特征。单位相同时（例如像素）则不宜这样做，否则会放大只含噪声的特征。",
    )


def _algorithm(lecture: Lecture) -> None:
    lecture.subsection("The algorithm", "算法")
    lecture.recipe(
        (
            "Centre the raw examples, one to a row, and standardise them if need be.",
            "把原始样本按行排列并中心化，必要时再标准化。",
        ),
        (
            "Find the eigenvectors of the covariance, and put the largest eigenvalue first.",
            "求协方差矩阵的特征向量，按特征值从大到小排列。",
        ),
        (
            "Keep the first $c$ as the basis, and project onto it for the codes.",
            "取前 $c$ 个作为基，向它投影得到编码。",
        ),
        ("To decode, combine the basis vectors and undo the first step.", "解码时，用编码组合各基向量，再还原第一步。"),
    )
    lecture.code(f"import numpy as np\n\n{inspect.getsource(listing.pca)}")
