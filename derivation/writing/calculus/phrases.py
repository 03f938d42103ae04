"""What the derivations say, in English and in Chinese. `$name$` is a hole for a term."""

import re
from dataclasses import replace

from derivation.terms import Node, Var
from derivation.terms.typeset import latex, space
from derivation.writing.handout import Declaration, Piece, Prose, Range, Text


def filled(words: Text, **parts: Node) -> Text:
    return replace(words, parts=tuple(parts.items()))


def introduce(words: Text, *variables: Var, over: tuple[Range, ...] = ()) -> tuple[Piece, ...]:
    """Declares the variables in the sentence itself, where it has the hole `{}`."""
    listed = [rf"${latex(variable)} \in {space(variable.shape)}$" for variable in variables]
    sentence = replace(
        words, en=words.en.replace("{}", ", ".join(listed)), zh=words.zh.replace("{}", "、".join(listed))
    )
    return Declaration(variables, over, shown=False), Prose(sentence)


def either(en: str, zh: str) -> tuple[Text, Text]:
    """The words for a minimum and for a maximum. `[less|more]` marks where they differ, besides the two nouns."""

    def worded(words: str, side: int) -> str:
        words = re.sub(r"\[([^][|$]*)\|([^][|$]*)\]", lambda choice: choice[1 + side], words)
        return words.replace("minim", "maxim").replace("最小", "最大").replace("极小", "极大") if side else words

    return Text(worded(en, 0), worded(zh, 0)), Text(worded(en, 1), worded(zh, 1))


def say(words: Text, **parts: Node) -> Prose:
    return Prose(filled(words, **parts))


# The setting
GIVEN = Text("We are given", "已知")
NEW_LETTER = Text("Throughout, $new$ stands for $written$.", "以下用 $new$ 表示 $written$。")
DEFINE = Text("Define", "定义")
ASSUME = Text("Assume that", "假设")

# Reasons in a chain of derivatives
EXPAND = Text("expand", "展开")
LINEARITY = Text("linearity", "求导的线性性")
ONE_TERM = Text("only one term of the sum holds $v$", "求和中只有一项含 $v$")
THROUGH = Text("chain rule through $name$", "经 $name$ 用链式法则")
CONSTANT = Text("it does not depend on $v$", "与 $v$ 无关")
LINEAR = Text("linear in $v$", "关于 $v$ 是线性的")
QUADRATIC = Text("quadratic in $v$", "关于 $v$ 是二次的")
CHAIN_RULE = Text("chain rule", "链式法则")
PRODUCT_RULE = Text("product rule", "乘积法则")
QUOTIENT_RULE = Text("quotient rule", "商的求导法则")
POWER_RULE = Text("power rule", "幂的求导法则")
LOGARITHM_RULE = Text("derivative of the logarithm", "对数的导数")
DETERMINANT_RULE = Text("Jacobi's formula", "Jacobi 公式")
INVERSE_RULE = Text("derivative of an inverse", "逆矩阵的导数")
SLOPES = {
    "tanh": Text(r"chain rule, with $\tanh' = 1 - \tanh^2$", r"链式法则，其中 $\tanh' = 1 - \tanh^2$"),
    "sigmoid": Text(
        r"chain rule, with $\sigma' = \sigma (1 - \sigma)$", r"链式法则，其中 $\sigma' = \sigma (1 - \sigma)$"
    ),
}
LOGISTIC = Text(r"by the logistic function $\sigma$", r"用 logistic 函数 $\sigma$ 表示")
BY_DEFINITION = Text("definition of $name$", "由 $name$ 的定义")
UNIT_VECTORS = Text(
    r"Here $\mathbf{e}$ with an index is the unit vector that has its one in that place.",
    r"其中带下标的 $\mathbf{e}$ 是在该位置取 1 的单位向量。",
)
STEP = Text(
    "The sign of the ReLU is one where its argument is positive, and zero elsewhere. At zero there is no derivative.",
    "ReLU 的符号在自变量为正处取 1，其余取 0；自变量为零处不可导。",
)
DIFFERENTIATE = Text("differentiate", "求导")
FROM_ABOVE = Text("the derivative above", "代入上面的导数")
COLLECT = Text("collect terms", "合并整理")
SIMPLIFY = Text("simplify", "化简")
SINCE = Text("since $a$", "因为 $a$")
SINCE_BOTH = Text("since $a$ and $b$", "因为 $a$ 且 $b$")
BY_ASSUMPTIONS = Text("by the assumptions", "由假设")
SUBSTITUTE = Text("substitute and simplify", "代入并化简")

# Reasons in the solving of an equation
REARRANGE = Text("rearrange", "移项整理")
MULTIPLY_LEFT = Text("multiply by $factor$ on the left", "左乘 $factor$")
MULTIPLY_RIGHT = Text("multiply by $factor$ on the right", "右乘 $factor$")
MULTIPLY_BOTH = Text("clear the inverses on both sides", "左右同乘以消去逆矩阵")
MULTIPLY_ENTRIES = Text("multiply by $factor$, entry by entry", "逐元素乘以 $factor$")
CLEAR = Text("clear the fractions", "去分母")
TRANSPOSE = Text("transpose", "两边转置")
SOLVE = Text("solve for $u$", "解出 $u$")
ROOT = Text("take the root", "开方")
SPLIT_EXPONENTIAL = Text("split the exponential", "拆分指数")
INVERT = Text("apply the inverse function", "取反函数")
NEEDED = Text("To solve for $u$ we need one more assumption:", "要解出 $u$，还需要假设：")
NEEDED_SEVERAL = Text("To solve for $u$ we need these assumptions as well:", "要解出 $u$，还需要以下假设：")
NO_INVERSE = Text("The matrix $matrix$ has no inverse.", "矩阵 $matrix$ 不可逆。")
SINGULAR = Text(
    "The matrix $matrix$ has no inverse, so many points meet this equation. One of them is $value$:",
    "矩阵 $matrix$ 不可逆，所以满足该方程的点不唯一。$value$ 是其中之一：",
)

# Extrema. A pair is for a minimum and for a maximum.
TASK = either("We minimise", "我们要最小化")
OVER = Text("The problem is", "即求解")
SUBJECT_TO = Text("subject to", "约束条件为")
SCALE_FREE = Text(
    "The objective stays the same when an unknown is multiplied by a positive number, so we may require",
    "把任一未知量乘以正数，目标函数不变，所以不妨要求",
)
ON_CONSTRAINT = Text("Where the constraint holds, the objective is simpler:", "在约束条件下，目标函数可以化简：")
NAME_OBJECTIVE = Text("Call the function", "把该函数记为")
NAME_SUM = Text("It is shorter to write", "为简洁起见，记")
GRADIENT = Text("Differentiate with respect to $u$:", "对 $u$ 求导：")
SET_TO_ZERO = Text("At a stationary point this derivative is zero:", "在驻点处，该导数为零：")
SYMMETRIC_PART = Text(
    "Since $u$ is symmetric, only the symmetric part of this derivative must be zero:",
    "由于 $u$ 是对称的，只需该导数的对称部分为零：",
)
ALSO_ASSUME = Text("To go on, assume also that", "为了继续推导，再假设")
CONVEXITY = Text("The second derivative by $u$ has one sign:", "关于 $u$ 的二阶导数不变号：")
BY_EIGENVALUES = Text("by its eigenvalues", "由其特征值可知")
SECOND_ORDER = Text("The second derivative tells what kind of point this is:", "由二阶导数判断驻点的类型：")
SECOND_ORDER_ALONG = Text(
    "The second derivative along any direction {} tells what kind of point this is:",
    "沿任意方向 {} 的二阶导数决定驻点的类型：",
)
SECOND_ORDER_SYMMETRIC = Text(
    "The second derivative along any symmetric direction {} tells what kind of point this is:",
    "沿任意对称方向 {} 的二阶导数决定驻点的类型：",
)
AT_THE_POINT = Text("at the stationary point", "在驻点处")
EVERY_DIRECTION = Text("in every direction", "沿每个方向都成立")
SQUARES = Text("by its form", "由其形式可知")
GLOBAL = either(
    "So $f$ is [convex|concave] in $u$, and where it is stationary it has a global minimum.",
    "所以 $f$ 关于 $u$ 是[凸|凹]的，驻点就是全局最小值点。",
)
LOCAL = either("So this point is a local minimum in $u$.", "所以该点是关于 $u$ 的局部极小值点。")
WRONG_WAY = either(
    "It curves [downwards|upwards], so $f$ has no minimum in $u$.", "曲率[非正|非负]，所以 $f$ 没有关于 $u$ 的最小值。"
)
SADDLE = either("It curves both ways, so $f$ has no minimum in $u$.", "它是不定的，所以 $f$ 没有关于 $u$ 的最小值。")
UNDECIDED = either("Whether this stationary point is a minimum is left open.", "该驻点是否为最小值点，这里无法判定。")
UNBOUNDED = either(
    "The derivative does not depend on $u$. Unless it is zero, $f$ has no stationary point and no minimum.",
    "导数与 $u$ 无关。除非它为零，否则 $f$ 没有驻点，也没有最小值。",
)
MONOTONE = either("The derivative is never zero, so $f$ has no minimum.", "导数恒不为零，所以 $f$ 没有最小值。")
INDIFFERENT = Text("So $f$ does not depend on $u$, and any $u$ will do.", "所以 $f$ 与 $u$ 无关，$u$ 可以任取。")
NO_CLOSED_FORM = Text(
    "No closed form for $u$ was found, so we stop at this stationarity condition.",
    "没有找到 $u$ 的闭式解，推导止于此驻点条件。",
)
NO_CLOSED_FORMS = Text(
    "No closed form was found, so we stop at these stationarity conditions.", "没有找到闭式解，推导止于这些驻点条件。"
)
PUT_BACK = Text("Putting this back into the objective leaves", "将其代回目标函数，得到")
CALL_IT = Text("Call this $f$:", "记之为 $f$：")
BY_CONSTRAINT = Text("by the constraint", "由约束条件")
NAME_IT = Text("Name this value", "把这个值记为")

# Constraints
LAGRANGIAN = Text("With a multiplier {}, the Lagrangian is", "引入乘子 {}，拉格朗日函数为")
LAGRANGIAN_SEVERAL = Text("With the multipliers {}, the Lagrangian is", "引入乘子 {}，拉格朗日函数为")
SYMMETRIC_MULTIPLIER = Text(
    "Its constraint is an equation between symmetric matrices, so we may take $m$ to be symmetric:",
    "对应的约束是对称矩阵之间的等式，所以可取 $m$ 为对称阵：",
)
INTO_CONSTRAINT = Text("Put this into the constraint:", "将其代入约束条件：")
INTO_CONDITION = Text("Put this into the other condition:", "将其代入另一个条件：")
SUFFICIENT = either(
    "So this point minimises $f$ over all points. As it also meets the constraint, it is a global minimum.",
    "所以该点是 $f$ 的最小值点；它又满足约束，因此是原问题的全局最小值点。",
)

# Eigenproblems
EIGENVECTOR = Text(
    "This is an eigenproblem: $u$ is an eigenvector of $matrix$, with the eigenvalue $value$.",
    "这是一个特征值问题：$u$ 是 $matrix$ 的特征向量，特征值为 $value$。",
)
GENERALISED_EIGENVECTOR = Text(
    "This is a generalised eigenproblem for $matrix$ and $metric$, with eigenvector $u$ and eigenvalue $value$.",
    "这是 $matrix$ 与 $metric$ 的广义特征值问题，特征向量为 $u$，特征值为 $value$。",
)
EIGENVECTORS = Text(
    "This is an eigenproblem: the columns of $u$ span a space of eigenvectors of $matrix$, "
    "and they are eigenvectors themselves in a basis where $value$ is diagonal.",
    "这是一个特征值问题：$u$ 的各列张成 $matrix$ 的一个不变子空间；取使 $value$ 为对角阵的基，各列就是特征向量。",
)
GENERALISED_EIGENVECTORS = Text(
    "This is a generalised eigenproblem for $matrix$ and $metric$: the columns of $u$ span a space of eigenvectors, "
    "and they are eigenvectors themselves in a basis where $value$ is diagonal.",
    "这是 $matrix$ 与 $metric$ 的广义特征值问题：取使 $value$ 为对角阵的基，$u$ 的各列就是特征向量。",
)
AT_EIGENVECTOR = Text("At such a point the objective is", "在这样的点上，目标函数为")
STATIONARITY = Text("stationarity and the constraint", "驻点条件与约束")
LARGEST = Text("So the best choice is an eigenvector of the largest eigenvalue.", "所以应取最大特征值对应的特征向量。")
SMALLEST = Text(
    "So the best choice is an eigenvector of the smallest eigenvalue.", "所以应取最小特征值对应的特征向量。"
)
LARGEST_SEVERAL = Text(
    "So the best choice is the eigenvectors of the largest eigenvalues.", "所以应取最大的几个特征值对应的特征向量。"
)
SMALLEST_SEVERAL = Text(
    "So the best choice is the eigenvectors of the smallest eigenvalues.", "所以应取最小的几个特征值对应的特征向量。"
)
IS_OBJECTIVE = Text("The eigenvalue is the objective itself.", "该特征值就是目标函数本身。")
IS_SQUARE = Text(
    "The eigenvalue is thus a multiple of the square of the objective, whose sign turns with that of $u$.",
    "可见特征值与目标函数的平方成正比，而目标函数的符号随 $u$ 的符号改变。",
)
RANK_ONE = Text(
    "The matrix on the left has rank one, so all other eigenvalues are zero and this eigenvector is explicit:",
    "左边的矩阵秩为一，其余特征值都是零，该特征向量可以直接写出：",
)
SVD = Text("Take a singular value decomposition, with {}:", "作奇异值分解，其中 {}：")
IN_SVD = Text("In its terms, the singular values drop out:", "代入之后，奇异值恰好消去：")
ROOT_OF_GRAM = Text("the root is $root$", "平方根为 $root$")
PUSH_THROUGH = Text("multiply out, and clear any inverse", "展开并消去逆矩阵")
SOME_EIGENVECTORS = Text(
    "So take some eigenvectors and the diagonal matrix of their eigenvalues, {}:",
    "于是取若干特征向量及其特征值构成的对角阵 {}：",
)
FACTOR_IS = Text("Up to a rotation on the right, the stationary point is", "在相差一个右乘旋转的意义下，驻点为")
GAIN = Text(
    "Each eigenvalue {} adds its own term to the objective. Keeping it, instead of a zero column, gains",
    "每个特征值 {} 在目标函数中各占一项。与取零列相比，保留它的收益为",
)
LARGEST_ABOVE = Text(
    "The gain grows with the eigenvalue, so the largest are best. One not above $shift$ gives a zero column.",
    "收益随特征值增大，所以应取最大的几个特征值；不超过 $shift$ 的特征值对应零列。",
)

# Changes of the objective
BY_SQUARE = Text(
    "The objective is not negative, so its square has the same best points, and is easier to differentiate:",
    "目标函数非负，它的平方有相同的最优点，而且更便于求导：",
)
BY_LOGARITHM = Text(
    "The logarithm is increasing, so it has the same best points, and it turns the product into a sum:",
    "对数函数单调递增，取对数不改变最优点，并且把乘积化为求和：",
)
LAWS_OF_LOGARITHMS = Text("laws of logarithms", "对数的运算法则")
SCHUR = Text("The Schur complement of the block matrix is", "分块矩阵的 Schur 补为")
OF_BLOCKS = Text("What is assumed of the whole matrix carries over:", "由对整个矩阵的假设可知：")
IN_BLOCKS = Text("Block by block, the function is", "按分块展开，该函数为")
MULTIPLY_BLOCKS = Text("multiply out the blocks", "分块相乘")
BLOCK_INVERSE = Text("inverse by the Schur complement", "用 Schur 补求逆")
RELAXED = Text(
    "We first leave out the inequalities, and then see whether the best point meets them.",
    "先不考虑不等式约束，再验证所得的最优点是否满足它们。",
)
