"""The statements of a formula as chains of relations, each with the conditions that are written beside it."""

import re
from collections.abc import Sequence

from derivation.copying import replace
from derivation.frozen import frozen
from derivation.meaning import customs
from derivation.meaning.names import as_relation, bare, is_numeral, is_unit, items_of, joined, letter_of
from derivation.meaning.records import Statement
from derivation.meaning.survey import Survey
from derivation.syntax.latex import syntax as s
from derivation.syntax.latex import unparse

_IN_DISTRIBUTION = re.compile(r"(?i)(?:\\[a-z]+\{)?(?:d|dist|distr|law)\.?\}?")  # over an equals sign
COMPARISONS = frozenset(("=", "!=", "<", "<=", ">", ">=", "prec", "preceq", "succ", "succeq", "propto", "sim", "perp"))
BETWEEN_NUMBERS = frozenset(("=", "!=", "<", "<=", ">", ">="))
DEFINING = frozenset((":=", "=:"))


@frozen
class Chain:
    statement: s.Statement
    qualifiers: tuple[s.Relation, ...] = ()
    constraints: tuple[s.Relation, ...] = ()
    is_aside: bool = False  # it only qualifies or constrains a neighbour

    def link(self, position: int) -> Statement:
        """The relation at one sign. A membership is passed over: `x \\in R^n = y` links x and y."""
        sides, signs = self.statement.sides, self.statement.signs
        sign = signs[position].name
        sign = "=" if sign in DEFINING or sign == "equiv" else sign
        if sign == "=" and _IN_DISTRIBUTION.fullmatch(signs[position].note.replace(" ", "")):
            sign = "=d"
        is_iid = signs[position].note.replace(".", "").replace(" ", "").lower().startswith(("iid", "ind"))
        is_law = sign == "sim" and not isinstance(sides[position + 1], s.Matrix)
        left = sides[0] if is_law else sides[self.left_of(position)]
        return Statement(
            left, sign, sides[position + 1], self.qualifiers, self.constraints, is_iid, sides[0], signs[position].note
        )

    def left_of(self, position: int) -> int:
        while position and self.statement.signs[position - 1].name == "in":
            position -= 1
        return position


def chains(statements: Sequence[s.Statement], survey: Survey) -> list[Chain]:
    found = [_with_own_qualifiers(statement) for statement in statements]
    for position, chain in enumerate(found):
        statement = chain.statement
        relation = as_relation(statement)
        previous = found[position - 1] if position else None
        goes_on = (
            previous is not None and statement.join in (s.Join.COMMA, s.Join.AND, s.Join.ROW) and previous.is_aside
        )
        join = (
            _opening_join(found, position)
            if goes_on and (statement.join != s.Join.ROW or _constrains(found, position))
            else statement.join
        )
        if join == s.Join.SUBJECT_TO:
            _attach(found, position, constraints=(relation,) if statement.signs else ())
        elif (
            join in (s.Join.FOR, s.Join.IF)
            or (len(found) > 1 and is_about_indices(relation, survey))
            or (previous and _restricts(statement, previous.statement))
        ):
            _attach(found, position, qualifiers=(relation,) if statement.signs else ())
    return found


def is_range(relation: s.Relation) -> bool:
    """Whether it puts names between two bounds, of which one is a number, as `0 < a < 1` and `0 < x < y < 1` do."""
    if len(relation.sides) < 3 or not (set(relation.signs) <= {"<", "<="} or set(relation.signs) <= {">", ">="}):
        return False
    low, *middle, high = relation.sides
    are_names = all(isinstance(x.base if isinstance(x, s.Script) and not x.sup else x, s.Symbol) for x in middle)
    return are_names and (is_numeral(low) or is_numeral(high)) and all(len(s.walk(end)) <= 3 for end in (low, high))


def _restricts(statement: s.Statement, earlier: s.Statement) -> bool:
    """Whether it is a range, after a comma, for a letter of a relation that defines nothing."""
    if statement.join != s.Join.COMMA or not earlier.signs or not is_range(as_relation(statement)):
        return False
    first, *rest = items_of(earlier.sides[0])
    is_named = isinstance(first, s.Symbol) or (
        isinstance(first, s.Script) and isinstance(first.base, s.Symbol) and not first.sup
    )
    may_define = (
        earlier.signs[0].name in ("=", *DEFINING) and is_named and all(isinstance(item, s.Fence) for item in rest)
    )
    return not may_define and not is_range(as_relation(earlier)) and statement.sides[1] in s.walk(as_relation(earlier))


def _opening_join(found: list[Chain], position: int) -> s.Join:
    while (
        position
        and found[position].statement.join in (s.Join.COMMA, s.Join.AND, s.Join.ROW)
        and found[position - 1].is_aside
    ):
        position -= 1
    join = found[position].statement.join
    return join if join == s.Join.SUBJECT_TO else s.Join.COMMA


def _constrains(found: list[Chain], position: int) -> bool:
    return _opening_join(found, position) == s.Join.SUBJECT_TO and not found[position].statement.continues


def _attach(
    found: list[Chain], position: int, qualifiers: tuple[s.Relation, ...] = (), constraints: tuple[s.Relation, ...] = ()
) -> None:
    """Give an aside to the chain before it, or to the one after it where it opens a row."""
    found[position] = replace(found[position], is_aside=True)
    before = [at for at in range(position) if not found[at].is_aside][-1:]
    after = list(range(position + 1, len(found)))[:1]
    leads = not constraints and after and found[after[0]].statement.join not in (s.Join.ROW, s.Join.IF, s.Join.FOR)
    is_followed = leads and not is_about_indices_only(found[after[0]].statement)
    for at in after if (not before or (is_followed and found[position].statement.join != s.Join.COMMA)) else before:
        chain = found[at]
        found[at] = replace(
            chain, qualifiers=chain.qualifiers + qualifiers, constraints=chain.constraints + constraints
        )


def is_about_indices_only(statement: s.Statement) -> bool:
    return all(map(_counts, statement.sides))


def _counts(node: s.Node) -> bool:
    if isinstance(node, s.Sequence | s.Fence | s.Sum | s.Juxtaposition):
        return all(map(_counts, s.children(node)))
    is_whole = isinstance(node, s.Number) and node.value.denominator == 1
    return is_whole or isinstance(node, s.Dots) or letter_of(node) is not None


def is_about_indices(relation: s.Relation, survey: Survey) -> bool:
    """Whether a relation only gives the values of an index, as `i = 1, ..., m` and `i != j` do."""
    if not relation.signs or not all(map(_counts, relation.sides)):
        return False
    leading = relation.sides[1 if len(relation.sides) >= 3 else 0]
    letters = [letter_of(item) for item in (leading.items if isinstance(leading, s.Sequence) else (leading,))]
    if relation.signs in (("<",), (">",)) and set(map(letter_of, relation.sides)) <= survey.sizes - survey.indices:
        return False
    return all(letter in survey.indices or letter in customs.CASE_INDEX for letter in letters)


def is_about_shapes(relation: s.Relation) -> bool:
    """Whether it only shows how shapes fit, as `(m × n)(n × p) = (m × p)` does."""
    terms = (term for side in relation.sides for term in (side.terms if isinstance(side, s.Sum) else (side,)))
    factors = [item for term in terms for part in _operands(term) for item in items_of(part)]
    shapes = [each.items[0] for each in factors if isinstance(each, s.Fence) and len(each.items) == 1]
    sizes = [size for each in shapes if getattr(each, "operators", ()) == ("times",) for size in _operands(each)]
    return len(sizes) == 2 * len(factors) > 4 and any(a == b for a, b in zip(sizes[1::2], sizes[2::2], strict=False))


def _operands(node: s.Node) -> tuple[s.Node, ...]:
    return node.operands if isinstance(node, s.Infix) else (node,)


def _with_own_qualifiers(statement: s.Statement) -> Chain:
    """Takes conditions in brackets off the ends of the sides, as in `w_i^T w_j = 0 (i != j)`."""
    only = bare(statement.sides[0])
    if not statement.signs and isinstance(only, s.Relation) and all(map(_counts, only.sides)):
        signs = tuple(s.Sign(name, span=only.span) for name in only.signs)  # they stand after a comma
        return Chain(replace(statement, sides=only.sides, signs=signs, latex=tuple(map(unparse, only.sides))))
    sides, qualifiers = [], []
    for side in statement.sides:
        bare_side, found = _stripped(side)
        sides.append(bare_side)
        qualifiers += found
    return Chain(replace(statement, sides=tuple(sides)), tuple(qualifiers)) if qualifiers else Chain(statement)


def _stripped(side: s.Node) -> tuple[s.Node, list[s.Relation]]:
    if isinstance(side, s.Sequence) and len(side.items) == 2 and isinstance(side.items[1], s.Fence):
        kept, found = _stripped(s.Juxtaposition(side.items))
        return (kept if found else side), found
    if isinstance(side, s.Sum):
        last, found = _stripped(side.terms[-1])
        return (replace(side, terms=(*side.terms[:-1], last)) if found else side), found
    *items, tail = items_of(side)
    if not (
        items
        and isinstance(tail, s.Fence)
        and tail.open == "("
        and tail.items
        and isinstance(tail.items[0], s.Relation)
    ):
        return side, []
    first = tail.items[0]
    if "|" in tail.separators or _takes_an_event(items[-1], first) or not all(map(_counts, first.sides)):
        return side, []
    if len(tail.items) > 1 and any(isinstance(item, s.Dots) for item in tail.items):
        values = s.Sequence((first.sides[-1], *tail.items[1:]), tail.separators)
        first = replace(first, sides=(*first.sides[:-1], values))
    return joined(tuple(items)), [first]


def _takes_an_event(head: s.Node, condition: s.Relation) -> bool:
    """Whether it is a probability or an indicator. A plain 1 or I before `(i = j)` is the value in that case."""
    base = head.base if isinstance(head, s.Script) else head
    name = getattr(base, "letter", getattr(base, "text", None))
    is_case = letter_of(condition.sides[0]) in customs.CASE_INDEX and not getattr(base, "font", "")
    return name in customs.DENSITY or (is_unit(base) and not is_case)
