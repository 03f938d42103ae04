"""The letters and the sentences from which notes are drawn. `{A}` stands for the letter of a slot, as a formula."""

LETTERS = {
    "matrix": r"A B C D F G H J K L M N P Q R S U V W X Y Z \Sigma \Phi \Gamma \mathbf{A} \mathbf{M} W_1 \tilde{K}",
    "vector": r"a b c g h q r s u v w x y z \beta \mu \theta \mathbf{x} \mathbf{v} \vec{u} \hat{y}",
    "number": r"a b c h p q r s t u v w x y z \alpha \beta \gamma \eta \theta \tau \rho Z",
    "function": r"f g h u v F G H R \phi \psi \rho \Psi \Omega \ell f_1",
    "matrix function": r"A B C G J K M P Q R S U W \Sigma \Phi",
    "random": r"X Y Z U V W x y z u \epsilon \xi",
}

# What a slot is. {this} is its formula, {letter} the same without dollar signs, and {t} the letter of the argument.
INTRODUCTIONS = {
    "matrix": (
        r"Let ${letter} \in \mathbb{{R}}^{{n \times n}}$.",
        r"Let {this} be an $n \times n$ matrix.",
        "Let {this} be a square matrix.",
        "Consider a matrix {this}.",
        "设 {this} 是 $n$ 阶方阵。",
        r"<!-- derivation: let {letter} \in \mathbb{{R}}^{{n \times n}} -->",
    ),
    "vector": (
        r"Let ${letter} \in \mathbb{{R}}^n$.",
        "Let {this} be a vector.",
        "Take a column vector {this}.",
        "设 {this} 为 $n$ 维向量。",
        r"<!-- derivation: let {letter} \in \mathbb{{R}}^n -->",
    ),
    "number": (
        r"Let ${letter} \in \mathbb{{R}}$.",
        "Let {this} be a real number.",
        "Here {this} is a scalar.",
        "设 {this} 为实数。",
        r"<!-- derivation: let {letter} \in \mathbb{{R}} -->",
    ),
    "function": (
        "",
        "Let {this} be a smooth function.",
        "The activation {this} is nonlinear.",
        "对任意函数 {this}，下式成立。",
        "<!-- derivation: function {letter} -->",
    ),
    "matrix function": (
        r"Let ${letter}({t}) \in \mathbb{{R}}^{{n \times n}}$.",
        "Let ${letter}({t})$ be a square matrix.",
        "The matrix ${letter}({t})$ changes over time.",
        "设 ${letter}({t})$ 是方阵。",
        r"<!-- derivation: let {letter}({t}) \in \mathbb{{R}}^{{n \times n}} -->",
    ),
    "random": (
        "Let {this} be a random variable.",
        "Consider a scalar random variable {this}.",
        "设 {this} 是随机变量。",
        "<!-- derivation: random {letter} -->",
    ),
}

# The ways to put a premise in force.
STATED = {
    "symmetric": (
        "Suppose that {A} is symmetric.",
        "We assume throughout that {A} is symmetric.",
        "The matrix {A} is symmetric and positive definite.",
        "Here {A} is the kernel matrix.",
        "假设 {A} 是对称矩阵。",
    ),
    "both symmetric": ("Suppose that {A} and {B} are symmetric.", "假设 {A} 和 {B} 都是对称的。"),
    "orthogonal": ("Suppose that {A} is orthogonal.", "Assume that {A} is a rotation.", "假设 {A} 是正交矩阵。"),
    "commuting": (
        "Suppose that {A} and {B} commute.",
        "Assume that {A} commutes with {B}.",
        "假设 {A} 与 {B} 可交换。",
    ),
    "tall": (
        "Let {R} be a tall matrix.",
        "The design matrix {R} has many more rows than columns.",
        "Let {R} be a rectangular matrix with full column rank.",
        "矩阵 {R} 的行数大于列数。",
    ),
    "dependent": (
        "Note that {p} depends on {t}.",
        "The output {p} is a function of {t}.",
        "Remember that {p} is computed from {t}.",
        "The value {p} varies with {t}.",
        "注意 {p} 依赖于 {t}。",
        "其中 {p} 是 {t} 的函数。",
        "<!-- derivation: depends {p_} on {t_} -->",
    ),
    "held fixed": (
        r"We set ${p_} = \sin {t_}$. From here on {p} is held fixed.",
        r"Let ${p_} = \sin {t_}$, and treat {p} as a constant.",
        r"令 ${p_} = \sin {t_}$。下面 {p} 保持不变。",
        "Let ${p_} = \\sin {t_}$.\n<!-- derivation: fixed {p_} -->",
    ),
    "independent": (
        "Suppose that {X} and {Y} are independent.",
        "Assume that {X} is independent of {Y}.",
        "假设 {X} 与 {Y} 相互独立。",
    ),
    "zero mean": ("Suppose that {X} has zero mean.", "Assume that {X} is zero-mean."),
    "constant": (
        "The factor {a} is a constant.",
        "We keep {a} fixed.",
        "{a} 是常数。",
        "<!-- derivation: fixed {a_} -->",
    ),
    "made from": (
        "The residual {p} depends on {X}.",
        "Note that {p} is a function of {X}.",
        "{p} 由 {X} 决定。",
        "<!-- derivation: depends {p_} on {X_} -->",
    ),
}

# The ways to end a premise that was stated, and to speak of one without stating it.
_ENDED = ("We now drop this assumption.", "From here on we no longer assume this.", "现在去掉这个假设。")
ENDED = {
    "symmetric": (
        *_ENDED,
        "Now we drop the symmetry requirement on {A}.",
        "What happens without symmetry?",
        "Now let {A} be any square matrix.",
        "## The general case",
        "Next, {A} is no longer symmetric.",
        "现在 {A} 不再是对称的。",
    ),
    "orthogonal": (
        *_ENDED,
        "What if {A} is merely invertible?",
        "We relax orthogonality.",
        "Now let {A} be arbitrary.",
    ),
    "commuting": (*_ENDED, "In general {A} and {B} do not commute.", "Without commutativity more terms remain."),
    "independent": (*_ENDED, "Now suppose that {X} and {Y} are correlated.", "Independence fails in practice."),
    "zero mean": (*_ENDED, "We now remove the zero-mean assumption."),
}
UNSTATED = {
    "symmetric": (
        "",
        "It does not matter whether {A} is symmetric.",
        "In practice {A} is rarely symmetric.",
        "Here {A} is symmetric or skew-symmetric.",
        "It is not true that {A} is symmetric.",
        "We would like {A} to be symmetric.",
        "A matrix {A} is called symmetric if it equals its transpose. Most are not.",
        "{A} 不一定是对称的。",
    ),
    "orthogonal": ("", "Note that {A} is only approximately orthogonal.", "The columns of {A} are orthogonal."),
    "commuting": ("", "The matrices {A} and {B} need not commute."),
    "independent": (
        "",
        "Suppose that {X} and {Y} are conditionally independent.",
        "Suppose that {X} and {Y} are independent given the class.",
        "Suppose that {X} and {Y} are linearly independent.",
    ),
    "zero mean": ("", "We do not assume that {X} has zero mean."),
}

LEADS = ("Then", "We have", "Expanding,", "It follows that", "Note that", "于是", "")
FILLERS = ("", "", "This comes up often in practice.", "The rest is a short calculation.", "下面我们来推导。")
