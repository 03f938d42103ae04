"""Facts that give one matrix a known structure, and exactly rational draws that have it.

Recognition is only a short cut: a fact that is missed here is solved for, and every draw is verified afterwards.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from flint import fmpq

from derivation import terms
from derivation.frozen import frozen
from derivation.judges.crosscheck.atoms import VANISHING, Atom, names
from derivation.judges.crosscheck.derivatives import bounds
from derivation.judges.crosscheck.environment import Environment
from derivation.judges.crosscheck.groups import linked
from derivation.judges.crosscheck.integers import span
from derivation.judges.crosscheck.points import Key, key_of
from derivation.judges.crosscheck.styles import Draw
from derivation.terms import LOEWNER_ORDERS, ORDERS, Constant, Mul, Named, Power, Relation, Slice, Term, Transpose, Var
from numeric import precise, structured
from numeric.arrays import Array
from numeric.precise import Number

_CURVED = ("idempotent", "nilpotent", "rank")
_FLIPPED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", "prec": "succ", "preceq": "succeq"}
_FLIPPED |= {right: left for left, right in _FLIPPED.items()}


class Line(NamedTuple):
    """A column of a matrix, or a row."""

    key: Key
    is_row: bool
    place: int

    @property
    def length(self) -> int:
        return self.key.cols if self.is_row else self.key.rows


@dataclass
class Traits:
    """What is known of one matrix. Each trait keeps the atoms that state it."""

    qualities: dict[str, list[Atom]] = field(default_factory=lambda: defaultdict(list))
    rank: int = 0
    order: int = 0  # of a power that is zero
    low: dict[tuple[int, int], Number] = field(default_factory=dict)
    high: dict[tuple[int, int], Number] = field(default_factory=dict)

    def has(self, *qualities: str) -> bool:
        return any(quality in self.qualities for quality in qualities)


@frozen
class Structure:
    traits: Mapping[Key, Traits]
    frames: tuple[tuple[Line, ...], ...]  # lines at right angles to each other
    squares: Mapping[Line, Number]  # of their lengths
    built_in: frozenset[Atom]  # what every draw meets
    is_possible: bool

    @property
    def rigid(self) -> frozenset[Key]:
        """The matrices that would lose their structure if they were rounded or moved along a line."""
        curved = (key for key, traits in self.traits.items() if traits.has(*_CURVED))
        return frozenset((*curved, *(line.key for line in self.squares)))

    def draw(self, draw: Draw) -> dict[Key, Array]:
        values = {key: _construct(key, traits, draw) for key, traits in self.traits.items()}
        for turn, frame in enumerate(self.frames):
            columns = structured.orthonormal(draw.source(frame[0]), frame[0].length, len(frame))
            if len(frame) == frame[0].length and not draw.style.plain:  # rotations and reflections, by turns
                columns[:, 0] *= precise.det(columns).item() * (-1) ** (draw.variant >> turn % 3)
            for line, column in zip(frame, columns.T, strict=True):
                if (square := self.squares[line]) != 1:
                    column = column * precise.entrywise("sqrt", precise.filled(1, 1, square))[0, 0]
                (values[line.key] if line.is_row else values[line.key].T)[line.place] = column
        return values


def _construct(key: Key, traits: Traits, draw: Draw) -> Array:
    source = draw.source(key)
    is_symmetric = traits.has("symmetric", "succ", "succeq")
    if traits.has("idempotent"):
        return structured.projector(source, key.rows, orthogonal=is_symmetric).copy()
    if traits.has("nilpotent"):
        return structured.nilpotent(source, key.rows, 1 if is_symmetric else traits.order)
    if traits.has("rank"):
        return structured.of_rank(
            source, key.rows, key.cols, traits.rank, symmetric=is_symmetric, signed=not traits.has("succeq")
        )
    if traits.has("succ", "succeq"):
        value = structured.semidefinite(source, key.rows, definite=traits.has("succ"))
    elif is_symmetric:
        value = structured.symmetric(source, key.rows)
    else:
        value = structured.general(source, key.rows, key.cols)
    for place in dict.fromkeys((*traits.low, *traits.high)):
        value[place] = structured.within(value[place], traits.low.get(place), traits.high.get(place))
    for quality in filter(traits.has, VANISHING):
        value[VANISHING[quality](key.rows, key.cols)] = precise.ZERO
    return value


def _meaning(term: Term) -> Term:
    while isinstance(term, Named):
        term = term.body
    return term


def plain_key(term: Term, env: Environment) -> Key | None:
    """The matrix that this term simply is."""
    if isinstance(term := _meaning(term), Var):
        key = key_of(term, env.integers)
        return None if key in env.shared.point.space.laws else key
    return None


def _lines(term: Term, env: Environment, *, rows: bool) -> list[Line] | None:
    """The rows or the columns of a term, if each is a whole line of some matrix."""
    parts: list[list[Line] | None]
    match _meaning(term):
        case Var() if key := plain_key(term, env):
            return [Line(key, rows, place) for place in range(key.rows if rows else key.cols)]
        case Transpose(operand):
            return _lines(operand, env, rows=not rows)
        case Slice(operand) as part if lines := _lines(operand, env, rows=rows):
            chosen, along = bounds(env, part)[:: 1 if rows else -1]
            return lines[chosen] if along == slice(0, lines[0].length) else None
        case terms.Columns() as stack if not rows:
            scopes = (env.at({stack.index.name: k}) for k in span(stack, env.integers))
            parts = [_lines(stack.body, inner, rows=False) for inner in scopes]
        case terms.Block(grid) if len(grid[0] if rows else grid) == 1:
            parts = [_lines(block, env, rows=rows) for row in grid for block in row]
        case _:
            return None
    return [line for lines in parts for line in lines or ()] if all(parts) else None


def readings(atom: Atom) -> tuple[tuple[str, Term, Term], ...]:
    """A relation from left to right, and from right to left."""
    if not isinstance(relation := atom.proposition, Relation):
        return ()
    lhs, rhs = _meaning(relation.lhs), _meaning(relation.rhs)
    return (relation.sign, lhs, rhs), (_FLIPPED[relation.sign], rhs, lhs)


def _inner_products(atom: Atom, env: Environment) -> dict[tuple[Line, Line], Number] | None:
    """The inner products of lines that an atom fixes."""
    for sign, lhs, rhs in readings(atom):
        if sign != "=" or names(rhs):
            continue
        power = 1
        match lhs:
            case Mul((left, right)):
                firsts, seconds = _lines(left, env, rows=True), _lines(right, env, rows=False)
                if left.shape.cols != right.shape.rows:
                    continue
            case terms.Inner(left, right) if left.shape.cols == 1:
                firsts, seconds = _lines(left, env, rows=False), _lines(right, env, rows=False)
            case terms.Norm(x, "2" | "F") | Power(terms.Norm(x, "2" | "F"), Constant(2)) if 1 in x.shape:
                firsts = seconds = _lines(x, env, rows=x.shape.cols != 1)
                power = 1 if isinstance(lhs, Power) else 2
            case _:
                continue
        if firsts and seconds:
            values = env(rhs).ravel().tolist()
            if power == 1 or values[0] >= 0:
                return {pair: value**power for pair, value in zip(product(firsts, seconds), values, strict=True)}
    return None


def _agree(stated: Iterable[Mapping[tuple[Line, Line], Number]]) -> bool:
    """Whether no inner product is given two values."""
    first: dict[tuple[Line, Line], Number] = {}
    return not any(first.setdefault(pair, value) != value for products in stated for pair, value in products.items())


def _frames(
    stated: Mapping[Atom, Mapping[tuple[Line, Line], Number]],
) -> tuple[dict[Line, Number], list[tuple[Line, ...]], list[Atom]] | None:
    """Lines of known length, in sets that are all at right angles. None if the right angles form no such sets."""
    squares: dict[Line, Number] = {}
    is_row: dict[Key, bool] = {}
    for products in stated.values():
        for (a, b), value in products.items():
            if a == b and is_row.setdefault(a.key, a.is_row) == a.is_row:
                squares.setdefault(a, value)
    used = [
        atom
        for atom, products in stated.items()
        if all(
            squares.get(a) == value if a == b else a in squares and b in squares for (a, b), value in products.items()
        )
    ]
    angles = {frozenset(pair) for atom in used for pair in stated[atom]}
    angles_at = defaultdict(set)
    for angle in angles:
        for line in angle:
            angles_at[line].add(angle)
    frames = linked(squares, angles_at.__getitem__)
    complete = all(frozenset(pair) in angles for frame in frames for pair in combinations(frame, 2))
    return (squares, frames, used) if complete else None


def _is_zero(term: Term, env: Environment) -> bool:
    return not names(term) and all(value == 0 for value in env(term).flat)


def _note_trait(atom: Atom, env: Environment, traits: Mapping[Key, Traits]) -> None:
    if (
        isinstance(atom.proposition, terms.Is)
        and atom.sign in VANISHING
        and (key := plain_key(atom.proposition.subject, env))
    ):
        traits[key].qualities[atom.sign].append(atom)
    for sign, lhs, rhs in readings(atom):
        if names(rhs) and not isinstance(rhs, Var):
            continue
        match lhs:
            case Transpose(x) if sign == "=" and _meaning(x) == rhs:
                quality = "symmetric"
            case Power(x, Constant(2)) if sign == "=" and _meaning(x) == rhs:
                quality = "idempotent"
            case Mul((x, y)) if sign == "=" and _meaning(x) == _meaning(y) == rhs:
                quality = "idempotent"
            case Power(x, Constant(order)) if sign == "=" and order.is_Integer and order > 0 and _is_zero(rhs, env):
                quality = "nilpotent"
            case terms.Rank(x) if sign == "=" and not names(rhs) and type(env(rhs).item()) is fmpq:
                quality = "rank"
            case x if sign in ("succ", "succeq") and _is_zero(rhs, env):
                quality = sign
            case Slice(x) | x if sign in ORDERS and not names(rhs):
                quality = "bounded"
            case _:
                continue
        if key := plain_key(x, env):
            traits[key].qualities[quality].append(atom)
            if quality == "rank":
                traits[key].rank = int(env(rhs).item().floor())
            elif quality == "nilpotent":
                traits[key].order = int(order)
            elif quality == "bounded":
                corner = [part.start for part in bounds(env, lhs)] if isinstance(lhs, Slice) else [0, 0]
                limits, tighter = (traits[key].low, max) if ">" in sign else (traits[key].high, min)
                for (i, j), limit in np.ndenumerate(env(rhs)):
                    place = corner[0] + i, corner[1] + j
                    limits[place] = tighter(limits.get(place, limit), limit)


def _met(traits: Traits) -> Iterator[Atom]:
    """The equations that `_construct` is sure to meet."""
    if traits.has(*_CURVED):
        qualities = [next(filter(traits.has, _CURVED)), "symmetric", *LOEWNER_ORDERS]
    else:
        qualities = list(traits.qualities)
    return (atom for quality in filter(traits.has, qualities) for atom in traits.qualities[quality])


def recognise(atoms: Sequence[Atom], env: Environment) -> Structure:
    """The environment gives the values of constants, in precise numbers."""
    traits: dict[Key, Traits] = defaultdict(Traits)
    fixed = {}
    for atom in atoms:
        _note_trait(atom, inner := atom.within(env), traits)
        if products := _inner_products(atom, inner):
            fixed[atom] = products
    stated = {
        atom: products
        for atom, products in fixed.items()
        if all(value > 0 if a == b else value == 0 for (a, b), value in products.items())
    }
    alone = {
        atom: products for atom, products in stated.items() if len({a.key for pair in products for a in pair}) == 1
    }
    squares, frames, used = _frames(stated) or _frames(alone) or ({}, [], [])
    framed = {line.key: traits[line.key] for line in squares}
    met = (atom for key, known in traits.items() if key not in framed for atom in _met(known))
    is_possible = (
        _agree(fixed.values())
        and all(len(frame) <= frame[0].length for frame in frames)
        and all(0 <= known.rank <= min(key.rows, key.cols) for key, known in traits.items())
    )
    return Structure(dict(traits), tuple(frames), squares, frozenset((*used, *met)), is_possible)
