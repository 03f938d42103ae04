"""What is known of the signs of scalars, and the factoring on which that rests.

A sign is the set of what a value may be. `sign` never leaves out a value that occurs with the free indices in range.
It sees sums, products, even powers and what it has been told; anything subtler needs a certificate.
"""

from math import gcd, lcm
from typing import NamedTuple

from derivation.judges.proof.kernel.atoms import (
    EMPTY,
    MARK,
    STEP,
    VALUE,
    Factor,
    Monomial,
    Number,
    Poly,
    accumulate,
    added,
    atoms_of,
    connected,
    free_indices,
    is_summed,
    quotient,
    scaled,
    symbols_of,
)
from derivation.judges.proof.kernel.indices import NOTHING, ONE, PARAMETER, ZERO, Lin, Summed, minus, plus
from derivation.judges.proof.kernel.labelling import labelled
from derivation.judges.proof.kernel.meter import Meter
from derivation.judges.proof.kernel.space import Space

NEGATIVE, NIL, POSITIVE = 1, 2, 4
NONNEGATIVE, NONPOSITIVE, NONZERO, ANY = NIL | POSITIVE, NIL | NEGATIVE, NEGATIVE | POSITIVE, 7

INTRINSIC = {
    **dict.fromkeys(("exp", "pi"), POSITIVE),
    **dict.fromkeys(("delta", "step", "pair", "abs", "norm", "rank"), NONNEGATIVE),
}


def sign_of(value: Number) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value else NIL


def opposite(sign: int) -> int:
    return sign & NIL | (POSITIVE if sign & NEGATIVE else 0) | (NEGATIVE if sign & POSITIVE else 0)


def sign_of_product(first: int, second: int) -> int:
    return first & NIL | (second if first & POSITIVE else 0) | (opposite(second) if first & NEGATIVE else 0)


def sign_of_sum(first: int, second: int) -> int:
    if NIL in (first, second):
        return second if first == NIL else first
    return ANY if (first | second) & NONZERO == NONZERO else (first | second) & NONZERO | first & second & NIL


def sign_of_power(sign: int, power: Number) -> int:
    if power.denominator != 1:
        return ANY if sign & NEGATIVE else sign
    return sign if power % 2 else sign & NIL | (POSITIVE if sign & NONZERO else 0)


def implies(sign: int, wanted: int) -> bool:
    return not sign & ~wanted


def content(poly: Poly) -> Number:
    """The positive number that leaves whole coefficients without a common divisor."""
    values = poly.values()
    return quotient(gcd(*[value.numerator for value in values]), lcm(*[value.denominator for value in values]))


def primitive(poly: Poly) -> Poly:
    return scaled(poly, quotient(1, content(poly)))


def _lone_factor(poly: Poly) -> tuple[Number, Factor] | None:
    """The coefficient and the factor of a polynomial that is a multiple of one entry of one atom."""
    if len(poly) == 1:
        (((lengths, factors), times),) = poly.items()
        if times and not lengths and len(factors) == 1 and factors[0][2] == 1 and factors[0][0] > MARK:
            return times, factors[0]
    return None


def _makeup(poly: Poly) -> frozenset[int]:
    return frozenset([atom for atom in atoms_of(poly) if atom > MARK])


def linear_form(poly: Poly) -> Lin | None:
    """The polynomial as a size or an index, if it is one."""
    form = ZERO
    for (lengths, factors), times in poly.items():
        if lengths or not isinstance(times, int) or [(f[0], f[2]) for f in factors] not in ([], [(VALUE, 1)]):
            return None
        form = plus(form, factors[0][1][0] if factors else ONE, times)
    return form


class _Known(NamedTuple):
    indices: tuple[Lin, ...]
    scope: tuple[int, ...]
    sign: int
    source: object


class SignedSpace(Space):
    def __init__(self, meter: Meter, *, unroll: bool) -> None:
        super().__init__(meter, unroll=unroll)
        self.lookups = 0  # what was built while this stood still does not depend on signs
        self._noted: list[tuple[Poly, int]] = []
        self._known: dict[int, list[_Known]] = {}
        self._makeups: set[frozenset[int]] = set()  # of the sums with a known sign; no other need be looked up

    # Factoring

    def common_factors(self, poly: Poly, avoiding: frozenset[int] = frozenset()) -> list[Factor]:
        """The least power of each unsummed factor, so that dividing by them also clears denominators."""
        powers = [{f[:2]: f[2] for f in factors if not is_summed(f) and f[0] > STEP} for _, factors in poly]
        keys = {key: None for own in powers for key, power in own.items() if power < 0 or own is powers[0]}
        self.spend(len(poly) * (4 + len(keys)) / 128)
        least = {key: min(own.get(key, 0) for own in powers) for key in keys}
        found = [(atom, indices, power) for (atom, indices), power in least.items() if power]
        return [f for f in found if self.atoms[f[0]].kind != "pair" and avoiding.isdisjoint(symbols_of(f))]

    def divided(self, poly: Poly, factors: list[Factor]) -> Poly:
        self.spend()
        result: Poly = {}
        for (lengths, own), times in poly.items():
            accumulate(result, self.normal(lengths, [*own, *((a, i, -power) for a, i, power in factors)]), times)
        return result

    def factorised(self, poly: Poly) -> tuple[Number, list[Factor]]:
        """A number and factors with this product. A sum among them is turned to be nonnegative where it can be."""
        if (lone := _lone_factor(poly)) and self.atoms[lone[1][0]].kind != "pair":
            return lone[0], [lone[1]]
        factors: list[Factor] = []
        while common := self.common_factors(poly):
            poly, factors = self.divided(poly, common), factors + common
        if len(poly) == 1:
            (((lengths, rest), times),) = poly.items()
            parts: list[Poly] = [{monomial: 1} for monomial in self._components(lengths, rest)]
        else:
            times = content(poly) if poly else 0
            parts = [scaled(poly, quotient(1, times))] if poly else []
        for part in parts:
            sign = self._rough_sign(part)
            options = [(self._base(part), 1)] if sign != NONPOSITIVE and sign != NEGATIVE else []
            if not implies(sign, NONNEGATIVE) and (len(part) > 1 or not options):
                options.append((self._base(scaled(part, -1)), -1))
            factor, turn = min(options)
            self._record(factor, sign if turn > 0 else opposite(sign), (), None)
            factors.append(factor)
            times *= turn
        return times, self._merged(factors)

    def _base(self, poly: Poly) -> Factor:
        return self.compound("base", None, poly)

    def _components(self, lengths: tuple[Lin, ...], factors: tuple[Factor, ...] | list[Factor]) -> list[Monomial]:
        groups = connected(factors, range(len(lengths)))
        return [labelled({k: lengths[k] for k in sorted(held)}, members, self.atoms) for held, members in groups]

    # Looking up

    def sign(self, poly: Poly) -> int:
        sign = self._rough_sign(poly)
        if len(poly) > 1 and sign not in (POSITIVE, NEGATIVE):
            times, factors = self.factorised(poly)
            sign &= self.sign_of_monomial(((), tuple(factors)), times)
        return sign

    def has_sign(self, poly: Poly, wanted: int) -> bool:
        return implies(self.sign(poly), wanted)

    def _rough_sign(self, poly: Poly) -> int:
        sign = NIL
        for monomial, times in poly.items():
            sign = sign_of_sum(sign, self.sign_of_monomial(monomial, times))
            if sign == ANY:
                break
        if sign in (POSITIVE, NEGATIVE) or not poly or (EMPTY in poly and len(poly) == 1):
            return sign
        whole = primitive(poly)
        if (form := linear_form(whole)) is not None:
            sign &= self._sign_of_index(form, NOTHING)
        return sign & self._sign_of_base(whole)

    def _sign_of_base(self, poly: Poly) -> int:
        self._catch_up()
        return self.sign_of_atom(self._base(poly)) if _makeup(poly) in self._makeups else ANY

    def sign_of_monomial(self, monomial: Monomial, times: Number = 1) -> int:
        lengths, factors = monomial
        self.spend((1 + len(factors)) / 8)
        summed, sign = dict(enumerate(lengths)), sign_of(times)
        doubtful: dict[tuple[Monomial, int], int] = {}
        for held, members in connected(factors, summed) if lengths else [(set(), list(factors))]:
            own = POSITIVE
            for factor in members:
                own = sign_of_product(own, sign_of_power(self.sign_of_atom(factor, summed), factor[2]))
            if held:
                own = sign_of_sum(own, own) | (0 if all(self.ranges.positive(lengths[k]) for k in held) else NIL)
            if held and own not in (POSITIVE, NEGATIVE):
                component = labelled({k: lengths[k] for k in sorted(held)}, members, self.atoms)
                doubtful[component, own] = doubtful.get((component, own), 0) + 1
            else:
                sign = sign_of_product(sign, own)
        for (component, own), power in doubtful.items():
            sign = sign_of_product(sign, sign_of_power(own & self._sign_of_base({component: 1}), power))
        return sign

    def _catch_up(self) -> None:
        self.lookups += 1
        while self._noted:
            self.learn(*self._noted.pop(), (), None)

    def sign_of_atom(self, factor: Factor, summed: Summed = NOTHING) -> int:
        """The sign of a factor without its exponent."""
        self._catch_up()
        number, indices, _ = factor
        atom = self.atoms[number]
        sign = INTRINSIC.get(atom.kind, ANY)
        if number == VALUE:
            sign = self._sign_of_index(indices[0], summed)
        elif atom.kind == "abs":
            sign = sign_of_power(self.sign_of_atom((atom.label, indices, 1), summed), 2)
        elif atom.kind == "base" and list(atom.body) == [EMPTY]:
            sign = sign_of(atom.body[EMPTY])
        for known in self._known.get(number, ()):
            if not implies(sign, known.sign):
                orders = [indices, *(tuple(indices[slot] for slot in order) for order in atom.symmetries)]
                if any(self.ranges.instance(known.indices, known.scope, own, summed) is not None for own in orders):
                    sign &= known.sign
                    self.consulted[known.source] = None
        return sign

    def _sign_of_index(self, form: Lin, summed: Summed) -> int:
        sign = ANY
        for own, excluded in ((form, NEGATIVE), (minus(ZERO, form), POSITIVE)):
            sign &= ~excluded if self.ranges.nonnegative(own, summed) else ANY
        return sign & NONZERO if self.ranges.nonzero(form, summed) else sign

    # Learning

    def _record(self, factor: Factor, sign: int, scope: tuple[int, ...], source: object) -> None:
        entries, entry = self._known.setdefault(factor[0], []), _Known(factor[1], scope, sign, source)
        if sign != ANY and entry not in entries and not any(PARAMETER <= s < 2 * PARAMETER for s in symbols_of(factor)):
            entries.insert(0 if source is None else len(entries), entry)
            if (atom := self.atoms[factor[0]]).kind == "base":
                self._makeups.add(_makeup(atom.body))

    def note(self, poly: Poly, sign: int) -> None:
        """The polynomial has this sign, by its form. It is looked at only when a sign is next asked for."""
        self._noted.append((poly, sign))

    def learn(self, poly: Poly, sign: int, scope: tuple[int, ...], source: object) -> None:
        """The polynomial has this sign throughout the scope. So then have some of its factors and terms."""
        if not poly or list(poly) == [EMPTY] or sign == ANY:
            return
        if lone := _lone_factor(poly):
            scope = tuple(sorted({*scope, *free_indices(poly)}))
            self._learn_factor(lone[1], sign_of_product(sign_of(lone[0]), sign), scope, source)
            return
        whole = primitive(poly)
        self._record(self._base(whole), sign, scope, source)
        self._record(self._base(scaled(whole, -1)), opposite(sign), scope, source)
        scope = tuple(sorted({*scope, *free_indices(poly)}))
        times, factors = self.factorised(poly)
        for factor in factors:
            if not sign & NIL:
                self._learn_factor(factor, NONZERO, scope, source)
        doubtful = [f for f in factors if self.sign_of_atom(f) & NONZERO == NONZERO and f[2] % 2 == 1]
        others = self.sign_of_monomial(((), tuple(f for f in factors if f not in doubtful)), times)
        if len(doubtful) == 2 and others in (POSITIVE, NEGATIVE) and any(f[2] != 1 for f in doubtful):
            self.learn(self.of(*((*f[:2], 1) for f in doubtful)), sign_of_product(others, sign), scope, source)
        for factor in factors:
            others = self.sign_of_monomial(((), tuple(other for other in factors if other is not factor)), times)
            if factor[2] % 2 == 1 and others in (POSITIVE, NEGATIVE):
                self._learn_factor(factor, sign_of_product(others, sign), scope, source)
        if 1 < len(poly) <= 4 and sign != NONZERO:
            for monomial, own in poly.items():
                rest = sign_of_sum(sign, self._rough_sign(added({monomial: own}, poly, -1)))
                self.learn({monomial: own}, rest, scope, source)

    def _learn_factor(self, factor: Factor, sign: int, scope: tuple[int, ...], source: object) -> None:
        atom = self.atoms[factor[0]]
        self._record(factor, sign, scope, source)
        if atom.kind == "base":
            self._record(self._base(scaled(self.body(factor), -1)), opposite(sign), scope, source)
        elif atom.kind == "abs" and not sign & NIL:
            self._learn_factor((atom.label, factor[1], 1), NONZERO, scope, source)
        elif atom.kind == "product" and not sign & NIL:
            self.learn(self.unmarked(self.body(factor), 0, atom.label[0][0], ONE).entries, NONZERO, scope, source)

    def defined(self, monomial: Monomial) -> bool:
        """Whether no denominator of the monomial is zero."""
        summed = dict(enumerate(monomial[0]))
        return all(f[2] > 0 or not self.sign_of_atom(f, summed) & NIL for f in monomial[1])
