"""A probability space on which every expectation in a claim is an exact finite sum.

A random variable takes a few values along an axis, and independent ones lie along different axes. Gaussians take the
points of a cubature rule of high enough degree. Variables that are not promised to be independent are made to depend
on each other. Blind spots: Gaussians are jointly Gaussian, and other variables that are independent in pairs are
independent jointly, unless there are just three or four. The rule of the Gaussians is exact only for polynomials.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, product
from math import inf, prod

import numpy as np
from flint import fmpq

from derivation import terms
from derivation.judges.crosscheck.atoms import Atom, ground
from derivation.judges.crosscheck.cases import Case
from derivation.judges.crosscheck.evaluate import environment_at
from derivation.judges.crosscheck.integers import Integers, Unsupported, integer, symbols_in
from derivation.judges.crosscheck.limits import MAX_OUTCOMES, Meter, at_most
from derivation.judges.crosscheck.plans import keys_in
from derivation.judges.crosscheck.points import Key, Law, Point, Role, Space, key_of
from derivation.judges.crosscheck.styles import TYPICAL, Draw
from derivation.terms import Independent, Normal, Relation, Term, Var
from derivation.terms.moment_orders import degree_of, highest_moment
from numeric import cubature, floats, structured
from numeric.arrays import Array

_LARGEST_DEGREE = 12
_MOST_VALUES = 12  # of a variable that is not Gaussian


def highest_degree(case: Case, laws: Mapping[Key, Law]) -> float:
    of_key = dict.fromkeys(laws, 1.0)
    for _ in range(len(laws) + 1):
        degrees = {name: max(of_key[key] for key in laws if key.name == name) for name in {key.name for key in laws}}
        for key, law in laws.items():
            if law.covariance is not None and degree_of(law.covariance, degrees):
                of_key[key] = inf
            elif law.mean is not None:
                of_key[key] = max(1, degree_of(law.mean, degrees))
    return max(2, highest_moment(case.nodes, degrees))


def _binding(pattern: Var, key: Key, sizes: Integers) -> Integers | None:
    """Values for the indices that make this variable, which stands for its family, that matrix."""
    if pattern.name != key.name or len(pattern.indices) != len(key.indices):
        return None
    integers = dict(sizes)
    for index, value in zip(pattern.indices, key.indices, strict=True):
        if len(unknown := symbols_in(index)) == 1:
            (symbol,) = unknown
            integers[symbol] = value - integer(index, {symbol: 0})
        if not symbols_in(index) <= integers.keys() or integer(index, integers) != value:
            return None
    return integers


class _Model:
    """Which matrices are random, how each is made, and which must be independent."""

    def __init__(self, case: Case, blank: Point, meter: Meter) -> None:
        self.blank, self.meter = blank, meter
        stated = [node for fact in case.facts for node in terms.subterms(fact)]
        self.independent = [node.variables for node in stated if isinstance(node, Independent)]
        self.normals = [node for node in stated if isinstance(node, Normal)]
        declared = [node.variable for node in stated if isinstance(node, terms.Random | Normal)]
        if not all(isinstance(each, Var) for each in chain(declared, *self.independent)):
            raise Unsupported("an assumption on the law of something that is not a name")
        self.families = {(var.name, len(var.indices)) for var in chain(declared, *self.independent)}
        self.laws: dict[Key, Law] = {}
        self.parents: dict[Key, list[Key]] = {}
        self.definitions: set[Atom] = set()

    def _matches(self, pattern: Var, key: Key) -> bool:
        return _binding(pattern, key, self.blank.sizes) is not None

    def _random_keys(self, term: Term, integers: Integers) -> list[Key]:
        if any(each.name not in integers for each in terms.free_symbols(term)):
            raise Unsupported("a law with an index that its variable does not have")
        env = environment_at(replace(self.blank, sizes=integers), floats, self.meter)
        env(term)
        return [key for key in env.shared.seen if self.add(key)]

    def add(self, key: Key) -> bool:
        """Take note of a matrix, and say whether it is random."""
        if key not in self.laws and key.role is Role.VARIABLE and (key.name, len(key.indices)) in self.families:
            at_most(len(self.laws), 100, "random variables")
            self.laws[key] = Law(self.blank.sizes)
            for normal in sorted(self.normals, key=lambda normal: len(terms.free_symbols(normal.variable))):
                if (integers := _binding(normal.variable, key, self.blank.sizes)) is not None:
                    self.laws[key] = Law(integers, normal.mean, normal.covariance)
                    self.parents[key] = [k for part in normal.args[1:] for k in self._random_keys(part, integers)]
                    break
        return key in self.laws

    def sources(self, key: Key) -> set[Key]:
        """The variables with randomness of their own that this one is made from."""
        found, waiting = {key}, [key]
        while waiting:
            new = set(self.parents.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return {each for each in found if self.laws[each].mean is None or self.laws[each].covariance is not None}

    def define(self, atom: Atom) -> None:
        """Take an equation with a random variable alone on one side as that variable's definition, if it can be."""
        if not isinstance(relation := atom.proposition, Relation) or relation.sign != "=":
            return
        integers = {**self.blank.sizes, **atom.indices}
        for side, other in ((relation.lhs, relation.rhs), (relation.rhs, relation.lhs)):
            if isinstance(side, Var) and (key := key_of(side, integers)) in self.laws and self.laws[key].mean is None:
                parents = self._random_keys(other, integers)
                if all(key not in self.sources(parent) for parent in parents):
                    self.laws[key], self.parents[key] = Law(integers, other), parents
                    self.definitions.add(atom)
                    return

    def _rivals(self, variables: Sequence[Var]) -> Iterator[tuple[Key, Key]]:
        """The pairs of matrices that one statement of independence sets apart."""
        members = [[key for key in self.laws if self._matches(variable, key)] for variable in variables]
        for ours, theirs in combinations(members * 2 if len(members) == 1 else members, 2):
            yield from ((a, b) for a, b in product(ours, theirs) if a != b)

    def conflicts(self) -> set[tuple[Key, Key]]:
        """The pairs of sources that must be independent. A Gaussian's noise is independent of its parameters."""
        gaussians = (key for key, law in self.laws.items() if law.covariance is not None)
        sources, apart = {key: self.sources(key) for key in self.laws}, defaultdict[Key, set[Key]](set)
        pairs = {(key, source) for key in gaussians for source in sources[key] if source != key}
        for a, b in chain.from_iterable(map(self._rivals, self.independent)):
            apart[a] |= sources[b]
        for a, others in apart.items():
            pairs.update(product(sources[a], others))
        if any(a == b for a, b in pairs):
            raise Unsupported("independent variables that are defined from a common one")
        return pairs


def _classes(keys: Sequence[Key], conflicts: set[tuple[Key, Key]]) -> list[list[Key]]:
    """As few sets of variables that may depend on each other as a greedy choice finds."""
    classes: list[list[Key]] = []
    for key in keys:
        home = next((members for members in classes if conflicts.isdisjoint(_both_ways(key, members))), None)
        if home is None:
            classes.append([key])
        else:
            home.append(key)
    return classes


def _both_ways(key: Key, others: Sequence[Key]) -> list[tuple[Key, Key]]:
    return [pair for other in others for pair in ((key, other), (other, key))]


def _shared_values(count: int) -> list[tuple[int, ...]]:
    """Which of its values each variable that is conditioned on has at each outcome. Two outcomes have each set."""
    at_most(count, 4, "dependent variables to condition on")
    return list(zip(*product(*[range(3 if count < 3 else 2)] * count, range(2)), strict=True))[:count]


def _chances(keys: Sequence[Key], axes: int, draw: Draw, count: int = 0) -> Array:
    """Of the outcomes that these variables share: enough for a regular covariance, unless the draw is plain."""
    if draw.style.plain and not count:
        shares = [1] * (2 + draw.variant % 2)
    else:
        count = count or min(_MOST_VALUES, sum(key.size for key in keys) + (3 if axes < 3 else 1))
        shares = draw.source(keys).random.choices(range(1, 6), k=count)
    return np.array([fmpq(share, sum(shares)) for share in shares], dtype=object)


def _width(gaussians: Sequence[Key]) -> int:
    """How many standard normals make up these Gaussians, which may depend on each other."""
    rows = [key.rows for key in gaussians]
    return min(sum(rows), max(rows, default=0) + 3)


def _conditioned_on(case: Case, model: _Model, classes: Sequence[Sequence[Key]]) -> list[Key]:
    conditions = [each for node in case.nodes if isinstance(node, terms.ConditionalExpectation) for each in node.given]
    if not all(isinstance(each, Var) for each in conditions):
        raise Unsupported("an expectation given a variable that has been put to a value")
    given = {each.name for each in conditions}
    keys = [key for key in model.laws if key.name in given]
    linked = [other for members in classes if not set(keys).isdisjoint(members) for other in members]
    if any(model.laws[key].mean is not None for key in (*keys, *linked)):
        raise Unsupported("an expectation given a variable that has a definition, or may depend on a Gaussian")
    return keys


def _may_be_pairwise(case: Case, model: _Model) -> bool:
    """Whether three or four variables, none of them defined, are said to be independent only two at a time."""
    are_pairs = all(len(group) == 2 and not any(each.indices for each in group) for group in model.independent)
    are_plain = all(law.mean is None for law in model.laws.values()) and not case.has(terms.ConditionalExpectation)
    return len(model.independent) > 1 and are_pairs and are_plain and len(model.laws) in (3, 4)


def _independent_in_pairs(laws: Mapping[Key, Law]) -> Space:
    """Of two digits i and j in base 3, any two of i, j, i + j and i + 2j are independent, and fix the others."""
    digits = list(product(range(3), repeat=2))
    patterns = (tuple((a * i + b * j) % 3 for i, j in digits) for a, b in ((1, 0), (0, 1), (1, 1), (1, 2)))
    own = {key: replace(law, rows=rows) for (key, law), rows in zip(laws.items(), patterns, strict=False)}
    return Space((np.full((len(digits), 1, 1), fmpq(1, len(digits))),), own)


def _space(case: Case, model: _Model, draw: Draw) -> Space:
    laws = dict(model.laws)
    sources = [key for key in laws if key in model.sources(key)]
    draw.source("space").random.shuffle(sources)
    gaussians = [key for key in sources if laws[key].covariance is not None]
    conflicts = model.conflicts()
    if draw.variant % 2 and not gaussians and _may_be_pairwise(case, model):
        return _independent_in_pairs(laws)
    if draw.variant % 2:  # where facts make Gaussians uncorrelated, only this can meet them
        conflicts.update(product(gaussians, sources))
    classes = _classes(sources, conflicts)
    tabled = [keys for members in classes if (keys := [key for key in members if key not in gaussians])]
    given = _conditioned_on(case, model, classes)
    weights = []
    for keys in tabled:
        own = [key for key in keys if key in given]
        patterns = _shared_values(len(own))
        weights.append(_chances(keys, len(tabled), draw, len(patterns[0]) if own else 0))
        laws |= {key: replace(laws[key], rows=rows) for key, rows in zip(own, patterns, strict=True)}
    laws |= {key: replace(laws[key], axis=axis) for axis, keys in enumerate(tabled) for key in keys}

    degree = highest_degree(case, laws) if gaussians else 0
    widths = [_width([key for key in members if key in gaussians]) for members in classes]
    rule = sum(widths), int(degree) if degree <= _LARGEST_DEGREE else 4
    at_most(prod(map(len, weights)) * cubature.point_count(*rule), MAX_OUTCOMES, "outcomes of random variables")
    if gaussians:
        points, shares = cubature.normal_rule(*rule)
        weights.append(shares)
        for members, noise in zip(classes, np.split(points[:, :, None], np.cumsum(widths)[:-1], axis=1), strict=True):
            for key in members if noise.size else ():
                if key in gaussians and noise.shape[1] > key.rows:
                    mixing = structured.orthonormal(draw.source(key), noise.shape[1], key.rows)
                    laws[key] = replace(laws[key], noise=mixing.T @ noise)
                else:
                    laws[key] = replace(laws[key], noise=noise)
    along = tuple(chances.reshape(-1, *(1,) * (len(weights) + 1 - axis)) for axis, chances in enumerate(weights))
    return Space(along, laws, exact=degree <= _LARGEST_DEGREE)


def random_setting(
    case: Case, stated: Sequence[terms.Proposition], sizes: Integers, draw: Draw, meter: Meter
) -> tuple[Space, list[Atom]]:
    """A space for the case, and those of the stated facts that are still to be met on it."""
    blank = Point(sizes, Draw(0, TYPICAL))
    env = environment_at(blank, floats, meter)
    facts = [atom for fact in stated for atom in ground(fact, env)]
    model = _Model(case, blank, meter)
    for atom in (*ground(case.conclusion, env), *facts):
        for key in keys_in(atom, blank, meter):
            model.add(key)
    for atom in facts:
        model.define(atom)
    return _space(case, model, draw), [atom for atom in facts if atom not in model.definitions]
