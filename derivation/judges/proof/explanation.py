"""A proof in sentences: what was assumed, which lemma was cited, and what each did to the goal.

It only tells what the kernel has checked. A formula that is too long, or has no matrix notation, is left out.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import Any

import sympy

from derivation import terms as t
from derivation.errors import DerivationError
from derivation.judges.proof import limits
from derivation.judges.proof.analysis.rules import RULES
from derivation.judges.proof.attempts import Success
from derivation.judges.proof.kernel.atoms import HOLE, Matrix, Poly, alone, scaled
from derivation.judges.proof.kernel.derivatives import Partial, Unwritten, explicit
from derivation.judges.proof.kernel.errors import Exhausted
from derivation.judges.proof.kernel.indices import ONE, Lin, is_fixed, plain, plus
from derivation.judges.proof.kernel.ledger import Instance, Reason, Summand
from derivation.judges.proof.kernel.lemmas import LEMMAS
from derivation.judges.proof.kernel.sequents import PREMISE
from derivation.judges.proof.kernel.space import scalar
from derivation.judges.proof.kernel.theory import Equation
from derivation.judges.proof.kernel.translation import Quoted
from derivation.judges.proof.provenance import all_sources
from derivation.judges.proof.search.matching import pattern_of
from derivation.judges.proof.search.readback import Readback
from derivation.terms.typeset import latex

LONGEST_FORMULA, MOST_USES = 400, 12


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _with_letters(node: t.Node) -> t.Node:
    """The node with a letter for each index that has only a number for a name."""
    taken = {own for part in t.subterms(node) for own in t.free_symbols(part)}
    letters = (
        own for primes in count() for letter in "ijklrs" if (own := sympy.Symbol(letter + "'" * primes)) not in taken
    )
    nameless = {own: next(letters) for own in sorted(taken, key=str) if own.name.startswith("#")}

    @cache
    def lettered(part: Any) -> Any:
        return (
            type(part)(*map(lettered, part.args)) if isinstance(part, t.Node | sympy.Tuple) else part.xreplace(nameless)
        )

    return lettered(node) if nameless else node


def _math(build: Callable[[], t.Node]) -> str:
    with suppress(DerivationError, Exhausted):
        node = _with_letters(build())
        placed = any(isinstance(own, t.Slice) and isinstance(own.operand, t.Identity) for own in t.subterms(node))
        if not placed and len(text := latex(node)) <= LONGEST_FORMULA:
            return f"${text}$"
    return ""


def explain_rule(rule: str, node: t.Node) -> str:
    is_written = not any(isinstance(part, Partial | Unwritten) for part in t.subterms(node))
    formula = is_written and _math(lambda: node)
    return f"By the rule that {RULES[rule]}" + (f": {formula}." if formula else ".")


def _unquantified(proposition: t.Node) -> t.Node:
    return _unquantified(proposition.body) if isinstance(proposition, t.ForAll) else proposition


def _cited(fact: t.Fact) -> str:
    """By its formula alone: one proof serves all equal claims, wherever and in whatever words they are made."""
    formula = _math(lambda: _unquantified(fact.proposition))
    if fact.text == PREMISE:
        return f"the premise {formula}".rstrip()
    return formula or "an assumption that is too long to show"


class Narrator:
    def __init__(self, success: Success) -> None:
        self.success, self.theory, self.space = success, success.theory, success.theory.space
        self.sources = all_sources(success)
        self._used = {parent for own in self.sources if isinstance(own, Reason) for parent in own.parents} | {
            *success.support
        }
        self.numbers: dict[Reason, int] = {}
        self.space.meter.allowance = self.space.meter.spent + limits.EXPLAINING

    def sentences(self) -> Iterator[str]:
        success = self.success
        for name, low, high in success.sequent.indices:
            yield f"Take any ${name}$ from {_math(partial(t.Constant, low))} to {_math(partial(t.Constant, high))}."
        if explicit(success.sequent.goal) != success.sequent.goal:
            yield "Take the derivatives by the rules of differentiation, before any assumption is used."
        yield from self._background()
        if any(atom.kind == "probe" for atom in self.space.atoms) and any(
            getattr(own, "rule", "") == "sum of squares" for own in self.sources
        ):
            yield r"A matrix $M$ is definite or semidefinite by the sign of $\xi^T M \xi$, for any $\xi \neq 0$."
        final = success.support[-1].source if success.support else None
        for source in self.sources:
            if isinstance(source, Reason) and source is not final and not self._is_restatement(source):
                self.numbers[source] = len(self.numbers) + 1
                yield f"({self.numbers[source]}) {self._step(source)}"
        yield from self._conclusion(final)

    def _background(self) -> Iterator[str]:
        meanings = {m.source: m.value for own in self.theory.translator.meanings.values() for m in own}
        for source in self.space.consulted:
            if isinstance(source, t.Fact):
                if isinstance(source.proposition, t.Normal | t.Independent):
                    use = "to work out the expectations"
                elif source in meanings:
                    use = (
                        f"to treat the matrix as {meanings[source]}"
                        if isinstance(meanings[source], str)
                        else "to substitute"
                    )
                elif any(parent.source == source for parent in self._used):
                    continue
                else:
                    use = "for signs, ranges and the existence of inverses"
                yield f"Use {_cited(source)} {use}."
            elif source and isinstance(source, str):
                yield f"Apply the law for the {source}."

    def _conclusion(self, final: object) -> Iterator[str]:
        goal = self.success.goal
        if not isinstance(goal, t.Relation) or (goal.sign != "=" and self.numbers):
            yield "That gives the claim."
        elif goal.sign != "=":
            gap = self._matrix(lambda: self.theory.difference(goal.lhs, goal.rhs))
            yield f"The left side less the right{f' is {gap}, which' if gap else ''} has the sign claimed."
        elif final is None:
            both = self._matrix(lambda: self.theory.translator.matrix(goal.lhs))
            yield f"Multiplied out, both sides are {both or 'the same, entry by entry'}."
        elif isinstance(final, Reason) and final.rule in ("combination", "cancellation"):
            if gap := self._matrix(lambda: self.theory.difference(goal.lhs, goal.rhs)):
                yield f"Multiplied out, the left side less the right is {gap}."
            if final.rule == "cancellation":
                yield f"Multiply it by {self._scalar(partial(self.space.of, *final.given))}, which is not zero."
                final = final.parents[0].source if final.parents else None
            instances = final.given if isinstance(final, Reason) and final.rule == "combination" else ()
            yield from self._uses(instances)
            yield "With that, all terms cancel."
        else:
            yield self._step(final) if isinstance(final, Reason) else f"This is {self._name(final)}, rearranged."

    def _uses(self, instances: tuple[Instance, ...]) -> Iterator[str]:
        for _, equation, at, context in instances[:MOST_USES]:
            formula = self._equation(self.space.filled(equation.poly, HOLE, at, context))
            yield f"By {self._name(equation.source)}: {formula}." if formula else f"Use {self._name(equation.source)}."
        if rest := instances[MOST_USES:]:
            yield f"Go on in the same way, {len(rest)} more times, with {self._names([own.equation for own in rest])}."

    # Steps

    def _is_restatement(self, source: object) -> bool:
        """A step that only turns or scales one equation is cited as that equation."""
        return (
            isinstance(source, Reason) and source.rule in ("combination", "cancellation") and len(source.parents) == 1
        )

    def _name(self, source: Any) -> str:
        if self._is_restatement(source):
            return self._name(source.parents[0].source)
        if isinstance(source, t.Fact):
            return _cited(source)
        return f"({self.numbers[source]})" if source in self.numbers else "what is written"

    def _names(self, equations: Any) -> str:
        return _listed(list(dict.fromkeys(self._name(equation.source) for equation in equations)))

    def _step(self, reason: Reason) -> str:
        since = f" This uses {self._names(reason.parents)}." if reason.parents else ""
        if reason.rule in LEMMAS:
            quoted = any(isinstance(own, Quoted) for own in t.subterms(reason.given[1][-1]))
            shown = (self._results(reason) if quoted or len(reason.given[1]) > 1 else []) or [
                _math(partial(self._unquoted, reason.given[1][-1]))
            ]
            said = _listed([own for own in shown if own]) or "A lemma applies"
            return f"{said}, because {LEMMAS[reason.rule].words}.{since}"
        if reason.rule == "sum of squares":
            poly, multiplier, summands = reason.given
            subject = self._scalar(lambda: self.space.times(multiplier, poly)) or "The difference"
            parts = [self._summand(summand) for summand in summands if all(summand.weights)]
            made = (
                f"equals {' + '.join(parts).replace('$ + $', ' + ')}" if parts and all(parts) else "is a sum of squares"
            )
            return f"{subject} {made}, in which nothing is negative.{since}"
        formula = _listed(self._results(reason)) or "A further equation"
        if reason.rule == "equal arguments":
            return f"{formula}, because the arguments are equal.{since}"
        return f"{formula} follows from {self._names(reason.parents)}."

    def _results(self, reason: Reason) -> list[str]:
        equations: list[Equation] = [
            own for own in self.theory.equations.values() if own.source is reason and own in self._used
        ]
        return list(filter(None, (self._equation(equation.poly) for equation in equations)))

    # Formulas

    def _term(self, matrix: Matrix) -> t.Term:
        return Readback(self.space).term(matrix)

    def _matrix(self, build: Callable[[], Matrix]) -> str:
        return _math(lambda: self._term(build()))

    def _scalar(self, build: Callable[[], Poly]) -> str:
        return self._matrix(lambda: scalar(build()))

    def _unquoted(self, node: t.Node) -> t.Node:
        return t.rewriting(Quoted, lambda own: self._term(self.theory.translator.quoted[own.number][1]))(node)

    def _summand(self, summand: Summand) -> str:
        def build() -> t.Term:
            space, (over, weights, root, metric) = self.space, summand
            weight, limits_of = space.times(*weights, {((), ()): 1}), space.ranges.limits
            axes = [metric[1]] if metric else [k for k in over if not self._is_member(k, [root, weight])][:2]
            shape = [*(limits_of[index][1] for index in axes), ONE, ONE][:2]
            vector = self._term(Matrix(space.put(root, dict(zip(axes, space.axes(*shape), strict=False))), *shape))
            square = t.Power(t.Norm(vector, "F" if len(axes) > 1 else "2") if axes else vector, t.Constant(2))
            square = t.Mul(t.Transpose(vector), self._term(metric[0]), vector) if metric else square
            factors = [
                own
                for own in (self._term(scalar(weight)), square)
                if own not in (t.Constant(1), t.Power(t.Constant(1), t.Constant(2)))
            ]
            total: t.Term = t.Mul(*factors) if len(factors) > 1 else (*factors, t.Constant(1))[0]
            for index in (index for index in over if index not in axes):
                total = t.Sum(total, space.ranges.names[index], 1, space.ranges.written(limits_of[index][1]))
            return total

        return _math(build)

    def _is_member(self, index: int, polys: list[Poly]) -> bool:
        """Whether the index picks a member of a family, or is inside a function, and so is no axis."""
        for factor in (factor for poly in polys for _, factors in poly for factor in factors):
            atom = self.space.atoms[factor[0]]
            inside = (
                factor[1][: atom.label.members]
                if atom.kind == "variable"
                else factor[1][atom.own :]
                if atom.body
                else ()
            )
            if plain(index) in inside or (
                polys[-1] is not polys[0] and any(plain(index) in f[1] for _, fs in polys[-1] for f in fs)
            ):
                return True
        return False

    def _equation(self, poly: Poly) -> str:
        """The longest monomial on the left, and the others on the right."""

        def build() -> t.Node:
            space, longest = self.space, max(poly, key=lambda monomial: len(monomial[1]))
            holes = [(pattern_of(monomial).hole, monomial[0]) for monomial in poly]
            lengths = [self._extent([(hole[slot], own) for hole, own in holes]) for slot in range(len(holes[0][0]))]
            summed = [index[-1][0] if not is_fixed(index) else -1 for index in pattern_of(longest).hole]
            axes = [slot for slot, index in enumerate(summed) if not self._is_member(index, [{longest: 1}])][-2:]
            shape = [*(lengths[slot] for slot in axes), ONE, ONE][:2]
            at = [plain(space.ranges.free(ONE, length)) for length in lengths]
            for slot, axis in zip(axes, space.axes(*shape), strict=False):
                at[slot] = axis
            rest = scaled({own: times for own, times in poly.items() if own != longest}, -1 / Fraction(poly[longest]))
            return t.equal(
                *(self._term(Matrix(space.filled(side, HOLE, tuple(at)), *shape)) for side in (alone(longest), rest))
            )

        return _math(build) if poly else ""

    def _extent(self, uses: list[tuple[Lin, tuple[Lin, ...]]]) -> Lin:
        ends = [index if is_fixed(index) else plus(index[:-1], lengths[index[-1][0]]) for index, lengths in uses]
        return max(ends, key=lambda end: sum(self.space.ranges.within(other, ONE, end) for other in ends))


def explain(parts: tuple[Success, ...]) -> Iterator[str]:
    for number, part in enumerate(parts, 1):
        if len(parts) > 1:
            yield f"Part {number}: {_math(partial(_unquantified, part.sequent.goal)) or 'the next case'}."
        yield from Narrator(part).sentences()
