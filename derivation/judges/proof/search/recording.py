"""Writes down what the search does in its own theory, as a certificate for the kernel to replay."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from derivation import terms as t
from derivation.judges.proof.kernel.atoms import Factor, Matrix, Poly
from derivation.judges.proof.kernel.certificates import Certificate, Step, Symbol
from derivation.judges.proof.kernel.conditions import IndexScope
from derivation.judges.proof.kernel.indices import plain
from derivation.judges.proof.kernel.ledger import Instance, Ledger, Summand
from derivation.judges.proof.kernel.theory import Equation, Theory


class RecordingLedger(Ledger):
    """It must be made before the search adds anything to the theory."""

    def __init__(self, theory: Theory) -> None:
        super().__init__(theory)
        self._steps: list[Step] = []
        self._symbols_before, self._atoms_before = len(self.space.ranges.names), len(self.space.atoms)

    def certificate(self) -> Certificate:
        space, ranges = self.space, self.space.ranges
        axes = {axis: which for (which, _), axis in ranges.axes.items()}
        symbols = tuple(
            Symbol(number, name, ranges.factors.get(number, ()), ranges.limits.get(number), axes.get(plain(number)))
            for number, name in islice(ranges.names.items(), self._symbols_before, None)
        )
        atoms = tuple((n, key, space.atoms[n]) for key, n in space.numbers.items() if n >= self._atoms_before)
        return Certificate(symbols, atoms, tuple(self._steps))

    def combine(self, instances: Sequence[Instance], start: Equation | None = None) -> Equation:
        known = len(self.theory.equations)
        equation = super().combine(instances, start)
        if len(self.theory.equations) > known:
            self._steps.append(Step("combine", (tuple(instances), start)))
        return equation

    def cancel(self, poly: Poly, multiplier: Sequence[Factor]) -> Equation:
        equation = super().cancel(poly, multiplier)
        self._steps.append(Step("cancel", (poly, tuple(multiplier))))
        return equation

    def replace(self, factor: Factor, arguments: Sequence[Matrix]) -> Equation:
        equation = super().replace(factor, arguments)
        self._steps.append(Step("replace", (factor, tuple(arguments))))
        return equation

    def bound(self, poly: Poly, scope: IndexScope, multiplier: Poly, summands: Sequence[Summand]) -> None:
        super().bound(poly, scope, multiplier, summands)
        self._steps.append(Step("bound", (poly, scope, multiplier, tuple(summands))))

    def cite(self, name: str, *arguments: Any) -> None:
        self._steps.append(Step("cite", (name, *arguments)))  # first, since one that is cut short may yet add something
        super().cite(name, *arguments)

    def quote(self, matrix: Matrix) -> t.Term:
        known = len(self.theory.translator.quoted)
        term = super().quote(matrix)
        if len(self.theory.translator.quoted) > known:
            self._steps.append(Step("quote", (matrix,)))
        return term
