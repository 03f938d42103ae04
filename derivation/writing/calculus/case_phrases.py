"""All that the derivations say of inequalities, kinks and their cases, in English and in Chinese."""

from derivation.writing.calculus.phrases import either
from derivation.writing.handout import Text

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
