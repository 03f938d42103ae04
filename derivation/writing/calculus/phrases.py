"""All that the derivations say, in English and in Chinese. `$name$` is a hole for a term."""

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
    sentence = Text(words.en.replace("{}", ", ".join(listed)), words.zh.replace("{}", "、".join(listed)))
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
CURVATURE_NEEDS = either("For there to be a minimum, assume also that", "为保证最小值存在，再假设")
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

# Inequalities
KKT = Text(
    "The Karush–Kuhn–Tucker (KKT) conditions are these:",
    "Karush–Kuhn–Tucker（KKT）条件为：",
)
LAGRANGE_CONDITIONS = Text("The conditions of Lagrange are these:", "拉格朗日条件为：")
IS_STATIONARY = Text("stationarity", "驻点条件")
PRIMAL_FEASIBLE = Text("feasibility", "原始可行性")
DUAL_FEASIBLE = Text("sign of the multiplier", "对偶可行性")
SLACKNESS = Text("complementary slackness", "互补松弛")
NOT_EMPTY = Text("So that the constraints leave room, assume that", "为使可行域有内点，假设")
FROM_STATIONARITY = Text("Stationarity gives $u$ in terms of the multipliers:", "由驻点条件，用乘子表示 $u$：")
INACTIVE = Text(
    "Complementary slackness leaves two cases. Either $m$ is zero and $u$ is $free$, which serves if that is feasible. "
    "Or the constraint is active, and that determines $m$:",
    "由互补松弛，只有两种情形。或者 $m$ 为零，$u$ 等于 $free$，只要它可行即可；或者约束取等号，由此定出 $m$：",
)
MUST_BE_ACTIVE = Text(
    "With $m$ zero no point is stationary. So the constraint is active, and that determines $m$:",
    "$m$ 为零时没有驻点，所以约束取等号，由此定出 $m$：",
)
BOTH_CASES = Text(
    "This value is positive just where the first case fails, so one formula covers both:",
    "该值恰好在第一种情形不成立时为正，所以两种情形可以合写为",
)
PUT_MULTIPLIER = Text("Put this into the formula for $u$:", "将其代入 $u$ 的表达式：")
IS_COMPLEMENTARY = Text("At this point complementary slackness holds:", "在该点处互补松弛条件成立：")
KKT_SUFFICE = either(
    "The Lagrangian is [convex|concave] in the unknowns, so a point that meets the KKT conditions is a global minimum.",
    "拉格朗日函数关于未知量是[凸|凹]的，所以满足 KKT 条件的点就是全局最小值点。",
)
KKT_STOP = Text("No closed form was found, so we stop at these conditions.", "没有找到闭式解，推导止于这些条件。")
WITHOUT_MULTIPLIER = Text(
    "Stationarity gives $m$, and without it the conditions on $u$ are", "由驻点条件消去 $m$，$u$ 须满足"
)
MULTIPLICATIVE = Text(
    "So where the divisor has no zero entry, $u$ is a fixed point of this multiplicative update:",
    "所以只要除数没有零元素，$u$ 就是下面的乘法更新的不动点：",
)
DIVIDE_ENTRIES = Text("divide, entry by entry", "逐元素相除")
DUAL_FUNCTION = Text(
    "Where the Lagrangian is stationary, it depends on the multipliers alone. That is the dual function:",
    "在驻点处，拉格朗日函数只与乘子有关，这就是对偶函数：",
)
DOUBLE_SUM = Text("multiply out the sums", "展开求和")
SLACK_MULTIPLIER = Text(
    "The multiplier $m$ equals $value$ and stands nowhere else, so only its sign is left as a constraint.",
    "乘子 $m$ 等于 $value$，且不在别处出现，所以只留下它的符号作为约束。",
)
DUAL_PROBLEM = Text("The dual problem is", "对偶问题为")
STRONG_DUALITY = either(
    "If a point meets the KKT conditions, its multipliers solve the dual problem, and the two problems have one value.",
    "若某点满足 KKT 条件，则它的乘子是对偶问题的最优点，且两个问题的最优值相等。",
)
ONLY_ACTIVE = Text(
    "By complementary slackness, only the active constraints have a multiplier other than zero and count in $u$.",
    "由互补松弛，只有取等号的约束才有非零的乘子，才对 $u$ 有贡献。",
)

# Cases
KINKED = either(
    "A minimum lies at a kink, or at a stationary point of a smooth piece. We go through the cases.",
    "最小值点要么在不可导点处，要么是某个光滑分段的驻点。下面逐一讨论。",
)
ACTIVE_OR_NOT = Text(
    "Each inequality is active, or else its multiplier is zero. These are the cases that give a point.",
    "每个不等式或者取等号，或者其乘子为零。下面是有解的各种情形。",
)
FACTOR = Text("factor", "因式分解")
WHERE = {
    1: Text("$gap$ lies above zero", "$gap$ 在零的右侧"),
    0: Text("$gap$ vanishes", "$gap$ 恰好取零"),
    -1: Text("$gap$ lies below zero", "$gap$ 在零的左侧"),
}
IS_ACTIVE = Text("the constraint of $gap$ is active", "$gap$ 对应的约束取等号")
NONE_ACTIVE = Text("no inequality is active", "不等式都不取等号")
IRREGULAR = Text(
    "Where the gradients of the constraints are dependent, there need be no multipliers. That happens at",
    "约束的梯度线性相关之处，乘子不一定存在。这样的点是",
)
PIECE = Text("the slope is", "导数为")
CASE_POINT = Text("the candidate is", "候选点是")
ONE_POINT = Text("The conditions hold at", "满足条件的点是")
NEXT_POINT = Text("They also hold at", "满足条件的点还有")
RULED_OUT = Text("This point is ruled out, since", "该点应舍去，因为")
THERE = Text("at this point", "在该点处")
HESSIAN = Text("The matrix of second derivatives tells the kind of each point:", "由二阶导数矩阵判断各点的类型：")
KINDS = {
    1: Text("So this is a local minimum.", "所以该点是局部极小值点。"),
    -1: Text("So this is a local maximum.", "所以该点是局部极大值点。"),
    0: Text("The matrix is indefinite, so this is a saddle point.", "该矩阵是不定的，所以该点是鞍点。"),
}
NO_CANDIDATE = either(
    "No feasible point meets the conditions for a minimum, so $f$ has no minimum.",
    "没有可行点满足取得最小值的必要条件，所以 $f$ 没有最小值。",
)
WITNESS = Text("But another feasible point does better than all of these:", "但另有可行点比以上各点都更优：")
LOWER_ELSEWHERE = either(
    "A minimum could only be at one of the candidates, and the objective is [lower|higher] elsewhere. "
    "So $f$ has no minimum.",
    "最小值点只可能在候选点之中，而目标函数在别处更[小|大]，所以 $f$ 没有最小值。",
)
BEST_CANDIDATE = either(
    "The [least|greatest] of these values is the minimum, since no feasible point does better:",
    "其中[最小|最大]的函数值就是最小值，因为没有更优的可行点：",
)
EVERYWHERE = Text("at every feasible point", "在每个可行点处")
SEVERAL_BEST = Text("More than one point has this value, and we take the first.", "不止一个点取到该值，下面取第一个。")

# Subgradients
SUBGRADIENT = Text(
    "The term $kink$ has no derivative where $gap$ is zero. Its subgradient {} is any value with",
    "$kink$ 在 $gap$ 为零处不可导。它的次梯度 {} 是满足下列条件的任意值：",
)
SUBGRADIENT_OF_SCALAR, SUBGRADIENT_OF_ENTRIES = either(
    "The term $kink$ has a kink. Its subgradient {} takes the value $high$ where $gap$ lies above zero, "
    "the value $low$ where it lies below, and any value between at zero[|, entry by entry]. That is,",
    "$kink$ 有不可导点。[|逐元素地看，]它的次梯度 {} 在 $gap$ 大于零处取 $high$，"
    "小于零处取 $low$，等于零处可取两者之间的任意值，即",
)
ONE_ENTRY = Text(
    "Of the norm only the entry $u$ varies, so we drop the others, which are constant:",
    "范数中只有 $u$ 这一项在变化，其余各项是常数，可以略去：",
)
LINEARISED = Text(
    "With the subgradient in its place and held fixed, the objective becomes smooth:",
    "代入次梯度并将其固定，目标函数就成为光滑函数：",
)
SUBGRADIENT_CONDITION = either(
    "At a minimum, some subgradient makes the derivative zero:", "在最小值点处，存在次梯度使导数为零："
)
SUBGRADIENT_SUFFICES = either(
    "Everywhere $f$ is at [least|most] $g$, and they are equal at a point whose subgradient is $s$. "
    "So a point that meets these conditions is a global minimum.",
    "$f$ 处处不[小|大]于 $g$，且在次梯度为 $s$ 的点处两者相等。所以满足这些条件的点就是全局最小值点。",
)
THRESHOLD = Text(
    "There $gap$ has the value $value$, which leaves these cases.", "此时 $gap$ 等于 $value$，有以下几种情形。"
)
THRESHOLD_OF_ENTRIES = Text(
    "There $gap$ has the value $value$, which leaves these cases for each entry.",
    "此时 $gap$ 等于 $value$，对每个元素有以下几种情形。",
)
ABOVE_THRESHOLD = Text(
    "If $free$ is above $bound$, then $gap$ is positive and $s$ is $end$.",
    "若 $free$ 大于 $bound$，则 $gap$ 为正，$s$ 等于 $end$。",
)
BELOW_THRESHOLD = Text(
    "If $free$ is below $bound$, then $gap$ is negative and $s$ is $end$.",
    "若 $free$ 小于 $bound$，则 $gap$ 为负，$s$ 等于 $end$。",
)
BEYOND_THRESHOLD = Text(
    "If $free$ is longer than $bound$, then $gap$ points the same way, and $s$ is the unit vector along it.",
    "若 $free$ 的长度大于 $bound$，则 $gap$ 与它同向，$s$ 是该方向的单位向量。",
)
WITHIN_THRESHOLD = Text("Otherwise $gap$ is zero, and $s$ is $end$.", "否则 $gap$ 为零，$s$ 等于 $end$。")
ALL_CASES = Text("One formula covers all the cases:", "各种情形可以合写为")
BY_CASES = Text("in each case", "逐一验证各种情形")
SOLVE_ENTRY = Text("solve for $u$, which cancels on the right", "解出 $u$，它在右边恰好消去")
