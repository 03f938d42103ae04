import pytest

from derivation.syntax.notes import scan
from derivation.syntax.notes.document import Formula
from derivation.syntax.prose import annotate


def annotated(text):
    blocks = scan(text).blocks
    return blocks, annotate(blocks)


def said(text):
    """What is said of each formula, in a short notation: ! is negated, ? is hedged, @ is `of`."""
    blocks, cues = annotated(text)
    found = {}
    for block, cue in zip(blocks, cues, strict=True):
        for item in (item for item in cue.attributes if item.quality != "spectral decomposition"):
            size = f"({','.join(item.size)})" if item.size else ""
            of = f"@{blocks[item.of].text}" if item.of is not None else ""
            name = block.text if isinstance(block, Formula) else ""
            found.setdefault(name, set()).add("!" * item.negated + "?" * item.hedged + item.quality + size + of)
    return found


ATTRIBUTES = {
    "Let $A$ and $B$ be symmetric.": {"A": {"symmetric"}, "B": {"symmetric"}},
    r"$S$ is a real, $n \times n$ matrix.": {"S": {"matrix(n,n)"}},
    "Since $S$ is real and symmetric, we stop.": {"S": {"symmetric"}},
    "Take a positive semi-definite weight matrix $W$.": {"W": {"positive semidefinite", "matrix"}},
    "$U$ is an $n$-by-$k$ matrix with orthonormal columns.": {"U": {"matrix(n,k)", "orthonormal columns"}},
    r"$X$ is a matrix of size $n \times d$.": {"X": {"matrix(n,d)"}},
    "$x$ is a $d$-dimensional vector and $I$ the identity.": {"x": {"vector(d)"}, "I": {"identity"}},
    "The columns of $B$ are orthonormal.": {"B": {"orthonormal columns"}},
    "Let $P$ and $w$ have positive entries.": {"P": {"positive"}, "w": {"positive"}},
    "$v$ is a unit eigenvector of $S$.": {"v": {"unit", "eigenvector@S"}},
    "$x_i$ is the $i$-th row of $X$.": {"x_i": {"row@X"}, "X": {"laid out by rows"}},
    "$X$ is a matrix with columns $x_1, x_2$.": {"X": {"matrix"}, "x_1, x_2": {"column@X", "column", "stacked@X"}},
    "Put $M = X^T X$. This matrix is invertible.": {"M = X^T X": {"invertible"}},
    "$A$ is not symmetric, and $B$ need not be square.": {"A": {"!symmetric"}, "B": {"!square"}},
    "$A$ is singular.": {"A": {"singular"}},
    "If $A$ is symmetric, then $B$ is diagonal.": {"A": {"?symmetric"}, "B": {"diagonal"}},
    "For any $c$, $A$ is symmetric.": {"A": {"symmetric"}},
    "The data are centered.": {"": {"centred"}},
    "The inverse of $A$ is symmetric.": {},
    "The eigenvalues of the product $A$ are positive.": {},
    "The diagonal entries of $A$ are positive.": {},
    "$p$ is the orthogonal projection of $x$.": {"p": {"dependent@x"}},
    "$d$ is the diagonal of $A$.": {"d": {"dependent@A"}},
    "$V$ is a vector space.": {},
    "$L$ is the mean squared error.": {},
    "设 $A$ 是 $n$ 阶实对称矩阵，$x$ 为 $n$ 维列向量。": {"A": {"symmetric", "matrix(n,n)"}, "x": {"vector(n)"}},
    "$v$ 是 $A$ 的特征向量。": {"v": {"eigenvector@A", "dependent@A"}},
    "$W$ 的列向量是标准正交的。": {"W": {"orthonormal columns"}},
    "考虑正交矩阵 $Q$ 的行列式。": {"Q": {"orthogonal", "matrix"}},
    "若 $B$ 可逆，则 $C$ 不一定对称。": {"B": {"?invertible"}, "C": {"!symmetric"}},
    "$u$ 表示矩阵 $A$ 的特征值。": {"u": {"eigenvalue@A"}, "A": {"matrix"}},
    "$t$ 表示矩阵的迹。": {"t": {"described"}},
    "$D$ 为特征值构成的对角矩阵。": {"D": {"diagonal", "matrix"}},
    "Find an orthonormal basis $U$, $k < n$.": {"U": {"orthonormal", "basis"}},
    "$A$ 的逆是对称的。": {},
}

ROLES = {
    "Let $a=b$ and $c=d$.": ["definition", "definition"],
    "Let us compute $a=b$.": [""],
    "Assume $a=b$. Then $$c=d$$ where $e=f$.": ["assumption", "consequence", "definition"],
    "Since $a=b$, $c=d$.": ["assumption", ""],
    "Setting the gradient to $0$, we get\n\n$$a=b$$\n\nwhere $c=d$.": ["", "consequence condition", "definition"],
    "We set the derivative to zero.\n\n$$a=b$$": ["condition"],
    "For any $x$ such that $a=b$, $$c=d$$": ["", "condition", ""],
    "Minimise $f$ subject to $a=b$.": ["", "constraint"],
    "The update rule is $$a=b$$": ["update"],
    "If $A$ is invertible the answer is $$a=b$$": ["assumption", ""],
    "Let $H$ be definite.\n\n$$a=b$$": ["definition", ""],
    "Define $f=g$.\n\n$$a=b$$": ["definition", ""],
    "Assume the data are centred.\n\n$$a=b$$": [""],
    "We define the loss as follows.\n\n$$a=b$$": ["definition"],
    "Note that $a=b$.": ["claim"],
    "In general $a=b$ does not hold.": ["negated"],
    "It is not true that $a=b$.": ["negated"],
    "A Taylor expansion gives $a=b$.": ["consequence approximation"],
    "For example, $a=b$.": ["example"],
    "令导数为零可得 $$a=b$$ 其中 $c=d$。": ["consequence condition", "definition"],
    "假设 $a=b$，则有 $c=d$。": ["assumption", "claim consequence"],
}


@pytest.mark.parametrize("text", ATTRIBUTES)
def test_attributes(text):
    assert said(text) == ATTRIBUTES[text]


@pytest.mark.parametrize("text", ROLES)
def test_roles(text):
    blocks, cues = annotated(text)
    found = [" ".join(cue.roles) for block, cue in zip(blocks, cues, strict=True) if isinstance(block, Formula)]
    assert found == ROLES[text]


def test_a_list_of_subjects_is_kept_together():
    blocks, cues = annotated("$u$ and $v$ are orthogonal.")
    assert [blocks[index].text for index in cues[0].attributes[0].among] == ["u", "v"]


@pytest.mark.parametrize("text", ["Take its eigendecomposition.", "对它做特征值分解。"])
def test_a_spectral_decomposition_is_said_of_the_passage(text):
    assert [item.quality for item in annotated(text)[1][0].attributes] == ["spectral decomposition"]


@pytest.mark.parametrize("text", ["Drop the terms that do not depend on $w$ in $L$.", "去掉与 $w$ 无关的项，得 $L$。"])
def test_what_an_expression_is_a_function_of_is_marked(text):
    blocks, cues = annotated(text)
    assert [block.text for block, cue in zip(blocks, cues, strict=True) if cue.varies] == ["w"]


def test_a_size_is_marked():
    blocks, cues = annotated(r"an $n \times d$ matrix $X$")
    assert [block.text for block, cue in zip(blocks, cues, strict=True) if cue.is_size] == [r"n \times d"]


@pytest.mark.parametrize(
    ("text", "convention"),
    [
        ("We use the Frobenius norm.", "Frobenius"),
        ("The gradient is a row vector.", "row gradients"),
        ("# 分子布局", "row gradients"),
    ],
)
def test_conventions(text, convention):
    assert [found for cue in annotated(text)[1] for found in cue.conventions] == [convention]
