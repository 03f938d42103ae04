"""An atom, built again from other arguments. The caller has shown that they equal its own."""

from collections.abc import Sequence

from derivation.judges.proof.kernel import matrices, scalars
from derivation.judges.proof.kernel.atoms import Factor, Matrix, Poly
from derivation.judges.proof.kernel.conditions import IndexScope
from derivation.judges.proof.kernel.errors import Rejected
from derivation.judges.proof.kernel.indices import ONE
from derivation.judges.proof.kernel.signs import ANY, NONNEGATIVE, NONZERO, POSITIVE, SignedSpace, linear_form
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.theory import Signed, Theory

WRAPPERS = ("abs", "log", "sign")
OF_A_SCALAR = ("exp", "cos", "sin", "activation")


def _is_power(factor: Factor) -> bool:
    return factor[2] < 0 or factor[2].denominator != 1


def arguments(space: SignedSpace, factor: Factor) -> list[Matrix]:
    """A reciprocal or a root is a function of its base. Any other factor must have the exponent 1."""
    atom = space.atoms[factor[0]]
    if _is_power(factor):
        return [scalar(space.of((*factor[:2], 1)))]
    if factor[2] != 1:
        return []
    if atom.kind in WRAPPERS:
        return [scalar(space.of((atom.label, factor[1], 1)))]
    if atom.kind in OF_A_SCALAR:
        return [scalar(space.body(factor))]
    return scalars.arguments(space, factor) if atom.body and atom.kind != "base" else []


def value(theory: Theory, factor: Factor, new: Sequence[Matrix], scope: IndexScope, source: object) -> Poly:
    space, atom, old = theory.space, theory.space.atoms[factor[0]], arguments(theory.space, factor)
    own, first = factor[1][: atom.own], new[0]

    def carry(before: Poly, after: Poly, needed: int) -> None:
        """The new argument has the sign of the old one, which must be such that the function exists."""
        if not space.has_sign(before, needed):
            raise Rejected("a function may not exist at its argument")
        if before != after:
            theory.add_sign(Signed(after, space.sign(before), scope), source)

    def entry(matrix: Matrix) -> Poly:
        if not all(space.ranges.within(index, ONE, size) for index, size in zip(own, matrix[1:], strict=False)):
            raise Rejected("an entry may be out of range")
        return space.at(matrix, *own[:2])

    if _is_power(factor):
        needed = (NONZERO if factor[2] < 0 else ANY) & (NONNEGATIVE if factor[2].denominator != 1 else ANY)
        carry(old[0].entries, first.entries, needed)
        return theory.translator.each(first.entries, scalars.power, factor[2])
    if atom.kind in scalars.FUNCTIONS:
        carry(old[0].entries, first.entries, NONZERO if atom.kind == "log" else ANY)
        return theory.translator.each(first.entries, scalars.FUNCTIONS[atom.kind])
    if atom.kind in ("det", "inverse"):
        determinant = matrices.determinant(space, first)
        carry(matrices.determinant(space, old[0]), determinant, ANY if atom.kind == "det" else NONZERO)
        return determinant if atom.kind == "det" else entry(matrices.inverse(space, first))
    if atom.kind == "pseudo-inverse":
        return entry(matrices.pseudo_inverse(space, first))
    if atom.kind == "exponential":
        return entry(matrices.exponential(space, first))
    if atom.kind == "iterate" and space.ranges.nonnegative(own[2]):
        return entry(matrices.iterate(space, first, own[2]))
    if atom.kind == "product" and (axis := space.ranges.axis(0, first.rows)) != ONE:
        return scalars.product(space, first.entries, axis[0][0])
    if atom.kind == "power":
        count = linear_form(new[1].entries)
        if space.sign(first.entries) == POSITIVE or (count is not None and space.ranges.nonnegative(count)):
            return scalars.raised(space, first.entries, new[1].entries)
    if atom.kind == "activation":
        return space.of(space.compound(atom.kind, atom.label, first.entries))
    if atom.kind in ("rank", "norm") and atom.label[-1] != "columns":
        return matrices.invariant(space, first, atom.kind, atom.label[-1])
    symmetries = sorted({order[: atom.own] for order in atom.symmetries} - {tuple(range(atom.own))})
    return space.of(space.compound(atom.kind, atom.label, space.marked(*new), own, symmetries))
