r"""The weight that stands for a condition such as i \in C_k: a Var whose name has a dot for each of its indices."""

import sympy

from derivation import terms as t
from derivation.terms.typeset.fragments import subscript

_DOT = r"\cdot"


def is_indicator(term: t.Node) -> bool:
    return isinstance(term, t.Var) and term.name.startswith("[") and term.name.endswith("]")


def condition(indicator: t.Var) -> str:
    """With the indices back in the places of the dots."""
    text = indicator.name[1:-1]
    for index in indicator.indices:
        written = subscript([index])
        text = (
            text.replace(f"_{{{_DOT}}}", f"_{written}", 1)
            if _is_next_script(text, index)
            else text.replace(_DOT, written, 1)
        )
    return text


def _is_next_script(text: str, index: sympy.Expr) -> bool:
    return len(str(index)) == 1 and text.find(f"_{{{_DOT}}}") == text.find(_DOT) - 2


def over_a_set(total: t.Sum) -> tuple[str, t.Term] | None:
    r"""The limit i \in C_k and the summand, of a sum whose first factor says that its index lies in a set."""
    first, *others = total.body.factors if isinstance(total.body, t.Mul) else (total.body,)
    if not (is_indicator(first) and first.indices[:1] == (total.index,) and r"\in" in first.name):
        return None
    return condition(first), t.Mul(*others) if others[1:] else others[0] if others else t.Constant(1)
