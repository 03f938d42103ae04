"""A certificate, and its replay in a theory that no search has touched.

The search works in a theory of its own, which it may spoil in any way. All that leaves it is plain data: the indices
and atoms that it named, and the steps that it took. A name carries no knowledge, and each is checked to be one that
the kernel could have made. Each step is then taken again by a new ledger.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import sympy

from derivation.judges.proof import limits
from derivation.judges.proof.kernel import congruence, moments, scalars
from derivation.judges.proof.kernel.atoms import Atom, Factor, Permutation, Poly, atoms_of
from derivation.judges.proof.kernel.errors import Rejected
from derivation.judges.proof.kernel.indices import FREE, PARAMETER, Lin, Ranges, plain
from derivation.judges.proof.kernel.ledger import Instance, Ledger, require
from derivation.judges.proof.kernel.signs import SignedSpace
from derivation.judges.proof.kernel.theory import Equation, Theory
from derivation.terms import Proposition

STEPS = ("combine", "cancel", "replace", "bound", "cite", "quote")
"""The methods of the ledger that a certificate may call."""

_MATRIX_FUNCTIONS = ("inverse", "pseudo-inverse", "root", "iterate", "exponential")


class Symbol(NamedTuple):
    """A product of sizes, with its `factors`; or a free index, with its `limits`, which may be an axis."""

    number: int
    name: sympy.Expr
    factors: tuple[int, ...] = ()
    limits: tuple[Lin, Lin] | None = None
    axis: int | None = None


class Step(NamedTuple):
    method: str
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Certificate:
    symbols: tuple[Symbol, ...]  # those that the search added to the theory of the claim, in order
    atoms: tuple[tuple[int, Any, Atom], ...]  # the same, each with its number and the key by which it is found
    steps: tuple[Step, ...]


def replay(certificate: Certificate, theory: Theory, goal: Proposition) -> None:
    """Add to a new theory what the certificate justifies. A false name raises Rejected; a false step adds nothing.

    Reading a term tells the signs of its norms and roots. A step may need those of a later one, hence two passes.
    """
    space, ledger = theory.space, Ledger(theory)
    for symbol in certificate.symbols:
        _declare_symbol(space.ranges, symbol)
    for number, key, atom in certificate.atoms:
        require(_declare_atom(space, key, atom) == number, "an atom is out of order")
    for _ in range(2):
        for method, arguments in certificate.steps:
            require(method in STEPS, "there is no such step")
            with space.attempt(limits.WORK):
                getattr(ledger, method)(*(_own_equations(theory, *arguments) if method == "combine" else arguments))
        if theory.support(goal) is not None:
            return


def _own_equations(theory: Theory, instances: list[Instance], start: Equation | None) -> tuple[Any, ...]:
    """The arguments of a combination, with the theory's own equation for each that is named."""

    def own(equation: Equation) -> Equation:
        if (known := theory.equations.get(frozenset(equation.poly.items()))) is None:
            raise Rejected("an equation is not in the theory")
        return known

    return [each._replace(equation=own(each.equation)) for each in instances], start and own(start)


def _declare_symbol(ranges: Ranges, symbol: Symbol) -> None:
    if symbol.limits is None:
        require(all(factor in ranges.factors for factor in symbol.factors), "a size is unknown")
        number = ranges.product_of(symbol.factors)
    elif symbol.axis is not None:
        ((number, _),) = ranges.axis(symbol.axis, symbol.limits[1])
    else:
        require(all(own in ranges.names for limit in symbol.limits for own, _ in limit), "a limit is unknown")
        require(symbol.name.is_Symbol and not ranges.knows(symbol.name), "an index takes a name that is in use")
        number = ranges.free(*symbol.limits, symbol.name)
    require(number == symbol.number, "a symbol is out of order")


def _declare_atom(space: SignedSpace, key: Any, atom: Atom) -> int:
    """An atom's symmetries, and what it depends on, are worked out or checked here and never believed."""
    kind, label = atom.kind, atom.label
    if kind in congruence.WRAPPERS:
        return space.wrapped(kind, (label, (), 1))[0]
    if kind == "moment":
        return moments.moment_atom(space, label)
    if kind == "variable" and label.symmetric:
        return space.leaf(kind, label, ((*range(label.members), label.members + 1, label.members),))
    if len(key) == 2:
        return space.leaf(kind, label)
    _, _, own, count, _, symmetries = key
    require(max(atoms_of(atom.body), default=0) < len(space.atoms), "the body of an atom is unknown")
    require(all(symbol < FREE for symbol in _symbols(atom.body)), "the body of an atom has a free index")
    alike = sorted({tuple(slot - own for slot in order[own:]) for order in atom.symmetries} | {tuple(range(count))})
    require(all(_keeps(space, atom.body, order) for order in alike[1:]), "an atom has no such symmetry")
    number = space.numbered(kind, label, dict(atom.body), own, symmetries, alike)
    factor = (number, tuple(map(plain, range(PARAMETER - own, PARAMETER + count))), 1)
    require(not symmetries or _is_symmetric(space, factor, symmetries), "an atom has no such symmetry")
    return number


def _symbols(poly: Poly) -> set[int]:
    return {symbol for _, factors in poly for factor in factors for index in factor[1] for symbol, _ in index}


def _keeps(space: SignedSpace, body: Poly, order: Permutation) -> bool:
    return space.put(body, {PARAMETER + slot: plain(PARAMETER + other) for slot, other in enumerate(order)}) == body


def _is_symmetric(space: SignedSpace, factor: Factor, symmetries: tuple[Permutation, ...]) -> bool:
    """An unknown function with other symmetries is only another unknown function. A known one must have them."""
    atom = space.atoms[factor[0]]
    if atom.kind == "opaque":
        return True
    if atom.kind not in _MATRIX_FUNCTIONS or symmetries != ((1, 0, *range(2, atom.own)),):
        return False
    (matrix,) = scalars.arguments(space, factor)
    return atom.kind == "root" or matrix == space.transposed(matrix)
