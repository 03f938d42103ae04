"""The table of slips: each kind says what else its author may have meant at one place in a formula.

A kind only proposes. Most of what it proposes is ill-shaped or false, and the search sorts that out.
"""

from collections.abc import Callable, Iterator

from derivation.frozen import frozen
from derivation.rules.hints.sites import Role, Site
from derivation.rules.hints.slips.densities import densities
from derivation.rules.hints.slips.factors import (
    denominators,
    exponents,
    inverses,
    near_sizes,
    norms,
    orders,
    powers,
    transposes,
)
from derivation.rules.hints.slips.options import Option
from derivation.rules.hints.slips.symbols import (
    extra_factors,
    heads,
    missing_factors,
    missing_operators,
    subscripts,
    wrong_indices,
    wrong_symbols,
)
from derivation.rules.hints.slips.terms import (
    brackets,
    extra_terms,
    identities,
    numbers,
    operations,
    products,
    signs,
    traces,
    whole_numbers,
    wrappers,
    wrong_numbers,
)
from derivation.rules.hints.vocabulary import Vocabulary

__all__ = ["SLIPS", "Option"]


@frozen
class Slip:
    kind: str
    role: Role
    options: Callable[[Site, Vocabulary], Iterator[Option]]
    if_false: float | None  # how unlikely it is in a false step, or None if it cannot be the cause
    if_ill_shaped: float | None
    repeats: bool = False  # who makes it once often makes it twice


SLIPS = (
    Slip("sign", Role.SUM, signs, 1.0, None, repeats=True),
    Slip("factor", Role.PRODUCT, numbers, 1.1, None),
    Slip("factor", Role.SUM, whole_numbers, 1.3, None),
    Slip("transpose", Role.FACTOR, transposes, 1.5, 1.0, repeats=True),
    Slip("norm", Role.FACTOR, norms, 1.0, None),
    Slip("function", Role.HEAD, heads, 1.2, 3.0),
    Slip("order", Role.SUM, densities, 1.2, None),
    Slip("order", Role.PRODUCT, orders, 1.7, 1.4),
    Slip("inverse", Role.FACTOR, inverses, 1.8, 3.5, repeats=True),
    Slip("index", Role.INDEX, wrong_indices, 1.8, 1.3),
    Slip("index", Role.FACTOR, subscripts, 1.9, 1.3),
    Slip("exponent", Role.FACTOR, powers, 2.0, 3.5, repeats=True),
    Slip("exponent", Role.SUM, denominators, 2.0, None),
    Slip("size", Role.FACTOR, near_sizes, 2.0, None),
    Slip("exponent", Role.EXPONENT, exponents, 2.2, None),
    Slip("extra factor", Role.PRODUCT, extra_factors, 2.2, 1.8),
    Slip("symbol", Role.SYMBOL, wrong_symbols, 2.3, 1.9),
    Slip("size", Role.SUM, wrong_numbers, 2.0, None),
    Slip("brackets", Role.SUM, brackets, 2.6, 2.4),
    Slip("extra term", Role.SUM, extra_terms, 2.6, 3.2),
    Slip("operation", Role.SUM, operations, 2.7, 3.0),
    Slip("function", Role.SUM, wrappers, 2.7, 2.4),
    Slip("missing factor", Role.PRODUCT, missing_factors, 2.8, 1.9),
    Slip("function", Role.PRODUCT, missing_operators, 2.5, 2.4),
    Slip("operation", Role.SUM, products, 3.0, 2.7),
    Slip("identity", Role.PRODUCT, identities, 2.4, 1.8),
    Slip("function", Role.PRODUCT, traces, 4.0, 1.7),
)
