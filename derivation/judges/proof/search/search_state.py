"""The state that all tactics share, and the plain way to show a polynomial zero: by rules, and then by the span."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice

from derivation.judges.proof import limits
from derivation.judges.proof.kernel import congruence
from derivation.judges.proof.kernel.atoms import (
    HOLE,
    MARK,
    Factor,
    Matrix,
    Poly,
    added,
    atoms_of,
    free_indices,
    renamed,
    symbols_of,
)
from derivation.judges.proof.kernel.conditions import IndexScope
from derivation.judges.proof.kernel.indices import ONE, Lin, plain
from derivation.judges.proof.kernel.ledger import Instance, Ledger
from derivation.judges.proof.kernel.signs import NIL
from derivation.judges.proof.kernel.theory import Equation
from derivation.judges.proof.search.rewriting import Rewriter
from derivation.judges.proof.search.span import in_span

MATRIX_VALUED = ("inverse", "pseudo-inverse", "root", "iterate", "exponential")
INTERNAL = ("combination", "cancellation")  # the steps by which rules are made, whose results need not be taken again
ROUNDS = ((0, 60), (200, 150), (600, 500), (1500, 1000))  # the work for completion, and then for the span


class SearchState:
    def __init__(self, ledger: Ledger) -> None:
        theory = ledger.theory
        self.theory, self.space, self.translator, self.ledger = theory, theory.space, theory.translator, ledger
        self.rewriter = Rewriter(self.ledger)
        self.occurrences: dict[Factor, None] = {}  # the functions met so far, inner ones first
        self._leaves: set[int] = set()
        self._taken: set[Equation] = set()
        self._pool: dict[tuple[int, Lin, Lin], int] = {}
        self._failures: dict[object, int] = {}
        self._done: set[object] = set()

    def attempt(self, allowance: int) -> AbstractContextManager[None]:
        return self.space.attempt(allowance)

    def first_time(self, *task: object) -> bool:
        known = task in self._done
        self._done.add(task)
        return not known

    # What bears on the goal

    def attend_to(self, poly: Poly) -> None:
        self._leaves |= self._unknowns(poly)
        self.rewriter.focus |= atoms_of(poly)
        self._collect(poly)

    def _unknowns(self, poly: Poly) -> set[int]:
        atoms = self.space.atoms
        hidden = (own[0] for leaf in atoms_of(poly) if atoms[leaf].kind == "moment" for own in atoms[leaf].label)
        return (
            {leaf for leaf in self.space.leaves(poly) if leaf > MARK}
            | {a for a in atoms_of(poly) if a > MARK}
            | set(hidden)
        )

    def concerns(self, poly: Poly) -> bool:
        return not self._leaves.isdisjoint(self._unknowns(poly))

    def gather(self) -> None:
        """Make rules of the equations that share an unknown with the goal, or with one that does."""
        while fresh := [
            equation
            for equation in self.theory.equations.values()
            if equation not in self._taken
            and equation.poly
            and getattr(equation.source, "rule", "") not in INTERNAL
            and (self.concerns(equation.poly) or not self._unknowns(equation.poly))
        ]:
            for equation in fresh:
                self._taken.add(equation)
                self._leaves |= self._unknowns(equation.poly)
                self._collect(equation.poly)
                self.rewriter.add(equation)

    def _collect(self, poly: Poly) -> None:
        for lengths, factors in poly:
            for factor in factors:
                atom, power = self.space.atoms[factor[0]], factor[2]
                rooted = power < 0 or power.denominator != 1
                if (rooted or atom.body or atom.kind in congruence.WRAPPERS) and self.first_time(
                    "seen", lengths, factor
                ):
                    for own in dict.fromkeys([1] * (atom.kind != "base") + [power] * rooted):
                        general = self._general((*factor[:2], own), lengths)
                        if general not in self.occurrences and (arguments := congruence.arguments(self.space, general)):
                            for argument in arguments:
                                self.rewriter.focus |= atoms_of(argument.entries)
                                self._collect(argument.entries)
                            self.occurrences[general] = None

    def _general(self, factor: Factor, lengths: tuple[Lin, ...]) -> Factor:
        """The factor in standard free indices, and at any entry if it is a matrix."""
        atom, ends = self.space.atoms[factor[0]], self.space.ranges.limits
        shape = atom.label[0][::-1] if atom.kind in MATRIX_VALUED and factor[2] == 1 else ()
        values: dict[int, Lin] = {}
        for symbol in (s for index in factor[1][len(shape) :] for s, _ in index if s >= 0):
            if symbol not in values:
                values[symbol] = self.standard(len(values) + 2, *(ends.get(symbol) or (ONE, lengths[symbol])))
        ((_, rest, _),) = renamed([(factor[0], factor[1][len(shape) :], 1)], values)
        own = tuple(ONE if size == ONE else self.standard(slot, ONE, size) for slot, size in enumerate(shape))
        return factor[0], own + rest, factor[2]

    def standard(self, slot: int, low: Lin, high: Lin) -> Lin:
        if (slot, low, high) not in self._pool:
            self._pool[slot, low, high] = self.space.ranges.free(low, high)
        return plain(self._pool[slot, low, high])

    def found(self, *kinds: str) -> Iterator[tuple[Factor, list[Matrix]]]:
        """The functions of these kinds that were met, with their arguments."""
        for factor in list(self.occurrences):
            if self.space.atoms[factor[0]].kind in kinds and (
                factor[2] == 1 or self.space.atoms[factor[0]].kind == "base"
            ):
                yield factor, congruence.arguments(self.space, factor)

    def scope_of(self, factor: Factor) -> IndexScope:
        return self.space.ranges.scope(symbols_of(factor))

    # Showing that a polynomial is zero

    def simplified(self, poly: Poly, scope: Iterable[int] | None = None) -> Poly:
        """What the rules leave of a polynomial with free indices. That it is equal to it is then established."""
        self.gather()
        scope = tuple(self.space.ranges.scope(free_indices(poly)) if scope is None else scope)
        rest, used = self.rewriter.reduce(self.space.closed(poly, scope))
        if not used:
            return poly
        self.ledger.combine(used)
        return self.space.filled(rest, HOLE, tuple(map(plain, scope)))

    def equal(self, first: Poly, second: Poly, scope: IndexScope, rounds: int = 0) -> bool:
        return self.zero(self.space.closed(added(first, second, -1), scope), rounds)

    def zero(self, goal: Poly, rounds: int = 0) -> bool:
        """Establish a closed polynomial, with the effort of this many ROUNDS."""
        if not goal or frozenset(goal.items()) in self.theory.equations:
            return True
        space = self.space
        common = [f for f in space.common_factors(goal) if f[0] != HOLE and not space.sign_of_atom(f) & NIL]
        if any(factor[2] < 0 for factor in common):
            cleared = space.divided(goal, common)
            if not self.zero(cleared, rounds):
                return False
            self.ledger.cancel(goal, [(atom, indices, -power) for atom, indices, power in common])
            return True
        self.gather()
        rest, used = self.rewriter.reduce(goal)
        for completion, spanning in islice(ROUNDS, rounds):
            if rest and completion:
                with self.attempt(completion):
                    while rest and self._completed():
                        left, more = self.rewriter.reduce(rest)
                        rest, used = left, used + more
            if rest and (found := self._spanned(rest, spanning)) is not None:
                rest, used = {}, used + found
        if rest:
            return False
        with space.meter.grace(10 * len(used)):
            self.ledger.combine(used)
        return True

    def _spanned(self, poly: Poly, allowance: int) -> list[Instance] | None:
        """A search that has failed is made again only with more rules, or with more work if it ran out."""
        state = (frozenset(poly.items()), len(self.rewriter.equations))
        if allowance > self._failures.get(state, 0):
            with self.attempt(allowance):
                if (found := in_span(self.rewriter, poly)) is not None:
                    return found
                allowance = limits.WORK
            self._failures[state] = allowance
        return None

    def _completed(self) -> bool:
        """Go on with the completion until it gives a new rule."""
        before = len(self.rewriter.equations)
        while self.rewriter.complete():
            if len(self.rewriter.equations) > before:
                return True
        return False
