"""Notes of any length in which no two steps are alike, so that remembering one never answers another."""

SECTION = r"""
## Ridge regression with weight {K}

Let $X \in \mathbb{R}^{m \times n}$, $y \in \mathbb{R}^m$ and $w \in \mathbb{R}^n$. Define

$$L = \|y - X w\|^2 + {K} \|w\|^2$$

Expanding the squares gives

$$\begin{aligned}
L &= (y - X w)^T (y - X w) + {K} w^T w \\
  &= y^T y - 2 y^T X w + w^T X^T X w + {K} w^T w \\
  &= y^T y - 2 y^T X w + w^T (X^T X + {K} I) w
\end{aligned}$$

and therefore

$$\begin{aligned}
\nabla_w L &= -2 X^T y + 2 (X^T X + {K} I) w \\
  &= 2 X^T (X w - y) + 2 \cdot {K} w
\end{aligned}$$

The same matrix appears in these identities.

$$\operatorname{tr}(X^T X + {K} I) = \|X\|_F^2 + {K} n$$

$$(X^T X + {K} I) X^T = X^T (X X^T + {K} I)$$

$$(X^T X + {K} I)^{-1} X^T y = X^T (X X^T + {K} I)^{-1} y$$

$$w^T (X^T X + {K} I) w = \|X w\|^2 + {K} \sum_{i=1}^n w_i^2$$
"""
STEPS_IN_SECTION = 10


def long_notes(steps):
    weights = range(2, 2 + steps // STEPS_IN_SECTION)
    return "".join(SECTION.replace("{K}", f"{{{weight}}}") for weight in weights)
