"""The degree of a term that is written as a polynomial in one variable."""

from functools import lru_cache

from derivation import terms as t

_KEEP_DEGREE = (t.Add, t.Neg, t.Transpose, t.Trace, t.Sum)


@lru_cache(maxsize=1024)
def degree(term: t.Node, variable: t.Var) -> int | None:
    """As it is written, so that it may be too high. None if the term is not written as a polynomial."""
    if term == variable or variable not in t.variables(term):
        return int(term == variable)
    match term:
        case t.Named(_, body):
            return degree(body, variable)
        case t.Power(base, t.Constant(count)) | t.Apply("pow", (base, t.Constant(count))) if (
            count.is_Integer and count >= 0
        ):
            own = degree(base, variable)
            return None if own is None else own * int(count)
        case t.Div(numerator, denominator):
            return None if variable in t.variables(denominator) else degree(numerator, variable)
    parts = [own for child in t.children(term) if (own := degree(child, variable)) is not None]
    if len(parts) < len(t.children(term)):
        return None
    if isinstance(term, t.Mul | t.Inner | t.Hadamard):
        return sum(parts)
    return max(parts) if isinstance(term, _KEEP_DEGREE) else None
