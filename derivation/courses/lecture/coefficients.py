"""A combination of vectors or matrices, with each scalar coefficient as one fraction in lowest terms."""

import sympy

from derivation import terms as t

Atoms = dict[t.Term, sympy.Symbol]


def in_lowest_terms(term: t.Term) -> t.Term:
    """a/(1 - a) x + x becomes 1/(1 - a) x. A root, or any other function, counts as a letter."""
    atoms: Atoms = {}
    whole = _rational(term, atoms)
    letters = {symbol: atom for atom, symbol in atoms.items()}
    vectors = [symbol for atom, symbol in atoms.items() if atom.shape != t.SCALAR]
    if not vectors:
        return _fraction(whole, letters)
    parts = [(_fraction(whole.diff(symbol), letters), letters[symbol]) for symbol in vectors]
    scaled = [vector if weight == t.Constant(1) else t.Mul(weight, vector) for weight, vector in parts]
    return t.Add(*scaled) if len(scaled) > 1 else scaled[0]


def _rational(term: t.Term, atoms: Atoms) -> sympy.Expr:
    match term:
        case t.Constant(value) if value.is_Rational:
            return value
        case t.Zeros():
            return sympy.S.Zero
        case t.Add(summands):
            return sympy.Add(*(_rational(summand, atoms) for summand in summands))
        case t.Neg(operand):
            return -_rational(operand, atoms)
        case t.Mul(factors) if sum(factor.shape != t.SCALAR for factor in factors) < 2:
            return sympy.Mul(*(_rational(factor, atoms) for factor in factors))
        case t.Div(numerator, denominator) if denominator.shape == t.SCALAR:
            return _rational(numerator, atoms) / _rational(denominator, atoms)
        case t.Power(base, t.Constant(count)) if base.shape == t.SCALAR and count.is_Integer:
            return _rational(base, atoms) ** count
    return atoms.setdefault(term, sympy.Symbol(f"x{len(atoms):03}"))


def _fraction(value: sympy.Expr, letters: dict[sympy.Symbol, t.Term]) -> t.Term:
    """Each factor is turned so that its constant is positive, as in 1 - a."""
    number, sides = sympy.S.One, []
    for side, power in zip(sympy.fraction(sympy.cancel(value)), (1, -1), strict=True):
        content, factors = sympy.factor_list(side)
        written = []
        for factor, count in factors:
            sign = -1 if factor.as_coeff_Add()[0] < 0 else 1
            content *= sign**count
            written.append(_polynomial((sign * factor) ** count, letters))
        number *= content**power
        sides.append(written)
    above, below = (_product(size, side) for size, side in zip((abs(number.p), number.q), sides, strict=True))
    quotient = above if below == t.Constant(1) else t.Div(above, below)
    return t.Neg(quotient) if number < 0 else quotient


def _product(number: sympy.Expr | int, factors: list[t.Term]) -> t.Term:
    factors = factors if number == 1 and factors else [t.Constant(number), *factors]
    return t.Mul(*factors) if len(factors) > 1 else factors[0]


def _polynomial(value: sympy.Expr, letters: dict[sympy.Symbol, t.Term]) -> t.Term:
    if value.is_Add:
        parts = sorted(value.as_ordered_terms(), key=lambda part: (part.could_extract_minus_sign(), not part.is_number))
        return t.Add(*(_polynomial(part, letters) for part in parts))
    if value.could_extract_minus_sign():
        return t.Neg(_polynomial(-value, letters))
    if value.is_Pow:
        return t.Power(_polynomial(value.base, letters), t.Constant(value.exp))
    if value.is_Symbol:
        return letters[value]
    number, factors = value.as_coeff_mul()
    return _product(number, [_polynomial(factor, letters) for factor in factors])
