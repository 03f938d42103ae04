"""The same result as an SVD, a low-rank approximation and an autoencoder, and the way to it in high dimensions."""

from derivation.courses.lecture import (
    Formula,
    Lecture,
    at_least,
    diag,
    eigenvalue,
    equals,
    eye,
    formula,
    norm,
    simplify,
    sizes,
    sqrt,
    total,
    unfold,
)

m, n, c, r = sizes("m n c r")


def write(lecture: Lecture) -> None:
    lecture.section("Three other views", "另外三种看法")
    lecture.say(
        r"Stack the examples as the rows of the design matrix $X \in \mathbb{R}^{m \times n}$:",
        r"把样本按行排成设计矩阵 $X \in \mathbb{R}^{m \times n}$：",
    )
    X = lecture.let("X", m, n)
    lecture.name_parts(X, "x", "rows")
    lecture.say(
        "The covariance is then one product of matrices:",
        "于是协方差矩阵可以写成一个矩阵乘积：",
    )
    k = lecture.index("k", m)
    S = lecture.define(
        "S", X.T @ X / m, equals(total(k, X[k, :].T @ X[k, :]) / m, "a sum of outer products", "外积之和")
    )
    for view in (_singular_values, _low_rank, _high_dimensions):
        with lecture.scope():
            view(lecture, X, S)


def _singular_values(lecture: Lecture, X: Formula, S: Formula) -> None:
    lecture.subsection("The singular value decomposition", "奇异值分解")
    lecture.say(
        r"Take a thin SVD of $X$, with the singular vectors in $U \in \mathbb{R}^{m \times r}$ and "
        r"$V \in \mathbb{R}^{n \times r}$ and the singular values in $s \in \mathbb{R}^r$:",
        r"取 $X$ 的紧奇异值分解，奇异向量排成 $U \in \mathbb{R}^{m \times r}$ 和 $V \in \mathbb{R}^{n \times r}$，"
        r"奇异值排成 $s \in \mathbb{R}^r$：",
    )
    U, V, s = lecture.let("U", m, r), lecture.let("V", n, r), lecture.let("s", r)
    orthonormal = [U.T @ U == eye(r), V.T @ V == eye(r)]
    lecture.assume(X == U @ diag(s) @ V.T, *orthonormal)
    lecture.say(
        "The right singular vectors are eigenvectors of $S$, with the eigenvalues $s_i^2 / m$:",
        "右奇异向量就是 $S$ 的特征向量，特征值为 $s_i^2 / m$：",
    )
    lecture.chain(
        S @ V,
        unfold(S).minor,
        equals(S.body.replace(X, U @ diag(s) @ V.T) @ V, "the SVD", "代入奇异值分解"),
        simplify("orthonormality", "标准正交性", using=orthonormal),
    )


def _low_rank(lecture: Lecture, X: Formula, S: Formula) -> None:
    k, dropped = lecture.index("k", m), lecture.index("j", n, low=c + 1)
    x, least = X[k, :].T, total(dropped, eigenvalue(S, dropped))
    lecture.subsection("The best approximation of rank $c$", "最优的秩 $c$ 近似")
    lecture.say(
        r"With a basis $B \in \mathbb{R}^{n \times c}$, the projected examples are the rows of $X B B^T$. That "
        "matrix has at most rank $c$, and its distance from $X$ is the loss:",
        r"取基 $B \in \mathbb{R}^{n \times c}$，投影后的样本就是 $X B B^T$ 的各行。该矩阵的秩至多为 $c$，它与 $X$ "
        "的距离就是损失：",
    )
    B = lecture.let("B", n, c)
    lecture.assume(formula(c) < n, shown=False)
    lecture.chain(
        total(k, norm(x - B @ B.T @ x) ** 2) / m, equals(norm(X - X @ B @ B.T) ** 2 / m, "row by row", "逐行求和")
    )
    lecture.say(
        r"Any matrix of at most that rank is $Z W^T$, for some $Z \in \mathbb{R}^{m \times c}$ and "
        r"$W \in \mathbb{R}^{n \times c}$. None comes closer to $X$ than PCA does:",
        r"任何秩不超过 $c$ 的矩阵都可写成 $Z W^T$，其中 $Z \in \mathbb{R}^{m \times c}$，"
        r"$W \in \mathbb{R}^{n \times c}$。它们都不会比 PCA 更接近 $X$：",
    )
    Z, W = lecture.let("Z", m, c), lecture.let("W", n, c)
    lecture.chain(norm(X - Z @ W.T) ** 2 / m, at_least(least, "Eckart-Young theorem", "Eckart-Young 定理").cited)

    lecture.subsection("A linear encoder and decoder", "线性编码器与解码器")
    lecture.say(
        r"PCA encodes with $B^T$ and decodes with $B$. Any other encoder $F \in \mathbb{R}^{c \times n}$ and "
        r"decoder $D \in \mathbb{R}^{n \times c}$ have the error",
        r"PCA 用 $B^T$ 编码，用 $B$ 解码。任取其他的编码器 $F \in \mathbb{R}^{c \times n}$ 和解码器 "
        r"$D \in \mathbb{R}^{n \times c}$，其误差为",
    )
    F, D = lecture.let("F", c, n), lecture.let("D", n, c)
    lecture.chain(
        total(k, norm(x - D @ F @ x) ** 2) / m,
        equals(norm(X - X @ F.T @ D.T) ** 2 / m, "row by row", "逐行求和"),
    )
    lecture.say(
        "This is the case above, with the matrix of codes for $Z$ and the decoder for $W$. So no linear "
        "autoencoder does better than PCA.",
        "这正是上面的情形：编码排成的矩阵相当于 $Z$，解码器相当于 $W$。所以任何线性自编码器都不会优于 PCA。",
    )


def _high_dimensions(lecture: Lecture, X: Formula, S: Formula) -> None:
    lecture.section("High dimensions", "高维情形")
    lecture.say(
        r"With far more features than examples, $S$ is too large to decompose. The Gram matrix is only $m \times m$:",
        r"当特征数远多于样本数时，$S$ 太大，难以分解；而 Gram 矩阵只有 $m \times m$：",
    )
    G = lecture.define("G", X @ X.T / m)
    lecture.say(
        r"Take one of its eigenvectors $u \in \mathbb{R}^m$, of length one and with a positive eigenvalue "
        r"$\gamma \in \mathbb{R}$:",
        r"取它的一个单位特征向量 $u \in \mathbb{R}^m$，其特征值 $\gamma \in \mathbb{R}$ 为正：",
    )
    u, gamma = lecture.let("u", m), lecture.let(r"\gamma")
    lecture.assume(G @ u == gamma * u, u.T @ u == 1, gamma > 0)
    lecture.say(
        "Then $X^T u$ is an eigenvector of $S$, with the same eigenvalue:",
        "则 $X^T u$ 是 $S$ 的特征向量，且特征值相同：",
    )
    lecture.chain(
        S @ X.T @ u,
        unfold(S),
        equals(X.T @ G @ u, "definition of $G$", "由 $G$ 的定义"),
        simplify("eigenvector of $G$", "$G$ 的特征向量"),
    )
    lecture.say("Its squared length is", "它的长度的平方为")
    square = lecture.chain(
        norm(X.T @ u) ** 2,
        equals(m * (u.T @ G @ u), "definition of $G$", "由 $G$ 的定义"),
        simplify("unit eigenvector of $G$", "$G$ 的单位特征向量"),
    )
    lecture.say("so the basis vector is", "所以基向量为")
    b = lecture.define("b", (1 / sqrt(square)) * X.T @ u)
    lecture.say("which has length one:", "它的长度为一：")
    lecture.chain(b.T @ b, unfold(b).minor, simplify("the length above", "代入上面的长度"))
