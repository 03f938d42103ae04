"""A probability space on which every expectation in a claim is an exact finite sum.

A random variable takes a few values along an axis, and independent ones lie along different axes. Gaussians take the
points of a cubature rule of high enough degree. Variables that are not promised to be independent are made to depend
on each other. Blind spots: variables that are independent in pairs are independent jointly, Gaussians are jointly
Gaussian, and a function of a Gaussian that is not a polynomial is not integrated exactly.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import inf, prod
from random import Random

import numpy as np
from flint import fmpq

from derivation import terms
from derivation.crosscheck.atoms import Atom, ground, names
from derivation.crosscheck.cases import Case
from derivation.crosscheck.evaluate import scope_at
from derivation.crosscheck.integers import Integers, Unsupported, integer
from derivation.crosscheck.limits import MAX_OUTCOMES, Meter, at_most
from derivation.crosscheck.plans import keys_in
from derivation.crosscheck.points import Key, Law, Point, Space, key_of
from derivation.crosscheck.styles import TYPICAL, Draw
from derivation.terms import Independent, Node, Normal, Relation, Term, Var, children
from numeric import cubature, floats, structured
from numeric.arrays import Array

_KEEP_DEGREE = (
    *(terms.Named, terms.Add, terms.Neg, terms.Transpose, terms.Trace, terms.Diag, terms.Diagonal, terms.Vec),
    *(terms.Slice, terms.Block, terms.Sum, terms.Columns, terms.Derivative),
)
_ADD_DEGREES = (terms.Mul, terms.Inner, terms.Hadamard, terms.Kron, terms.Differential)
_LARGEST_DEGREE = 12


def _degree(term: Node, degrees: Mapping[str, float]) -> float:
    """A bound on the degree of a term as a polynomial in standard normals."""
    if names(term).isdisjoint(degrees) or isinstance(term, terms.Expectation | terms.Covariance):
        return 0
    match term:
        case Var(name):
            return degrees[name]
        case terms.Power(base, terms.Constant(count)) if count.is_Integer and count >= 0:
            squared = (
                isinstance(base, terms.Norm)
                and count % 2 == 0
                and (base.kind == "F" or (base.kind == "2" and 1 in base.operand.shape))
            )
            return int(count) * _degree(base.operand if squared else base, degrees) if count else 0
        case terms.Div(numerator, denominator) if not _degree(denominator, degrees):
            return _degree(numerator, degrees)
    parts = [_degree(child, degrees) for child in children(term)]
    if isinstance(term, _KEEP_DEGREE):
        return max(parts)
    return sum(parts) if isinstance(term, _ADD_DEGREES) else inf if any(parts) else 0


def _highest_degree(case: Case, laws: Mapping[Key, Law]) -> float:
    of_key = dict.fromkeys(laws, 1.0)
    for _ in range(len(laws) + 1):
        degrees = {name: max(of_key[key] for key in laws if key.name == name) for name in {key.name for key in laws}}
        for key, law in laws.items():
            if law.covariance is not None and _degree(law.covariance, degrees):
                of_key[key] = inf
            elif law.mean is not None:
                of_key[key] = max(1, _degree(law.mean, degrees))
    means = (node for node in case.nodes if isinstance(node, terms.Expectation | terms.Covariance))
    return max([2, *(sum(_degree(part, degrees) for part in node.args) for node in means)])


def _binding(pattern: Var, key: Key, sizes: Integers) -> Integers | None:
    """Values for the indices that make this variable, which stands for its family, that matrix."""
    if pattern.name != key.name or len(pattern.indices) != len(key.indices):
        return None
    integers = dict(sizes)
    for index, value in zip(pattern.indices, key.indices, strict=True):
        if len(unknown := index.free_symbols) == 1:
            (symbol,) = unknown
            integers[symbol] = value - integer(index, {symbol: 0})
        if not index.free_symbols <= integers.keys() or integer(index, integers) != value:
            return None
    return integers


class _Model:
    """Which matrices are random, how each is made, and which must be independent."""

    def __init__(self, case: Case, blank: Point, meter: Meter) -> None:
        self.blank, self.meter = blank, meter
        stated = [node for fact in case.facts for node in terms.subterms(fact)]
        self.independent = [node.variables for node in stated if isinstance(node, Independent)]
        self.normals = [node for node in stated if isinstance(node, Normal)]
        self.patterns = [node.variable for node in stated if isinstance(node, terms.Random | Normal)]
        self.patterns += [variable for variables in self.independent for variable in variables]
        self.laws: dict[Key, Law] = {}
        self.parents: dict[Key, list[Key]] = {}
        self.definitions: set[Atom] = set()

    def _matches(self, pattern: Var, key: Key) -> bool:
        return _binding(pattern, key, self.blank.sizes) is not None

    def _random_keys(self, term: Term, integers: Integers) -> list[Key]:
        scope = scope_at(replace(self.blank, sizes=integers), floats, self.meter)
        scope(term)
        return [key for key in scope.shared.seen if self.add(key)]

    def add(self, key: Key) -> bool:
        """Take note of a matrix, and say whether it is random."""
        if key not in self.laws and any(self._matches(pattern, key) for pattern in self.patterns):
            at_most(len(self.laws), 100, "random variables")
            self.laws[key] = Law(self.blank.sizes)
            for normal in sorted(self.normals, key=lambda normal: len(terms.free_symbols(normal.variable))):
                if (integers := _binding(normal.variable, key, self.blank.sizes)) is not None:
                    self.laws[key] = Law(integers, normal.mean, normal.covariance)
                    self.parents[key] = [k for part in normal.args[1:] for k in self._random_keys(part, integers)]
                    break
        return key in self.laws

    def sources(self, key: Key) -> Iterator[Key]:
        """The variables with randomness of their own that this one is made from."""
        law = self.laws[key]
        if law.mean is None or law.covariance is not None:
            yield key
        for parent in self.parents.get(key, ()):
            yield from self.sources(parent)

    def define(self, atom: Atom) -> None:
        """Take an equation with a random variable alone on one side as that variable's definition, if it can be."""
        if not isinstance(relation := atom.proposition, Relation) or relation.sign != "=":
            return
        integers = {**self.blank.sizes, **dict(atom.indices)}
        for side, other in ((relation.lhs, relation.rhs), (relation.rhs, relation.lhs)):
            if isinstance(side, Var) and (key := key_of(side, integers)) in self.laws and self.laws[key].mean is None:
                parents = self._random_keys(other, integers)
                if all(key not in self.sources(parent) for parent in parents):
                    self.laws[key], self.parents[key] = Law(integers, other), parents
                    self.definitions.add(atom)
                    return

    def conflicts(self) -> set[tuple[Key, Key]]:
        """The pairs of sources that must be independent."""
        pairs = {
            (key, source)
            for key, law in self.laws.items()
            if law.covariance is not None
            for source in self.sources(key)
            if source != key
        }
        for variables in self.independent:
            members = [[key for key in self.laws if self._matches(variable, key)] for variable in variables]
            rivals = [
                (a, b)
                for i, ours in enumerate(members)
                for theirs in members[:i] or members[: len(members) == 1]
                for a in ours
                for b in theirs
                if a != b
            ]
            pairs |= {(first, second) for a, b in rivals for first in self.sources(a) for second in self.sources(b)}
        if any(a == b for a, b in pairs):
            raise Unsupported("independent variables that are defined from a common one")
        return pairs | {(b, a) for a, b in pairs}


def _classes(keys: Sequence[Key], conflicts: set[tuple[Key, Key]]) -> list[list[Key]]:
    """As few sets of variables that may depend on each other as a greedy choice finds."""
    classes: list[list[Key]] = []
    for key in keys:
        home = next((members for members in classes if all((key, other) not in conflicts for other in members)), None)
        if home is None:
            classes.append([key])
        else:
            home.append(key)
    return classes


def _along(axis: int, count: int, values: Array) -> Array:
    """Matrices laid along one of `count` axes."""
    return values.reshape(len(values), *(1,) * (count - 1 - axis), *values.shape[1:])


def _space(case: Case, model: _Model, draw: Draw) -> Space:
    random: Random = draw.source("space").random
    laws = dict(model.laws)
    sources = [key for key in laws if key in model.sources(key)]
    random.shuffle(sources)
    gaussian = [key for key in sources if laws[key].covariance is not None]
    conflicts = model.conflicts()
    if draw.variant % 2:  # where facts make Gaussians uncorrelated, only this can meet them
        conflicts |= {(a, b) for a in gaussian for b in sources} | {(b, a) for a in gaussian for b in sources}
    classes = _classes(sources, conflicts)
    tabled = [keys for members in classes if (keys := [key for key in members if key not in gaussian])]
    axes = len(tabled) + bool(gaussian)
    weights = []
    for axis, keys in enumerate(tabled):
        count = (
            2 + draw.variant % 2
            if draw.style.plain
            else min(12, sum(key.size for key in keys) + (3 if len(tabled) < 3 else 1))
        )
        shares = [1 if draw.style.plain else random.randint(1, 5) for _ in range(count)]
        weights.append(_along(axis, axes, np.array([[[fmpq(share, sum(shares))]] for share in shares], dtype=object)))
        laws |= {key: replace(laws[key], axis=axis) for key in keys}
    degree = _highest_degree(case, laws) if gaussian else 0
    widths = [
        min(sum(rows), max(rows) + 3) if (rows := [k.rows for k in members if k in gaussian]) else 0
        for members in classes
    ]
    rule = sum(widths), int(degree) if degree <= _LARGEST_DEGREE else 4
    at_most(prod(w.size for w in weights) * cubature.point_count(*rule), MAX_OUTCOMES, "outcomes of random variables")
    if gaussian:
        points, shares = cubature.normal_rule(*rule)
        weights.append(shares[:, None, None])
        for members, noise in zip(classes, np.split(points[:, :, None], np.cumsum(widths)[:-1], axis=1), strict=True):
            for key in members if noise.size else ():
                mixed = key in gaussian and noise.shape[1] > key.rows
                turned = (
                    structured.orthonormal(draw.source(key), noise.shape[1], key.rows).T @ noise if mixed else noise
                )
                laws[key] = replace(laws[key], noise=turned)
    return Space(tuple(weights), laws, exact=degree <= _LARGEST_DEGREE)


def random_setting(case: Case, sizes: Integers, draw: Draw, meter: Meter) -> tuple[Space, list[Atom]]:
    """A space for the case, and the facts that are still to be met on it."""
    blank = Point(sizes, Draw(0, TYPICAL))
    scope = scope_at(blank, floats, meter)
    facts = [atom for fact in case.facts if names(fact) for atom in ground(fact, scope)]
    model = _Model(case, blank, meter)
    for atom in (*ground(case.conclusion, scope), *facts):
        for key in keys_in(atom, blank, meter):
            model.add(key)
    for atom in facts:
        model.define(atom)
    return _space(case, model, draw), [atom for atom in facts if atom not in model.definitions]
