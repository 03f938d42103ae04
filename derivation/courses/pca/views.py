"""Two other ways to the eigenvectors: the SVD, and the Gram matrix in high dimensions."""

from derivation.courses.lecture import Formula, Lecture, diag, equals, eye, norm, simplify, sizes, sqrt, unfold

m, n, r = sizes("m n r")


def write(lecture: Lecture) -> None:
    lecture.section("Other ways to the eigenvectors", "求特征向量的其他途径")
    lecture.say(
        r"Both start from the design matrix $X \in \mathbb{R}^{m \times n}$, and never form the covariance",
        r"下面两种方法都直接从设计矩阵 $X \in \mathbb{R}^{m \times n}$ 出发，不必算出协方差矩阵",
    )
    X = lecture.let("X", m, n)
    S = lecture.define("S", X.T @ X / m)
    for view in (_singular_values, _high_dimensions):
        with lecture.scope():
            view(lecture, X, S)


def _singular_values(lecture: Lecture, X: Formula, S: Formula) -> None:
    lecture.subsection("The singular value decomposition", "奇异值分解")
    lecture.say(
        r"Take a thin SVD of $X$, with the singular vectors in $A \in \mathbb{R}^{m \times r}$ and "
        r"$V \in \mathbb{R}^{n \times r}$ and the singular values in $s \in \mathbb{R}^r$:",
        r"取 $X$ 的紧奇异值分解，奇异向量排成 $A \in \mathbb{R}^{m \times r}$ 和 $V \in \mathbb{R}^{n \times r}$，"
        r"奇异值排成 $s \in \mathbb{R}^r$：",
    )
    A, V, s = lecture.let("A", m, r), lecture.let("V", n, r), lecture.let("s", r)
    orthonormal = [A.T @ A == eye(r), V.T @ V == eye(r)]
    lecture.assume(X == A @ diag(s) @ V.T, *orthonormal)
    lecture.say(
        "The right singular vectors are eigenvectors of $S$, with the eigenvalues $s_i^2 / m$:",
        "右奇异向量就是 $S$ 的特征向量，特征值为 $s_i^2 / m$：",
    )
    lecture.chain(
        S @ V,
        unfold(S).minor,
        equals(S.body.replace(X, A @ diag(s) @ V.T) @ V, "the SVD", "代入奇异值分解"),
        simplify("orthonormality", "标准正交性", using=orthonormal),
    )


def _high_dimensions(lecture: Lecture, X: Formula, S: Formula) -> None:
    lecture.subsection("High dimensions", "高维情形")
    lecture.say(
        r"With far more features than examples, $S$ is too large to decompose. The Gram matrix is only $m \times m$:",
        r"当特征数远多于样本数时，$S$ 太大，难以分解；而 Gram 矩阵只有 $m \times m$：",
    )
    G = lecture.define("G", X @ X.T / m)
    lecture.say(
        r"Take one of its eigenvectors $v \in \mathbb{R}^m$, of length one and with a positive eigenvalue "
        r"$\gamma \in \mathbb{R}$:",
        r"取它的一个单位特征向量 $v \in \mathbb{R}^m$，其特征值 $\gamma \in \mathbb{R}$ 为正：",
    )
    v, gamma = lecture.let("v", m), lecture.let(r"\gamma")
    lecture.assume(G @ v == gamma * v, v.T @ v == 1, gamma > 0)
    lecture.say(
        "Then $X^T v$ is an eigenvector of $S$, with the same eigenvalue:",
        "则 $X^T v$ 是 $S$ 的特征向量，且特征值相同：",
    )
    lecture.chain(
        S @ X.T @ v,
        unfold(S),
        equals(X.T @ G @ v, "definition of $G$", "由 $G$ 的定义"),
        simplify("eigenvector of $G$", "$G$ 的特征向量"),
    )
    lecture.say("Its squared length is", "它的长度的平方为")
    square = lecture.chain(
        norm(X.T @ v) ** 2,
        equals(m * (v.T @ G @ v), "definition of $G$", "由 $G$ 的定义"),
        simplify("unit eigenvector of $G$", "$G$ 的单位特征向量"),
    )
    lecture.say("so the basis vector is", "所以基向量为")
    b = lecture.define("b", (1 / sqrt(square)) * X.T @ v)
    lecture.say("which has length one:", "它的长度为一：")
    lecture.chain(b.T @ b, unfold(b).minor, simplify("the length above", "代入上面的长度"))
