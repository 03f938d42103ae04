"""All that the derivations say, in English and in Chinese. `$name$` is a hole for a term."""

from dataclasses import replace

from derivation.terms import Node, Var
from derivation.terms.typeset import latex, space
from derivation.writing.handout import Declaration, Piece, Prose, Text


def filled(words: Text, **parts: Node) -> Text:
    return replace(words, parts=tuple(parts.items()))


def introduce(words: Text, *variables: Var) -> tuple[Piece, ...]:
    """Declares the variables in the sentence itself, where it has the hole `{}`."""
    listed = [rf"${latex(variable)} \in {space(variable.shape)}$" for variable in variables]
    sentence = Text(words.en.replace("{}", ", ".join(listed)), words.zh.replace("{}", "、".join(listed)))
    return Declaration(variables, shown=False), Prose(sentence)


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
ONE_TERM = Text("only one term holds $v$", "只有一项含 $v$")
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
INVERT = Text("apply the inverse function", "取反函数")
NEEDED = Text("To solve for $u$ we need one more assumption:", "要解出 $u$，还需要假设：")
NEEDED_SEVERAL = Text("To solve for $u$ we need these assumptions as well:", "要解出 $u$，还需要以下假设：")
NO_INVERSE = Text("The matrix $matrix$ has no inverse.", "矩阵 $matrix$ 不可逆。")
SINGULAR = Text(
    "The matrix $matrix$ has no inverse, so the solution is not unique. One solution is $value$:",
    "矩阵 $matrix$ 不可逆，所以解不唯一。$value$ 是其中一个解：",
)

# Extrema. A pair is for a minimum and for a maximum.
TASK = (Text("We minimise", "我们要最小化"), Text("We maximise", "我们要最大化"))
OVER = Text("The problem is", "即求解")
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
CURVATURE_NEEDS = (
    Text("For there to be a minimum, assume also that", "为保证最小值存在，再假设"),
    Text("For there to be a maximum, assume also that", "为保证最大值存在，再假设"),
)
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
GLOBAL = (
    Text(
        "So $f$ is convex in $u$, and where it is stationary it has a global minimum.",
        "所以 $f$ 关于 $u$ 是凸的，驻点就是全局最小值点。",
    ),
    Text(
        "So $f$ is concave in $u$, and where it is stationary it has a global maximum.",
        "所以 $f$ 关于 $u$ 是凹的，驻点就是全局最大值点。",
    ),
)
LOCAL = (
    Text("So this point is a local minimum in $u$.", "所以该点是关于 $u$ 的局部极小值点。"),
    Text("So this point is a local maximum in $u$.", "所以该点是关于 $u$ 的局部极大值点。"),
)
WRONG_WAY = (
    Text(
        "It curves downwards, so $f$ has no minimum in $u$ here. We stop at the stationarity condition.",
        "曲率非正，所以 $f$ 在此没有关于 $u$ 的最小值。推导止于驻点条件。",
    ),
    Text(
        "It curves upwards, so $f$ has no maximum in $u$ here. We stop at the stationarity condition.",
        "曲率非负，所以 $f$ 在此没有关于 $u$ 的最大值。推导止于驻点条件。",
    ),
)
SADDLE = (
    Text(
        "It curves both ways, so $f$ has no minimum in $u$. We stop at the stationarity condition.",
        "它是不定的，所以 $f$ 没有关于 $u$ 的最小值。推导止于驻点条件。",
    ),
    Text(
        "It curves both ways, so $f$ has no maximum in $u$. We stop at the stationarity condition.",
        "它是不定的，所以 $f$ 没有关于 $u$ 的最大值。推导止于驻点条件。",
    ),
)
UNDECIDED = (
    Text("Whether this stationary point is a minimum is left open.", "该驻点是否为最小值点，这里无法判定。"),
    Text("Whether this stationary point is a maximum is left open.", "该驻点是否为最大值点，这里无法判定。"),
)
UNBOUNDED = (
    Text(
        "The derivative does not depend on $u$. Unless it is zero, $f$ has no stationary point and no minimum.",
        "导数与 $u$ 无关。除非它为零，否则 $f$ 没有驻点，也没有最小值。",
    ),
    Text(
        "The derivative does not depend on $u$. Unless it is zero, $f$ has no stationary point and no maximum.",
        "导数与 $u$ 无关。除非它为零，否则 $f$ 没有驻点，也没有最大值。",
    ),
)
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
NAME_IT = Text("Name this solution", "把这个解记为")
RESULT = Text("The solution is", "解为")
VALUE = Text("There the objective has the value", "此时目标函数的值为")

# Constraints
LAGRANGIAN = Text("With a multiplier {}, the Lagrangian is", "引入乘子 {}，拉格朗日函数为")
LAGRANGIAN_SEVERAL = Text("With the multipliers {}, the Lagrangian is", "引入乘子 {}，拉格朗日函数为")
SYMMETRIC_MULTIPLIER = Text(
    "Its constraint is an equation between symmetric matrices, so we may take $m$ to be symmetric:",
    "对应的约束是对称矩阵之间的等式，所以可取 $m$ 为对称阵：",
)
INTO_CONSTRAINT = Text("Put this into the constraint:", "将其代入约束条件：")
INTO_CONDITION = Text("Put this into the other condition:", "将其代入另一个条件：")
FEASIBLE = Text("It meets the constraint:", "它满足约束条件：")
SUFFICIENT = (
    Text(
        "So this point minimises $f$ over all points. As it also meets the constraint, it is a global minimum.",
        "所以该点是 $f$ 的最小值点；它又满足约束，因此是原问题的全局最小值点。",
    ),
    Text(
        "So this point maximises $f$ over all points. As it also meets the constraint, it is a global maximum.",
        "所以该点是 $f$ 的最大值点；它又满足约束，因此是原问题的全局最大值点。",
    ),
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
